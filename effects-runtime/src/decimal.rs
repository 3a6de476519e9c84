//! The numbers that rules hold.

use core::fmt::{self, Debug, Display};

/// An exact number with at most three decimals: the value of a rule.
///
/// It compares with an `i32`, and `{:+}` prints its sign.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i128);

impl Decimal {
    /// The number `thousandths / 1000`.
    #[must_use]
    pub const fn from_thousandths(thousandths: i128) -> Self {
        Self(thousandths)
    }

    /// The number times 1000.
    #[must_use]
    pub const fn thousandths(self) -> i128 {
        self.0
    }
}

impl From<i32> for Decimal {
    fn from(whole: i32) -> Self {
        Self(i128::from(whole) * 1000)
    }
}

impl PartialEq<i32> for Decimal {
    fn eq(&self, whole: &i32) -> bool {
        *self == Self::from(*whole)
    }
}

impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(self.0, 3, None, f)
    }
}

/// Shows `units / 10^decimals` with `precision` decimals, up to 24, or else with those that matter.
pub(crate) fn show(
    units: i128,
    mut decimals: usize,
    precision: Option<usize>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    const MOST_DECIMALS: usize = 24;
    let (mut rest, precision) = (units.unsigned_abs(), precision.map(|precision| precision.min(MOST_DECIMALS)));
    let mut dropped = 0;
    while precision.map_or(decimals > 0 && rest.is_multiple_of(10), |precision| decimals > precision) {
        (rest, dropped, decimals) = (rest / 10, rest % 10, decimals - 1);
    }
    rest += u128::from(dropped >= 5);
    let (is_negative, zeros) = (units < 0 && rest > 0, precision.map_or(0, |precision| precision - decimals));
    // Filled from the right: 39 digits and a point at most, before the zeros.
    let mut text = [b'0'; 40 + MOST_DECIMALS];
    let mut start = text.len() - zeros;
    for place in 0.. {
        if place == decimals && decimals > 0 {
            start -= 1;
            text[start] = b'.';
        }
        start -= 1;
        text[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
        if rest == 0 && place >= decimals {
            break;
        }
    }
    f.pad_integral(!is_negative, "", core::str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?)
}

impl Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::Decimal;
    use std::format;

    #[test]
    fn prints_only_the_decimals_that_matter() {
        let shown = |thousandths| format!("{:+}", Decimal::from_thousandths(thousandths));
        assert_eq!(shown(0), "+0");
        assert_eq!(shown(20_000), "+20");
        assert_eq!(shown(1_500), "+1.5");
        assert_eq!(shown(-5), "-0.005");
        assert_eq!(shown(i128::MIN), "-170141183460469231731687303715884105.728");
        assert_eq!(format!("{:>5}", Decimal::from(-3)), "   -3");
    }
}
