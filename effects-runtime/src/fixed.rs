//! Numbers with decimals, as `.rules` has them.

use core::fmt::{self, Debug, Display};
use core::iter::Sum;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};
use core::str::FromStr;

/// Millionths in one whole.
pub const MILLION: i64 = 1_000_000;

/// An exact number with up to six decimals: a fact, an argument or an amount that a `.rules` file declares with decimals.
///
/// ```
/// use effects_runtime::Fixed;
///
/// let speed: Fixed = "1.35".parse()?;
/// assert_eq!((speed + Fixed::from(1)).to_string(), "2.35");
/// assert_eq!(format!("{speed:.1}"), "1.4");
/// assert_eq!(speed.to_f32(), 1.35);
/// assert!(speed > 1);
/// # Ok::<(), effects_runtime::ParseFixedError>(())
/// ```
///
/// It is the same on every platform. Adding and subtracting saturate. With the feature `serde` it is saved as its text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i64);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);

    /// The number `millionths / 1_000_000`.
    #[must_use]
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// The number times a million.
    #[must_use]
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The nearest number with six decimals. One that is too large saturates, and NaN gives 0.
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "the cast cuts and saturates, as is wanted")]
    pub fn from_f64(number: f64) -> Self {
        Self((number * 1e6 + 0.5_f64.copysign(number)) as i64)
    }

    /// As [`from_f64`](Self::from_f64).
    #[must_use]
    pub fn from_f32(number: f32) -> Self {
        Self::from_f64(number.into())
    }

    /// The nearest `f64`.
    #[must_use]
    #[expect(clippy::cast_precision_loss, reason = "the millionths of an amount have at most 52 bits")]
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// The nearest `f32`.
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "that is what was asked for")]
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }
}

impl From<i32> for Fixed {
    fn from(whole: i32) -> Self {
        Self(i64::from(whole) * MILLION)
    }
}

impl PartialEq<i32> for Fixed {
    fn eq(&self, whole: &i32) -> bool {
        *self == Self::from(*whole)
    }
}

impl PartialOrd<i32> for Fixed {
    fn partial_cmp(&self, whole: &i32) -> Option<core::cmp::Ordering> {
        Some(self.cmp(&Self::from(*whole)))
    }
}

impl Add for Fixed {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Fixed {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Fixed {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}

impl Neg for Fixed {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Shows only the decimals that matter. With a precision it rounds, a half away from zero.
impl Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::decimal::show(self.0.into(), 6, f.precision(), f)
    }
}

impl Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Reads what `Display` writes: a sign, digits, and a point with up to six more.
impl FromStr for Fixed {
    type Err = ParseFixedError;

    fn from_str(text: &str) -> Result<Self, ParseFixedError> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
        let are_digits = (1..=6).contains(&decimals.len()) && decimals.bytes().all(|byte| byte.is_ascii_digit());
        let whole = whole.parse::<i64>().ok().filter(|_| are_digits).ok_or(ParseFixedError)?;
        let digits = decimals.bytes().chain([b'0'; 6]).take(6);
        let fraction = digits.fold(0, |fraction, digit| fraction * 10 + i128::from(digit - b'0'));
        let millionths =
            i128::from(whole) * i128::from(MILLION) + if text.starts_with('-') { -fraction } else { fraction };
        i64::try_from(millionths).map(Self).map_err(|_| ParseFixedError)
    }
}

/// The error of parsing text that is no [`Fixed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseFixedError;

impl Display for ParseFixedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this is not a number with up to twelve digits, a point and up to six decimals")
    }
}

impl core::error::Error for ParseFixedError {}

#[cfg(feature = "serde")]
mod saving {
    use core::fmt;

    use serde::de::{Error, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Fixed;

    impl Serialize for Fixed {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }

    impl<'de> Deserialize<'de> for Fixed {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_str(Text)
        }
    }

    struct Text;

    impl Visitor<'_> for Text {
        type Value = Fixed;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number in a string, such as \"1.35\"")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Fixed, E> {
            text.parse().map_err(E::custom)
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::format;

    use super::Fixed;

    #[test]
    fn text_round_trips() {
        for millionths in [0, 1, -1, -500_000, 1_350_000, i64::MAX, i64::MIN] {
            let number = Fixed::from_millionths(millionths);
            assert_eq!(format!("{number}").parse(), Ok(number));
        }
        for text in ["", ".5", "1.", "1.0000001", "1.-5", "1,5", "1e3", "9223372036855"] {
            assert!(text.parse::<Fixed>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_precision_rounds_and_pads() {
        let number = Fixed::from_millionths(-2_345_000);
        assert_eq!(format!("{number:.2} {number:.0} {number:.8} {number:>7}"), "-2.35 -2 -2.34500000  -2.345");
        assert_eq!(format!("{:.1}", Fixed::from_millionths(-1)), "0.0");
    }

    #[test]
    fn sums_saturate() {
        let [least, greatest] = [i64::MIN, i64::MAX].map(Fixed::from_millionths);
        let mut number = Fixed::from(2);
        number += Fixed::from(3);
        number -= Fixed::from(1);
        assert_eq!([number, number].into_iter().sum::<Fixed>(), 8);
        assert_eq!([greatest, number].into_iter().sum::<Fixed>(), greatest);
        number -= least;
        assert_eq!(number, greatest);
    }

    #[test]
    fn floats_go_to_the_nearest_millionth() {
        let millionths = |number| Fixed::from_f64(number).millionths();
        assert_eq!([0.3, -0.000_000_6, f64::NAN, f64::INFINITY].map(millionths), [300_000, -1, 0, i64::MAX]);
        assert_eq!(Fixed::from_f32(0.7).millionths(), 700_000);
    }
}
