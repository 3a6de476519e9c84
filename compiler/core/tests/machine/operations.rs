//! Each kind of node.

use effects_core::model::Rounding;
use effects_core::plan::{ArrayId, Binary, Operation, Range, Unary, Width};

use crate::sketch::{Game, Sketch};

#[test]
fn integers() {
    use Binary::{Add, And, AndNot, Divide, Equal, Less, Max, Min, Multiply, Or, Subtract};
    let mut sketch = Sketch::default();
    let (left, right) = (sketch.parameter(0), sketch.parameter(1));
    let operations = [Add, Subtract, Multiply, Min, Max, Equal, Less, Divide(Rounding::Floor), And, Or, AndNot];
    let results = operations.map(|operation| sketch.compute(Width::I64, Operation::Binary(operation, left, right)));
    let answer = Game::default().ask(&sketch.machine(&results), [-7, 3]);
    assert_eq!(answer, [-4, -10, -21, -7, 3, 0, 1, -3, 1, -5, -8]);
}

#[test]
fn integers_of_128_bits() {
    let mut sketch = Sketch::default();
    let (left, right, zero) = (sketch.parameter(0), sketch.parameter(1), sketch.integer(0));
    let product = sketch.compute(Width::I128, Operation::Binary(Binary::Multiply, left, right));
    let is_positive = sketch.compute(Width::Flag, Operation::Binary(Binary::Less, zero, product));
    let quotient = sketch.compute(Width::I64, Operation::Binary(Binary::Divide(Rounding::Trunc), product, right));
    assert_eq!(Game::default().ask(&sketch.machine(&[is_positive, quotient]), [1 << 50, 1 << 40]), [1, 1 << 50]);
}

#[test]
fn fractions() {
    use Binary::{Add, Max, Min, Modulo, Multiply, Pow, Quotient, Subtract};
    let mut sketch = Sketch::default();
    let (numerator, denominator, two) = (sketch.parameter(0), sketch.parameter(1), sketch.fraction(2, 1));
    let left = sketch.compute(Width::Fraction, Operation::Binary(Binary::Over, numerator, denominator));
    let is_less = sketch.compute(Width::Flag, Operation::Binary(Binary::Less, two, left));
    let operations = [Add, Subtract, Multiply, Min, Max, Quotient, Modulo, Pow];
    let operations = operations.map(|operation| Operation::Binary(operation, left, two)).into_iter();
    let others = [Operation::Unary(Unary::Sqrt, left), Operation::Select { test: is_less, then: left, otherwise: two }];
    let results: Vec<_> = (operations.chain(others))
        .map(|operation| {
            let fraction = sketch.compute(Width::Fraction, operation);
            sketch.compute(Width::I128, Operation::Unary(Unary::Millionths, fraction))
        })
        .collect();
    let expected = [4250, 250, 4500, 2000, 2250, 1125, 250].map(|thousandths| thousandths * 1000);
    let answer: [_; 10] = Game::default().ask(&sketch.machine(&results), [18, 8]);
    assert_eq!(answer.split_at(7), (&expected[..], &[5_062_500, 1_500_000, 2_250_000][..]));
}

#[test]
fn bits_arrays_and_scaling() {
    let mut sketch = Sketch::default();
    sketch.plan.arrays.push([10, 63, 70].into());
    let (left, right) = (sketch.parameter(0), sketch.parameter(1));
    let factor = sketch.compute(Width::Fraction, Operation::Binary(Binary::OverUnreduced, left, right));
    let operations = [
        Operation::Unary(Unary::CountBits, left),
        Operation::Unary(Unary::Bit(0), left),
        Operation::Unary(Unary::Bit(1), left),
        Operation::Unary(Unary::Round(Rounding::Ceil), sketch.fraction(7, 2)),
        Operation::Lookup(ArrayId(0), right),
        Operation::Band(ArrayId(0), left),
        Operation::Scale { amount: left, factor, rounding: Rounding::Ceil, unit: 10 },
    ];
    let results = operations.map(|operation| sketch.compute(Width::I64, operation));
    assert_eq!(Game::default().ask(&sketch.machine(&results), [63, 2]), [6, i64::MIN, 0, 4, 70, 2, 1990]);
}

#[test]
fn a_position_is_among_just_those_of_its_mask() {
    // Each pattern lies across the two words, with the positions below it all in or all out.
    for (pattern, below) in (0..64_u128).flat_map(|pattern| [(pattern, 0), (pattern, (1 << 61) - 1)]) {
        let (mut sketch, mask) = (Sketch::default(), pattern << 61 | below);
        let position = sketch.parameter(0);
        sketch.plan.nodes[position.0].range = Range::new(0, 66);
        let words = [mask & u128::from(u64::MAX), mask >> 64].map(|word| u64::try_from(word).unwrap());
        let is_among = sketch.compute(Width::Flag, Operation::Among { position, mask: words.into() });
        let machine = sketch.machine(&[is_among]);
        for position in 0..=66 {
            assert_eq!(Game::default().ask(&machine, [position, 0]), [i64::from(mask >> position & 1 == 1)]);
        }
    }
}

#[test]
fn a_cell_is_found_by_fields_of_bits() {
    use Binary::{Add, And, Divide, Multiply};
    // Only a cut by a power of two, of bits without the sign, is a shift.
    for (mask, divisor) in [(0b11000, 8), (0b11000, 4), (0b11000, 6), (-4, 8)] {
        let mut sketch = Sketch::default();
        sketch.plan.arrays.push((100..200).collect());
        let (word, unit) = (sketch.parameter(0), sketch.parameter(1));
        let steps = [(And, mask), (Divide(Rounding::Trunc), divisor), (Add, 2), (Multiply, 5)];
        let row = steps.into_iter().fold(word, |left, (operation, constant)| {
            let right = sketch.integer(constant.into());
            sketch.compute(Width::I64, Operation::Binary(operation, left, right))
        });
        let position = sketch.compute(Width::I64, Operation::Binary(Add, row, unit));
        let cell = sketch.compute(Width::I64, Operation::Lookup(ArrayId(0), position));
        let machine = sketch.machine(&[cell]);
        for word in -12..64_i64 {
            assert_eq!(Game::default().ask(&machine, [word, 3]), [100 + ((word & mask) / divisor + 2) * 5 + 3]);
        }
    }
}
