//! Arithmetic on fractions of any size.
//!
//! Where the language leaves a step some room, the product's own result is checked to be within that room, and is
//! then carried on with. A tolerance at the end would not do, since `floor` and `<` make a small error a large one.

use effects_runtime::support::Ratio;
use num_bigint::BigInt;

use crate::program::MILLION;

pub type Big = num_rational::Ratio<BigInt>;

/// Powers with greater terms in their exponents take too long to check.
const GREATEST_EXPONENT: i32 = 64;

pub fn whole(number: impl Into<BigInt>) -> Big {
    Big::from_integer(number.into())
}

pub fn of_millionths(millionths: i128) -> Big {
    Big::new(millionths.into(), MILLION.into())
}

pub fn abs(number: &Big) -> Big {
    number.clone().max(-number)
}

pub fn round(number: &Big, rounding: &str) -> Big {
    match rounding {
        "floor" => number.floor(),
        "ceil" => number.ceil(),
        "round_half_down" if *number.denom() == BigInt::from(2) => number.trunc(),
        "round" | "round_half_down" => number.round(),
        _ => number.trunc(),
    }
}

/// `unit` is in millionths.
pub fn round_to(number: &Big, rounding: &str, unit: i128) -> Big {
    round(&(number / of_millionths(unit)), rounding) * of_millionths(unit)
}

pub fn cut(number: &Big) -> Big {
    round_to(number, "trunc", 1)
}

/// `+`, `-`, `*`, `/`, `mod` or `pow`.
pub fn step(operator: &str, a: &Big, b: &Big) -> Big {
    let quotient = || if *b == whole(0) { whole(0) } else { a / b };
    match operator {
        "+" => within_room(a + b, || ratio(a) + ratio(b)),
        "-" => within_room(a - b, || ratio(a) - ratio(b)),
        "*" => within_room(a * b, || ratio(a) * ratio(b)),
        "/" => within_room(quotient(), || ratio(a) / ratio(b)),
        "mod" => within_room(a - b * quotient().floor(), || ratio(a).modulo(ratio(b))),
        "pow" => pow(a, b),
        _ => panic!("`{operator}` is no operator of two numbers"),
    }
}

pub fn sqrt(number: &Big) -> Big {
    let halves = (number.clone().max(whole(0)) * whole(4 * MILLION * MILLION)).to_integer().sqrt();
    within_room(Big::new((halves + 1) / 2, MILLION.into()), || ratio(number).sqrt())
}

fn pow(base: &Big, exponent: &Big) -> Big {
    if *base == whole(0) || (*base < whole(0) && !exponent.is_integer()) {
        return whole(u8::from(*exponent == whole(0)));
    }
    let found = ratio(base).pow(ratio(exponent));
    let small =
        |term: &BigInt| i32::try_from(term).ok().filter(|term| term.unsigned_abs() <= GREATEST_EXPONENT.unsigned_abs());
    let (Some(power), Some(root)) = (small(exponent.numer()), small(exponent.denom())) else { return big(found) };
    let raised = raise(base, power);
    if root == 1 {
        return within_room(raised, || found);
    }
    let (found, room) = (big(found), of_millionths(1).max(big(found) / whole(10_i64.pow(15))));
    let (least, greatest) = ((&found - &room).max(whole(0)), &found + &room);
    let saturates = found > whole(i64::MAX) && raised > raise(&whole(i64::MAX), root);
    assert!(saturates || (raise(&least, root)..=raise(&greatest, root)).contains(&raised), "pow({base}, {exponent})");
    found
}

fn raise(base: &Big, exponent: i32) -> Big {
    let raised = Big::new_raw(base.numer().pow(exponent.unsigned_abs()), base.denom().pow(exponent.unsigned_abs()));
    if exponent < 0 { raised.recip() } else { raised }
}

/// A step is exact if it fits 64 bits over 64 bits. Otherwise it is within one part in 10^15, or saturates.
fn within_room(exact: Big, found: impl FnOnce() -> Ratio) -> Big {
    if i64::try_from(exact.numer()).is_ok() && i64::try_from(exact.denom()).is_ok() {
        return exact;
    }
    let (found, greatest) = (big(found()), whole(i64::MAX));
    let is_close = || abs(&(&found - &exact)) * whole(10_i64.pow(15)) <= abs(&exact);
    let are_both = |holds: &dyn Fn(&Big) -> bool| holds(&found) && holds(&exact);
    let saturates = are_both(&|number| *number > greatest)
        || are_both(&|number| *number < -&greatest)
        || are_both(&|number| abs(number) < greatest.recip());
    assert!(saturates || is_close(), "{found} stands for {exact}");
    found
}

fn ratio(number: &Big) -> Ratio {
    Ratio::in_lowest_terms(number.numer().try_into().unwrap(), number.denom().try_into().unwrap())
}

fn big(number: Ratio) -> Big {
    Big::new(number.numerator().into(), number.denominator().into())
}
