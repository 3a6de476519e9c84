//! The one form that most tests take, so that a loop can make many of them without a branch.

use super::registers::{Register, bits};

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
    pub(super) const ALWAYS: Self = Self::bits(Register(0), 0, 0);
    pub(super) const NEVER: Self = Self::bits(Register(0), 0, 1);

    /// Whether, of the bits of `mask`, just those of `wanted` are set.
    pub(super) const fn bits(register: Register, mask: u64, wanted: u64) -> Self {
        Self { register, mask, low: wanted, span: 0 }
    }

    /// Whether a register whose value fits an `i64` is from `least` to `greatest`.
    pub(super) fn within(register: Register, least: i128, greatest: i128) -> Self {
        let (least, greatest) = (least.max(i64::MIN.into()), greatest.min(i64::MAX.into()));
        if least > greatest {
            return Self::NEVER;
        }
        Self { register, mask: u64::MAX, low: bits(least), span: bits(greatest - least) }
    }

    pub(super) fn opposite(self) -> Self {
        if self.span == u64::MAX {
            return Self::NEVER;
        }
        Self { low: self.low.wrapping_add(self.span + 1), span: !(self.span + 1), ..self }
    }

    #[inline]
    pub(super) fn passes(&self, cells: &[i128]) -> bool {
        (bits(cells[self.register.0]) & self.mask).wrapping_sub(self.low) <= self.span
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_and_its_opposite_agree_with_comparisons() {
        let numbers = [i64::MIN, i64::MIN + 1, -2, -1, 0, 1, i64::MAX - 1, i64::MAX].map(i128::from);
        let ends = || numbers.into_iter().chain([-i128::MAX, i128::MAX]);
        for (least, greatest) in ends().flat_map(|least| ends().map(move |greatest| (least, greatest))) {
            let check = Check::within(Register(0), least, greatest);
            for number in numbers {
                let is_within = (least..=greatest).contains(&number);
                assert_eq!([check.passes(&[number]), check.opposite().passes(&[number])], [is_within, !is_within]);
            }
        }
    }
}
