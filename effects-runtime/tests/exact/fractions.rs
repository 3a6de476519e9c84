use effects_runtime::support::{Ratio, Rounding, multiply};

use crate::random::{EXTREMES, Random};
use crate::reference::{Big, abs, big, fraction, is_exact_or_close, saturated, whole};

fn extreme_terms() -> impl Iterator<Item = (i128, i128)> + Clone {
    EXTREMES.into_iter().flat_map(|numerator| EXTREMES.map(|denominator| (numerator, denominator)))
}

fn check_operator(seed: u64, operator: fn(Ratio, Ratio) -> Ratio, reference: fn(Big, Big) -> Big) {
    let mut random = Random::new(seed);
    let extremes: Vec<Ratio> = extreme_terms().map(|(top, bottom)| Ratio::new(top, bottom)).collect();
    for case in 0..4000 {
        let (left, right) = match case % 8 {
            0 => (random.pick(&extremes), random.pick(&extremes)),
            // Nearly equal, so that a difference cancels.
            1 => {
                let left = random.ratio();
                (left, Ratio::new(left.numerator().saturating_add(random.within(3)), left.denominator()))
            }
            _ => (random.ratio(), random.ratio()),
        };
        let (found, wanted) = (operator(left, right), reference(big(left), big(right)));
        assert!(is_exact_or_close(found, &wanted, 37), "{left} and {right} gave {found}, not {wanted}");
    }
}

#[test]
fn adding() {
    check_operator(1, |left, right| left + right, |left, right| left + right);
}

#[test]
fn subtracting() {
    check_operator(2, |left, right| left - right, |left, right| left - right);
}

#[test]
fn multiplying() {
    check_operator(3, |left, right| left * right, |left, right| left * right);
}

#[test]
fn dividing() {
    check_operator(4, |left, right| left / right, |left, right| if right == whole(0) { right } else { left / right });
}

#[test]
fn modulo() {
    check_operator(
        5,
        Ratio::modulo,
        |left, right| {
            if right == whole(0) { left } else { &left - &right * (&left / &right).floor() }
        },
    );
}

#[test]
fn comparing() {
    check_operator(6, Ratio::max, Big::max);
    check_operator(
        7,
        |left, right| Ratio::whole(left.cmp(&right) as i128),
        |left, right| whole(left.cmp(&right) as i128),
    );
}

#[test]
fn signs() {
    check_operator(8, |left, _| -left, |left, _| -left);
    check_operator(9, |left, _| left.abs(), |left, _| abs(left));
}

#[test]
fn making_a_fraction_reduces_it() {
    let mut random = Random::new(10);
    for (numerator, denominator) in extreme_terms().chain((0..4000).map(|_| (random.integer(), random.integer()))) {
        let found = Ratio::new(numerator, denominator);
        let wanted = if denominator == 0 { whole(0) } else { fraction(numerator, denominator) };
        assert!(is_exact_or_close(found, &wanted, 37), "{numerator} / {denominator} gave {found}");
    }
    assert_eq!(Ratio::whole(i128::MIN).numerator(), -i128::MAX);
    assert_eq!(Ratio::default(), Ratio::new(0, 5));
    assert!(Ratio::new(-6, 3).is_whole() && !Ratio::new(3, 6).is_whole());
}

#[test]
fn millionths() {
    let mut random = Random::new(11);
    for _ in 0..4000 {
        let (count, value) = (random.integer(), random.ratio());
        assert!(is_exact_or_close(Ratio::from_millionths(count), &fraction(count, 1_000_000), 37), "{count}");
        assert_eq!(value.millionths(), saturated((big(value) * whole(1_000_000)).to_integer()), "{value}");
    }
}

#[test]
fn display() {
    for (numerator, denominator, text) in [
        (0, 1, "0"),
        (-300, 1, "-300"),
        (-1, 4, "-0.25"),
        (201, 20, "10.05"),
        (1, 64, "0.015625"),
        (1, 1_000_000, "0.000001"),
        (1, 128, "1/128"),
        (2, -3, "-2/3"),
        (i128::MAX, 10, "17014118346046923173168730371588410572.7"),
    ] {
        assert_eq!(Ratio::new(numerator, denominator).to_string(), text);
    }
}

#[test]
fn terms_that_break_the_contract_cause_no_panic() {
    let values = extreme_terms().map(|(numerator, denominator)| Ratio::in_lowest_terms(numerator, denominator));
    for left in values.clone() {
        let _ = (left.sqrt(), left.abs(), left.round(Rounding::Round), left.millionths(), left.to_string());
        let _ = (left.pow(Ratio::whole(-3)), left.pow(Ratio::new(-1, 2)), left.pow(Ratio::new(1, 2)));
        let _ = Ratio::whole(2).pow(left);
        for right in values.clone() {
            let _ = (left + right, left - right, left * right, left / right, left.modulo(right), left.cmp(&right));
            let _ = multiply(right.numerator(), left, Rounding::Round, i64::MIN);
        }
    }
}
