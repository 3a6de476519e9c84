//! The same arithmetic, with no bound on size.

use effects_runtime::support::{Ratio, Rounding};
use num_bigint::BigInt;

pub type Big = num_rational::Ratio<BigInt>;

pub fn whole(value: i128) -> Big {
    Big::from_integer(value.into())
}

pub fn fraction(numerator: i128, denominator: i128) -> Big {
    Big::new(numerator.into(), denominator.into())
}

pub fn big(value: Ratio) -> Big {
    Big::new_raw(value.numerator().into(), value.denominator().into())
}

pub fn abs(value: Big) -> Big {
    if value < whole(0) { -value } else { value }
}

pub fn rounded(value: &Big, rounding: Rounding) -> BigInt {
    let result = match rounding {
        Rounding::Floor => value.floor(),
        Rounding::Ceil => value.ceil(),
        Rounding::Trunc => value.trunc(),
        Rounding::RoundHalfDown if *value.denom() == BigInt::from(2) => value.trunc(),
        Rounding::Round | Rounding::RoundHalfDown => value.round(),
    };
    result.to_integer()
}

pub fn saturated(value: BigInt) -> i128 {
    i128::try_from(value.clamp((-i128::MAX).into(), i128::MAX.into())).unwrap()
}

/// Whether `found` is `wanted` if that fits, and otherwise saturates or is within one part in `10^digits`.
pub fn is_exact_or_close(found: Ratio, wanted: &Big, digits: u32) -> bool {
    let size = abs(wanted.clone());
    if let (Ok(_), Ok(denominator)) = (i128::try_from(size.numer()), i128::try_from(size.denom())) {
        return found == Ratio::in_lowest_terms(wanted.numer().try_into().unwrap(), denominator);
    }
    if size > whole(i128::MAX) {
        return found == Ratio::whole(saturated(wanted.to_integer()));
    }
    if *size.denom() >= size.numer() << 127 {
        return found == Ratio::ZERO;
    }
    let reduced = fraction(found.numerator(), found.denominator());
    let error = reduced.numer() * wanted.denom() - wanted.numer() * reduced.denom();
    *reduced.denom() == found.denominator().into()
        && (error * 10_i128.pow(digits)).magnitude() <= (wanted.numer() * reduced.denom()).magnitude()
}
