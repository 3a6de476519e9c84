//! The fraction that a formula's number is.

use super::lowest_terms::{closest_fraction, common_divisor};
use super::rounding::Rounding;
use super::wide::U256;
use crate::fixed::MILLION;

/// A fraction of two `i128`s, in lowest terms. The denominator is above 0, and the numerator is never `i128::MIN`.
///
/// `+ - * /` and [`modulo`](Self::modulo) are exact whenever the result, in lowest terms, fits. Otherwise they
/// are within one part in 10^37, except that sizes from 2^127 up saturate and those from 2^-127 down are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratio {
    numerator: i128,
    denominator: i128,
}

impl Ratio {
    /// 0.
    pub const ZERO: Self = Self::whole(0);
    /// 1.
    pub const ONE: Self = Self::whole(1);

    /// A whole number. `i128::MIN` saturates.
    #[inline]
    #[must_use]
    pub const fn whole(value: i128) -> Self {
        Self::in_lowest_terms(if value == i128::MIN { -i128::MAX } else { value }, 1)
    }

    /// A fraction that the caller knows to be as [`Ratio`] describes. Any other gives wrong answers, but no panic.
    #[inline]
    #[must_use]
    pub const fn in_lowest_terms(numerator: i128, denominator: i128) -> Self {
        Self { numerator, denominator }
    }

    /// `numerator / denominator`, of any signs. A denominator of 0 gives 0.
    #[inline]
    #[must_use]
    pub fn new(numerator: i128, denominator: i128) -> Self {
        if numerator == 0 {
            return Self::ZERO;
        }
        if let (Ok(numerator), Ok(denominator @ 1..)) = (i64::try_from(numerator), i64::try_from(denominator)) {
            let common = common_divisor(numerator, denominator);
            return Self::in_lowest_terms((numerator / common).into(), (denominator / common).into());
        }
        Self::closest((numerator < 0) != (denominator < 0), U256::magnitude(numerator), U256::magnitude(denominator))
    }

    /// `millionths / 1_000_000`.
    #[inline]
    #[must_use]
    pub fn from_millionths(millionths: i128) -> Self {
        let Ok(millionths) = i64::try_from(millionths) else { return Self::new(millionths, MILLION.into()) };
        // A million is 2^6 * 5^6, and dividing by constants is quicker than finding a common divisor.
        let twos = millionths.trailing_zeros().min(6);
        let (mut numerator, mut denominator) = (millionths >> twos, MILLION >> twos);
        for fives in [625, 25, 5] {
            if numerator % fives == 0 && denominator % fives == 0 {
                (numerator, denominator) = (numerator / fives, denominator / fives);
            }
        }
        Self::in_lowest_terms(numerator.into(), denominator.into())
    }

    /// The fraction with this sign and these terms, or the closest that fits. A denominator of 0 gives 0.
    #[cold]
    pub(super) fn closest(negative: bool, numerator: U256, denominator: U256) -> Self {
        if denominator == U256::ZERO {
            return Self::ZERO;
        }
        let (magnitude, denominator) = closest_fraction(numerator, denominator);
        Self::in_lowest_terms(if negative { -magnitude } else { magnitude }, denominator)
    }

    /// It has the sign.
    #[inline]
    #[must_use]
    pub const fn numerator(self) -> i128 {
        self.numerator
    }

    /// It is above 0.
    #[inline]
    #[must_use]
    pub const fn denominator(self) -> i128 {
        self.denominator
    }

    /// Whether it has no fraction.
    #[inline]
    #[must_use]
    pub const fn is_whole(self) -> bool {
        self.denominator == 1
    }

    /// Its size, without its sign.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self::in_lowest_terms(self.numerator.saturating_abs(), self.denominator)
    }

    /// The whole number that it rounds to.
    #[inline]
    #[must_use]
    pub fn round(self, rounding: Rounding) -> i128 {
        if self.is_whole() { self.numerator } else { rounding.divide_wide(self.numerator, self.denominator) }
    }

    /// The numerator and the denominator, if both fit 64 bits.
    #[inline]
    pub(super) fn narrow(self) -> Option<(i64, i64)> {
        let denominator = i64::try_from(self.denominator).ok().filter(|&denominator| denominator > 0)?;
        Some((i64::try_from(self.numerator).ok()?, denominator))
    }

    /// `1 / self`, or 0 for 0.
    #[inline]
    pub(super) fn reciprocal(self) -> Self {
        match self.numerator {
            0 => Self::ZERO,
            1.. => Self::in_lowest_terms(self.denominator, self.numerator),
            ..0 => Self::in_lowest_terms(self.denominator.wrapping_neg(), self.numerator.wrapping_neg()),
        }
    }
}

impl Default for Ratio {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}
