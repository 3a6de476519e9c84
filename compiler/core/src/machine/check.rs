//! The one form that most tests take, so that an instruction can make any of them without a branch.

use super::registers::{Register, Registers, low_half};

/// Whether the bits of `mask` in a register, as a number, are from `low` to `low + span`.
///
/// That range wraps round, so the opposite of a check is a check too: "not 3 to 5" is "6 round to 2".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Check {
    register: Register,
    mask: u64,
    low: u64,
    span: u64,
}

impl Check {
    pub(super) const ALWAYS: Self = Self { register: Register::ZERO, mask: 0, low: 0, span: 0 };
    pub(super) const NEVER: Self = Self { low: 1, ..Self::ALWAYS };

    /// Whether any bit of `mask` is set.
    pub(super) fn any(register: Register, mask: u64) -> Self {
        Self { register, mask, low: 1, span: u64::MAX - 1 }
    }

    /// The register and the mask, if that is all that this asks.
    pub(super) fn as_any(self) -> Option<(Register, u64)> {
        (self == Self::any(self.register, self.mask)).then_some((self.register, self.mask))
    }

    /// Whether, of the bits of `mask`, just those of `wanted` are set.
    pub(super) fn bits(register: Register, mask: u64, wanted: u64) -> Self {
        if mask == wanted && mask.is_power_of_two() {
            return Self::any(register, mask);
        }
        Self { register, mask, low: wanted, span: 0 }
    }

    /// Whether a register is from `least` to `greatest`.
    pub(super) fn within(register: Register, least: i128, greatest: i128) -> Self {
        let (least, greatest) = (least.max(i64::MIN.into()), greatest.min(i64::MAX.into()));
        if least > greatest {
            return Self::NEVER;
        }
        let [low, span] = [least, greatest - least].map(|number| low_half(number).cast_unsigned());
        Self { register, mask: u64::MAX, low, span }
    }

    pub(super) fn opposite(self) -> Self {
        if self.span == u64::MAX {
            return Self::NEVER;
        }
        Self { low: self.low.wrapping_add(self.span + 1), span: !(self.span + 1), ..self }
    }

    #[inline]
    pub(super) fn passes(&self, registers: &Registers) -> bool {
        (registers[self.register].cast_unsigned() & self.mask).wrapping_sub(self.low) <= self.span
    }

    #[inline]
    pub(super) fn all_pass(checks: &[Self], registers: &Registers) -> bool {
        checks.iter().fold(true, |all, check| all & check.passes(registers))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_and_its_opposite_agree_with_comparisons() {
        let numbers = [i64::MIN, i64::MIN + 1, -2, -1, 0, 1, i64::MAX - 1, i64::MAX];
        let ends = || numbers.into_iter().map(i128::from).chain([-i128::MAX, i128::MAX]);
        for (least, greatest) in ends().flat_map(|least| ends().map(move |greatest| (least, greatest))) {
            let check = Check::within(Register::ZERO, least, greatest);
            for number in numbers {
                let is_within = (least..=greatest).contains(&number.into());
                assert_eq!([check.passes(&[number]), check.opposite().passes(&[number])], [is_within, !is_within]);
            }
        }
    }
}
