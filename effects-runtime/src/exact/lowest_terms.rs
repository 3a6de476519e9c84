//! Reducing a fraction.

use super::wide::U256;

/// The greatest common divisor of `value` and a `denominator` above 0.
#[inline]
pub(super) fn common_divisor(value: i64, denominator: i64) -> i64 {
    if denominator <= 1 {
        return 1;
    }
    // The binary method takes a step for each bit of the greater number, so one division first pays.
    let mut left = denominator.unsigned_abs();
    let mut right = value.unsigned_abs() % left;
    if right == 0 {
        return denominator;
    }
    let twos = (left | right).trailing_zeros();
    left >>= left.trailing_zeros();
    while right != 0 {
        right >>= right.trailing_zeros();
        (left, right) = (left.min(right), left.abs_diff(right));
    }
    (left << twos).cast_signed()
}

/// `numerator / denominator` in lowest terms if those fit `i128`, and otherwise a close fraction that does.
///
/// Euclid's algorithm gives the continued fraction, and so a series of ever closer fractions in lowest
/// terms that ends with the exact one: for 86/60 they are 1/1, 3/2, 10/7 and 43/30. The last that fits
/// is off by about one part in 2^127 at most. Sizes from 2^127 up saturate, and those from 2^-127 down are 0.
pub(super) fn closest_fraction(mut numerator: U256, mut denominator: U256) -> (i128, i128) {
    let (mut previous, mut closest) = ((0, 1), (1_i128, 0_i128));
    while denominator != U256::ZERO {
        let (quotient, remainder) = numerator.div_rem(denominator);
        let extend = |last: i128, before: i128| quotient.to_i128()?.checked_mul(last)?.checked_add(before);
        let Some(next) = extend(closest.0, previous.0).zip(extend(closest.1, previous.1)) else { break };
        (previous, closest) = (closest, next);
        (numerator, denominator) = (denominator, remainder);
    }
    if closest.1 == 0 { (i128::MAX, 1) } else { closest }
}
