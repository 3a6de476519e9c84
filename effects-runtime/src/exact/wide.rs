//! Unsigned integers of 256 bits, which hold any product of two `i128`s.

use core::ops::{Add, Shl, Shr, Sub};

const LOW_64: u128 = u64::MAX as u128;

/// Its operators wrap. Callers stay in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct U256 {
    high: u128,
    low: u128,
}

impl U256 {
    pub(super) const ZERO: Self = Self::new(0);
    pub(super) const ONE: Self = Self::new(1);

    pub(super) const fn new(low: u128) -> Self {
        Self { high: 0, low }
    }

    /// The size of `value`, without its sign.
    pub(super) const fn magnitude(value: i128) -> Self {
        Self::new(value.unsigned_abs())
    }

    pub(super) fn product(left: u128, right: u128) -> Self {
        let (left_high, left_low) = (left >> 64, left & LOW_64);
        let (right_high, right_low) = (right >> 64, right & LOW_64);
        let outer = Self { high: left_high * right_high, low: left_low * right_low };
        outer + (Self::new(left_high * right_low) << 64) + (Self::new(left_low * right_high) << 64)
    }

    /// The size of `left * right`, without its sign.
    pub(super) fn magnitude_of_product(left: i128, right: i128) -> Self {
        Self::product(left.unsigned_abs(), right.unsigned_abs())
    }

    pub(super) fn to_i128(self) -> Option<i128> {
        i128::try_from(self.low).ok().filter(|_| self.high == 0)
    }

    pub(super) fn saturating_u128(self) -> u128 {
        if self.high == 0 { self.low } else { u128::MAX }
    }

    /// This magnitude with a sign, within `-i128::MAX..=i128::MAX`.
    pub(super) fn saturating_signed(self, negative: bool) -> i128 {
        let magnitude = self.to_i128().unwrap_or(i128::MAX);
        if negative { -magnitude } else { magnitude }
    }

    /// How many bits it takes to write.
    pub(super) fn bits(self) -> u32 {
        if self.high == 0 { 128 - self.low.leading_zeros() } else { 256 - self.high.leading_zeros() }
    }

    /// The quotient and the remainder. Dividing by 0 gives 0, and leaves all as the remainder.
    pub(super) fn div_rem(self, divisor: Self) -> (Self, Self) {
        if divisor == Self::ZERO || self < divisor {
            (Self::ZERO, self)
        } else if self.high == 0 {
            let quotient = self.low / divisor.low;
            (Self::new(quotient), Self::new(self.low - quotient * divisor.low))
        } else if divisor.bits() <= 64 {
            self.div_rem_by_digit(divisor.low)
        } else {
            self.div_rem_by_bits(divisor)
        }
    }

    /// Short division, with digits of 64 bits.
    fn div_rem_by_digit(self, divisor: u128) -> (Self, Self) {
        let middle = ((self.high % divisor) << 64) | (self.low >> 64);
        let last = ((middle % divisor) << 64) | (self.low & LOW_64);
        let quotient = Self { high: self.high / divisor, low: ((middle / divisor) << 64) | (last / divisor) };
        (quotient, Self::new(last % divisor))
    }

    /// Long division, in one step for each bit of the quotient.
    fn div_rem_by_bits(self, divisor: Self) -> (Self, Self) {
        let places = self.bits() - divisor.bits();
        let (mut quotient, mut remainder, mut shifted) = (Self::ZERO, self, divisor << places);
        for _ in 0..=places {
            quotient = quotient << 1;
            if remainder >= shifted {
                remainder = remainder - shifted;
                quotient.low |= 1;
            }
            shifted = shifted >> 1;
        }
        (quotient, remainder)
    }

    /// The square root, rounded down.
    pub(super) fn isqrt(self) -> Self {
        if self.high == 0 {
            return Self::new(self.low.isqrt());
        }
        // Newton's method falls from any guess that is too great, until it reaches the root.
        let mut root = Self::ONE << self.bits().div_ceil(2);
        loop {
            let next = (root + self.div_rem(root).0) >> 1;
            if next >= root {
                return root;
            }
            root = next;
        }
    }
}

impl Add for U256 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (low, carry) = self.low.overflowing_add(other.low);
        Self { high: self.high.wrapping_add(other.high).wrapping_add(carry.into()), low }
    }
}

impl Sub for U256 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let (low, borrow) = self.low.overflowing_sub(other.low);
        Self { high: self.high.wrapping_sub(other.high).wrapping_sub(borrow.into()), low }
    }
}

impl Shl<u32> for U256 {
    type Output = Self;

    fn shl(self, places: u32) -> Self {
        match places {
            0 => self,
            1..128 => Self { high: (self.high << places) | (self.low >> (128 - places)), low: self.low << places },
            128.. => Self { high: self.low.unbounded_shl(places - 128), low: 0 },
        }
    }
}

impl Shr<u32> for U256 {
    type Output = Self;

    fn shr(self, places: u32) -> Self {
        match places {
            0 => self,
            1..128 => Self { high: self.high >> places, low: (self.low >> places) | (self.high << (128 - places)) },
            128.. => Self::new(self.high.unbounded_shr(places - 128)),
        }
    }
}
