use effects_runtime::support::Ratio;
use num_bigint::BigInt;

use crate::random::Random;
use crate::reference::{Big, abs, big, fraction, is_exact_or_close, whole};

fn millionths(value: Ratio) -> BigInt {
    let count = big(value) * whole(1_000_000);
    assert!(count.is_integer(), "{value} has more than six decimals");
    count.to_integer()
}

/// Half a millionth for the rounding, and one part in 10^24 for the work before it.
fn tolerance(value: &Big) -> Big {
    fraction(1, 2_000_000) + value / whole(10_i128.pow(24))
}

/// A power by another method: the base's squares and square roots, one for each bit of the exponent.
fn power_by_roots(base: Ratio, exponent: Ratio) -> Big {
    const POINT: u64 = 384;
    const EXPONENT_POINT: u64 = 100;
    let base = if exponent < Ratio::ZERO { big(base).recip() } else { big(base) };
    let bits = (BigInt::from(exponent.numerator().abs()) << EXPONENT_POINT) / exponent.denominator();
    let mut root: BigInt = (base.numer() << POINT) / base.denom();
    let (mut square, mut power) = (root.clone(), BigInt::from(1) << POINT);
    for bit in EXPONENT_POINT..bits.bits() {
        if bits.bit(bit) {
            power = (power * &square) >> POINT;
        }
        square = (&square * &square) >> POINT;
    }
    for bit in (0..EXPONENT_POINT).rev() {
        root = (root << POINT).sqrt();
        if bits.bit(bit) {
            power = (power * &root) >> POINT;
        }
    }
    Big::new(power, BigInt::from(1) << POINT)
}

#[test]
fn a_square_root_is_the_nearest_millionth() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let value = random.ratio().abs();
        let halves = millionths(value.sqrt()) * 2_u8;
        let square = |halves: BigInt| Big::new(halves.max(0.into()), 2_000_000.into()).pow(2);
        assert!((square(&halves - 1)..square(&halves + 1)).contains(&big(value)), "{value}");
        assert_eq!((-value).sqrt(), Ratio::ZERO);
    }
    assert_eq!(Ratio::new(1, 4_000_000_000_000).sqrt(), Ratio::from_millionths(1));
}

#[test]
fn a_whole_exponent_is_exact_while_the_result_fits() {
    let mut random = Random::new(2);
    for _ in 0..1500 {
        let bits = random.pick(&[4, 12, 40]);
        let base = Ratio::new(random.positive(bits) * random.pick(&[-1, 1]), random.positive(bits));
        let exponent = random.within(5);
        let (found, wanted) = (base.pow(Ratio::whole(exponent)), big(base).pow(exponent.try_into().unwrap()));
        assert!(is_exact_or_close(found, &wanted, 30), "pow({base}, {exponent}) gave {found}");
    }
}

#[test]
fn a_power_with_a_small_root_brackets_the_truth() {
    let mut random = Random::new(3);
    for _ in 0..1000 {
        let base = random.ratio().abs();
        let exponent = Ratio::new(random.within(4), random.pick(&[2, 3, 5, 7]));
        if base == Ratio::ZERO || exponent.is_whole() {
            continue;
        }
        let found = base.pow(exponent);
        millionths(found);
        let (times, root) = (exponent.numerator().try_into().unwrap(), exponent.denominator().try_into().unwrap());
        let (truth, slack) = (big(base).pow(times), tolerance(&big(found)));
        let is_not_above = (big(found) - &slack).max(whole(0)).pow(root) <= truth;
        let is_not_below = found == Ratio::whole(i128::MAX) || truth <= (big(found) + &slack).pow(root);
        assert!(is_not_above && is_not_below, "pow({base}, {exponent}) gave {found}");
    }
}

#[test]
fn a_huge_exponent_of_a_base_near_one_keeps_its_precision() {
    let mut random = Random::new(4);
    for _ in 0..100 {
        let scale = random.positive(120) + 1;
        let base = Ratio::new(scale + random.pick(&[-1, 1]), scale);
        let denominator = random.pick(&[1, 3, 1_000_003]);
        let exponent = Ratio::new(scale.saturating_mul(denominator * random.within(6)) | 1, denominator);
        let (found, wanted) = (base.pow(exponent), power_by_roots(base, exponent));
        assert!(abs(big(found) - &wanted) <= tolerance(&wanted), "pow({base}, {exponent}) gave {found}");
    }
}

#[test]
fn powers_that_have_an_exact_answer() {
    let (number, max) = (Ratio::whole, i128::MAX);
    for (base, exponent, wanted) in [
        (number(4), Ratio::new(3, 2), number(8)),
        (number(100), Ratio::new(1, 2), number(10)),
        (number(8), Ratio::new(-2, 3), Ratio::new(1, 4)),
        (Ratio::new(9, 4), Ratio::new(1, 2), Ratio::new(3, 2)),
        (number(1_000_000), Ratio::new(5, 2), number(10_i128.pow(15))),
        (number(0), number(0), number(1)),
        (number(0), number(-1), number(0)),
        (number(0), Ratio::new(1, 2), number(0)),
        (number(-8), Ratio::new(1, 3), number(0)),
        (number(1), Ratio::new(max, 2), number(1)),
        (number(max), Ratio::new(1, max), number(1)),
        (number(-1), number(max), number(-1)),
        (number(-2), number(max), number(-max)),
        (number(2), number(-max), number(0)),
        (number(2), Ratio::new(max, 2), number(max)),
        (number(2), Ratio::new(-max, 2), number(0)),
    ] {
        assert_eq!(base.pow(exponent), wanted, "pow({base}, {exponent})");
    }
}
