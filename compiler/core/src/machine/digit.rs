//! A part of a table's position, so that one instruction can work the position out and look it up.

use super::registers::{Register, Registers};

/// Some bits of a register, moved down and multiplied. For "bits 3 to 5, times 27" the mask is 56 and the shift is 3.
#[derive(Clone, Copy, Debug)]
pub(super) struct Digit {
    pub(super) register: Register,
    pub(super) shift: u32,
    pub(super) mask: i64,
    pub(super) factor: i64,
}

impl Digit {
    pub(super) const ZERO: Self = Self::whole(Register::ZERO, 0);

    /// All the bits.
    pub(super) const fn whole(register: Register, factor: i64) -> Self {
        Self { register, shift: 0, mask: !0, factor }
    }

    #[inline]
    pub(super) fn get(&self, registers: &Registers) -> i64 {
        ((registers[self.register] & self.mask) >> self.shift).wrapping_mul(self.factor)
    }

    /// The same, divided and cut, if that only moves its bits.
    pub(super) fn divided(self, divisor: i64) -> Option<Self> {
        let is_a_shift = self.mask >= 0 && (self.shift, self.factor) == (0, 1) && divisor.count_ones() == 1;
        is_a_shift.then_some(Self { shift: divisor.trailing_zeros(), ..self })
    }
}
