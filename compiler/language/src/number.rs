//! Numbers as rules and cells write them, and whether a type holds one.

use effects_core::model::{Domain, MILLION, Ratio, written_range};

use crate::limits::MAX_DIGITS;

/// Digits, with a sign and a point if need be. `None` for anything else, and past the limit on digits.
pub(crate) fn parse(text: &str) -> Option<Ratio> {
    let (mut numerator, mut denominator, mut digits, mut is_after_point) = (0_i128, 1_i128, 0, false);
    let unsigned = text.strip_prefix('-');
    for byte in unsigned.unwrap_or(text).bytes() {
        match byte {
            b'0'..=b'9' if digits < MAX_DIGITS => {
                numerator = numerator * 10 + i128::from(byte - b'0');
                denominator *= if is_after_point { 10 } else { 1 };
                digits += 1;
            }
            b'.' if !is_after_point => is_after_point = true,
            _ => return None,
        }
    }
    let numerator = if unsigned.is_some() { -numerator } else { numerator };
    (digits > 0).then(|| if is_after_point { Ratio::new(numerator, denominator) } else { Ratio::whole(numerator) })
}

pub(crate) fn has_six_decimals_at_most(number: Ratio) -> bool {
    i128::from(MILLION) % number.denominator() == 0
}

pub(crate) fn is_within(number: Ratio, domain: Domain) -> bool {
    domain.limits.is_none_or(|(least, greatest)| {
        let (least, greatest) = (i128::from(least), i128::from(greatest));
        if number.is_whole() {
            (least..=greatest).contains(&number.numerator().saturating_mul(MILLION.into()))
        } else {
            Ratio::from_millionths(least) <= number && number <= Ratio::from_millionths(greatest)
        }
    })
}

/// The range as it is written: "1..60", "0.0..".
pub(crate) fn written(domain: Domain) -> String {
    written_range(domain).unwrap_or_else(|| format!("{}..{}", i32::MIN, i32::MAX))
}
