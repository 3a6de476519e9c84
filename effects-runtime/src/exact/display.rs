//! Writing a fraction.

use core::fmt;

use super::ratio::Ratio;
use crate::fixed::MILLION;

/// Writes `3`, or `-0.25` if six decimals are enough, or else `2/3`.
impl fmt::Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator, million) = (self.numerator(), self.denominator(), i128::from(MILLION));
        if self.is_whole() {
            return numerator.fmt(formatter);
        }
        if denominator < 1 || million % denominator != 0 {
            return write!(formatter, "{numerator}/{denominator}");
        }
        let (mut decimals, mut places) = ((numerator % denominator).abs() * (million / denominator), 6);
        while places > 1 && decimals % 10 == 0 {
            (decimals, places) = (decimals / 10, places - 1);
        }
        let sign = if numerator < 0 { "-" } else { "" };
        write!(formatter, "{sign}{}.{decimals:0places$}", (numerator / denominator).abs())
    }
}
