//! A product and its rounding, as one exact step.

use super::ratio::Ratio;
use super::rounding::Rounding;
use super::wide::U256;
use crate::fixed::MILLION;

/// `amount * factor`, rounded to a multiple of `unit`. The unit must be at least 1; any other counts as 1.
///
/// This is step 3 of an effect, on an amount in millionths. A unit of 1 with [`Rounding::Trunc`] is the usual cut,
/// and 10 000 rounds to hundredths. It saturates at `±i128::MAX` only if the exact result is beyond that.
#[inline]
#[must_use]
pub fn multiply(amount: i128, factor: Ratio, rounding: Rounding, unit: i64) -> i128 {
    let unit = unit.max(1);
    if let (Ok(amount), Some((numerator, denominator))) = (i64::try_from(amount), factor.narrow())
        && let (Some(product), Some(divisor)) = (amount.checked_mul(numerator), denominator.checked_mul(unit))
    {
        return i128::from(rounding.divide(product, divisor)) * i128::from(unit);
    }
    multiply_wide(amount, factor, rounding, unit.into())
}

#[cold]
fn multiply_wide(amount: i128, factor: Ratio, rounding: Rounding, unit: i128) -> i128 {
    let negative = (amount < 0) != (factor.numerator() < 0);
    let product = U256::magnitude_of_product(amount, factor.numerator());
    let divisor = U256::magnitude_of_product(factor.denominator(), unit);
    let units = rounding.divide_magnitudes(negative, product, divisor).saturating_signed(negative);
    U256::magnitude_of_product(units, unit).saturating_signed(negative)
}

impl Ratio {
    /// How many millionths it is, cut towards zero. It saturates at `±i128::MAX`.
    #[inline]
    #[must_use]
    pub fn millionths(self) -> i128 {
        multiply(MILLION.into(), self, Rounding::Trunc, 1)
    }
}
