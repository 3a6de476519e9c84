//! Dividing integers, with each of the language's roundings.

use super::wide::U256;

/// How a fraction becomes a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rounding {
    /// Down.
    Floor,
    /// Up.
    Ceil,
    /// Towards zero.
    Trunc,
    /// To the nearest. A half goes away from zero.
    Round,
    /// To the nearest. A half goes towards zero.
    RoundHalfDown,
}

impl Rounding {
    /// `numerator / denominator`, rounded. The denominator must be above 0; any other counts as 1.
    #[inline]
    #[must_use]
    pub fn divide(self, numerator: i64, denominator: i64) -> i64 {
        let denominator = denominator.max(1);
        let divisor = denominator.cast_unsigned();
        // All ones if the numerator is negative, and otherwise 0.
        let sign = numerator >> 63;
        // Added to the magnitude, so that cutting rounds. Both are at most 2^63, so the sum fits.
        let bias = match self {
            Self::Trunc => return numerator / denominator,
            // Flipping the bits turns -1, -2, ... into 0, 1, ..., where cutting goes the right way.
            Self::Floor => return ((numerator ^ sign).cast_unsigned() / divisor).cast_signed() ^ sign,
            Self::Ceil => (divisor - 1) & !sign.cast_unsigned(),
            Self::Round => divisor / 2,
            Self::RoundHalfDown => (divisor - 1) / 2,
        };
        let magnitude = ((numerator.unsigned_abs() + bias) / divisor).cast_signed();
        (magnitude ^ sign).wrapping_sub(sign)
    }

    /// [`divide`](Self::divide) in 128 bits.
    #[inline]
    #[must_use]
    pub fn divide_wide(self, numerator: i128, denominator: i128) -> i128 {
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(numerator), Ok(denominator)) => self.divide(numerator, denominator).into(),
            _ => self.divide_beyond_64_bits(numerator, denominator),
        }
    }

    #[cold]
    fn divide_beyond_64_bits(self, numerator: i128, denominator: i128) -> i128 {
        if denominator <= 1 {
            return numerator;
        }
        let negative = numerator < 0;
        self.divide_magnitudes(negative, U256::magnitude(numerator), U256::magnitude(denominator))
            .saturating_signed(negative)
    }

    /// The size of a rounded quotient, given its sign.
    pub(super) fn divide_magnitudes(self, negative: bool, numerator: U256, denominator: U256) -> U256 {
        let (quotient, remainder) = numerator.div_rem(denominator);
        let goes_away_from_zero = match self {
            Self::Floor => negative && remainder != U256::ZERO,
            Self::Ceil => !negative && remainder != U256::ZERO,
            Self::Trunc => false,
            Self::Round => remainder >= denominator - remainder,
            Self::RoundHalfDown => remainder > denominator - remainder,
        };
        quotient + U256::new(goes_away_from_zero.into())
    }
}
