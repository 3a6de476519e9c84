//! Numbers for players.

use crate::Fixed;
use crate::exact::Rounding;
use crate::fixed::MILLION;

/// Rounds to two decimals, or to three digits below 1. Three decimals that are exact stay, and no fraction becomes
/// whole, so that nothing reads "x1" or "+0".
pub(super) fn brief(number: Fixed) -> Fixed {
    let millionths = number.millionths();
    let mut unit = if millionths % 1000 == 0 { 1000 } else { 10_000 };
    while unit > 1 {
        let units = Rounding::Round.divide(millionths, unit);
        match units.checked_mul(unit) {
            Some(rounded) if units.abs() >= 100 && rounded % MILLION != 0 => return Fixed::from_millionths(rounded),
            _ => unit /= 10,
        }
    }
    number
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short_and_keep_their_meaning() {
        for (exact, shown) in [
            ("12", "12"),
            ("1.199951", "1.2"),
            ("-16.666666", "-16.67"),
            ("1.125", "1.125"),
            ("0.333333", "0.333"),
            ("0.012345", "0.0123"),
            ("1.000412", "1.0004"),
            ("-0.000001", "-0.000001"),
        ] {
            assert_eq!(super::brief(exact.parse().unwrap()), shown.parse::<crate::Fixed>().unwrap(), "{exact}");
        }
    }
}
