use effects_runtime::support::{Ratio, Rounding, multiply};

use crate::random::{EXTREMES, Random};
use crate::reference::{big, fraction, rounded, saturated, whole};

const ROUNDINGS: [Rounding; 5] =
    [Rounding::Floor, Rounding::Ceil, Rounding::Trunc, Rounding::Round, Rounding::RoundHalfDown];

fn check_division(numerator: i128, denominator: i128) {
    let quotient = fraction(numerator, denominator.max(1));
    for rounding in ROUNDINGS {
        let wanted = i128::try_from(rounded(&quotient, rounding)).unwrap();
        assert_eq!(rounding.divide_wide(numerator, denominator), wanted, "{rounding:?} {numerator} / {denominator}");
        if let (Ok(numerator), Ok(denominator)) = (numerator.try_into(), denominator.try_into()) {
            assert_eq!(i128::from(rounding.divide(numerator, denominator)), wanted, "{rounding:?} {quotient}");
        }
    }
}

#[test]
fn dividing_small_and_extreme_numbers() {
    for numerator in (-20..=20).chain(EXTREMES) {
        for denominator in (1..=8).chain(EXTREMES) {
            check_division(numerator, denominator);
        }
    }
}

#[test]
fn dividing_at_random_and_beside_a_half() {
    let mut random = Random::new(1);
    for _ in 0..1000 {
        check_division(random.integer(), random.positive(127));
        let half = random.positive(100);
        check_division((2 * random.within(20) + 1) * half + random.within(1), 2 * half);
    }
}

#[test]
fn rounding_a_fraction() {
    let mut random = Random::new(2);
    for _ in 0..2000 {
        let (value, rounding) = (random.ratio(), random.pick(&ROUNDINGS));
        assert_eq!(value.round(rounding), saturated(rounded(&big(value), rounding)), "{rounding:?} {value}");
    }
}

#[test]
fn a_product_and_its_rounding_are_one_exact_step() {
    let mut random = Random::new(3);
    for _ in 0..8000 {
        let (amount, factor, rounding) = (random.integer(), random.ratio(), random.pick(&ROUNDINGS));
        let unit = random.pick(&[1, 1, 2, 10, 10_000, 1_000_000, i64::MAX]);
        let wanted = saturated(rounded(&(whole(amount) * big(factor) / whole(unit.into())), rounding) * unit);
        assert_eq!(multiply(amount, factor, rounding, unit), wanted, "{rounding:?} {amount} * {factor} to {unit}");
    }
    let hair = Ratio::new(4 * 10_i128.pow(18) - 1, 4 * 10_i128.pow(18));
    assert_eq!(multiply(1_000_000_000_001, hair, Rounding::Trunc, 1), 1_000_000_000_000);
}
