//! Square roots and powers.
//!
//! A power whose exponent has a fraction is `exp(exponent * ln(base))`. That is worked out in fixed point: an
//! integer `n` stands for `n / 2^96`. The error stays below one part in 10^24 until the result is rounded.

use super::ratio::Ratio;
use super::wide::U256;
use crate::fixed::MILLION;

const FRACTION_BITS: u32 = 96;
const ONE: u128 = 1 << FRACTION_BITS;
const LN_2: u128 = 0xB172_17F7_D1CF_79AB_C9E3_B398;
/// `exp` of this saturates, and its reciprocal rounds to 0.
const GREATEST_LOGARITHM: u128 = 128 * LN_2;
/// Enough for both series to converge to the last few bits.
const TERMS: usize = 28;
/// `1 / n` at index `n`, which saves the series their divisions.
static RECIPROCALS: [u128; 2 * TERMS] = {
    let mut reciprocals = [0; 2 * TERMS];
    let mut index = 1;
    while index < reciprocals.len() {
        reciprocals[index] = ONE / index as u128;
        index += 1;
    }
    reciprocals
};

impl Ratio {
    /// The square root, to the nearest millionth, or 0 for a negative number. A half goes up.
    #[must_use]
    pub fn sqrt(self) -> Self {
        if self.numerator() <= 0 {
            return Self::ZERO;
        }
        // Counting whole half-millionths tells which millionth is nearest.
        let scaled = U256::magnitude_of_product(self.numerator(), i128::from(2 * MILLION).pow(2));
        let halves = scaled.div_rem(U256::magnitude(self.denominator())).0.isqrt();
        Self::from_millionths(((halves + U256::ONE) >> 1).saturating_signed(false))
    }

    /// `self` to the power of `exponent`. `pow(0, 0)` is 1, and any other power of 0 is 0.
    ///
    /// With a whole exponent it is exact whenever the result fits. With any other it goes to a millionth,
    /// off by at most one or by one part in 10^15, and is 0 for a negative base.
    #[must_use]
    pub fn pow(self, exponent: Self) -> Self {
        let base = if exponent.numerator() < 0 { self.reciprocal() } else { self };
        if exponent.is_whole() {
            whole_power(base, exponent.numerator().unsigned_abs())
        } else if base.numerator() <= 0 || base.denominator() <= 0 {
            Self::ZERO
        } else {
            fractional_power(base, exponent.abs())
        }
    }
}

/// Squares from the highest bit down, so that no step has greater terms than the result.
fn whole_power(base: Ratio, exponent: u128) -> Ratio {
    let Some(highest_bit) = exponent.checked_ilog2() else { return Ratio::ONE };
    (0..highest_bit).rev().fold(base, |power, bit| {
        let square = power * power;
        if (exponent >> bit) & 1 == 1 { square * base } else { square }
    })
}

/// Both arguments are above 0.
fn fractional_power(base: Ratio, exponent: Ratio) -> Ratio {
    let (numerator, denominator) = (base.numerator().unsigned_abs(), base.denominator().unsigned_abs());
    let (logarithm, extra_bits) = ln(numerator.max(denominator), numerator.min(denominator));
    let product = U256::product(logarithm, exponent.numerator().unsigned_abs()) >> extra_bits;
    let size = product.div_rem(U256::magnitude(exponent.denominator())).0.saturating_u128().min(GREATEST_LOGARITHM);

    // Adding `GREATEST_LOGARITHM` keeps the logarithm of a small power above 0. It is a factor of 2^128.
    let raised = if numerator < denominator { GREATEST_LOGARITHM - size } else { GREATEST_LOGARITHM + size };
    let doublings = u32::try_from(raised / LN_2).unwrap_or(u32::MAX);
    let scaled = U256::product(exp(raised % LN_2), MILLION.unsigned_abs().into());
    let halvings = FRACTION_BITS + 128;
    let millionths = if doublings >= halvings {
        scaled << (doublings - halvings)
    } else {
        ((scaled >> (halvings - doublings - 1)) + U256::ONE) >> 1
    };
    match millionths.to_i128() {
        Some(millionths) => Ratio::from_millionths(millionths),
        None => Ratio::whole(millionths.div_rem(U256::magnitude(MILLION.into())).0.saturating_signed(false)),
    }
}

/// `ln(greater / lesser)`, and how many more bits of fraction it has than usual.
///
/// A logarithm near 0 needs those, since a huge exponent would magnify what it lost.
fn ln(greater: u128, lesser: u128) -> (u128, u32) {
    // Taking out doublings leaves a ratio from 1 up to 2.
    let gap = lesser.leading_zeros() - greater.leading_zeros();
    let doublings = if lesser << gap > greater { gap - 1 } else { gap };
    let lesser = lesser << doublings;

    // Its logarithm is 2z(1 + z^2/3 + z^4/5 + ...), where z is `difference / sum`, and below 1/3.
    let (difference, sum) = (U256::new(greater - lesser), U256::new(greater) + U256::new(lesser));
    let extra_bits = if doublings == 0 { sum.bits() - difference.bits() } else { 0 };
    let precise_z = (difference << (FRACTION_BITS + extra_bits)).div_rem(sum).0.saturating_u128();
    let z = precise_z.unbounded_shr(extra_bits);
    let z_squared = times(z, z);
    let series = (0..TERMS).rev().fold(0, |rest, term| RECIPROCALS[2 * term + 1] + times(z_squared, rest));
    (u128::from(doublings) * LN_2 + times(2 * precise_z, series), extra_bits)
}

/// `1 + x(1 + x/2(1 + x/3(...)))`, for an `x` below `ln(2)`.
fn exp(x: u128) -> u128 {
    RECIPROCALS[1..TERMS].iter().rev().fold(ONE, |rest, &reciprocal| ONE + times(times(x, reciprocal), rest))
}

fn times(left: u128, right: u128) -> u128 {
    (U256::product(left, right) >> FRACTION_BITS).saturating_u128()
}
