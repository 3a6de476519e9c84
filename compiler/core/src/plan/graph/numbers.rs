//! Exact numbers, held in machine integers wherever the ranges prove those to be enough.
//!
//! `Level * 1.5` is the integer `Level * 3` over the constant 2, and nothing is divided until something rounds it.
//! Only what could overflow 128 bits becomes a `Ratio`, whose steps are then those of the interpreter.

use super::integers::common_divisor;
use super::store::{Graph, ONE, ZERO};
use crate::model::{MILLION, Ratio, Rounding};
use crate::plan::node::{Binary, NodeId, Operation, Unary};
use crate::plan::range::Range;

/// A higher power is not multiplied out.
const GREATEST_UNROLLED_POWER: i128 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::plan) enum Number {
    Parts(Parts),
    Fraction(NodeId),
}

/// Two integers, which need not be in lowest terms. The denominator is at least 1, and most often a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::plan) struct Parts {
    pub(in crate::plan) numerator: NodeId,
    pub(in crate::plan) denominator: NodeId,
}

impl Number {
    pub(in crate::plan) const fn whole(integer: NodeId) -> Self {
        Self::Parts(Parts { numerator: integer, denominator: ONE })
    }

    pub(in crate::plan) fn parts(self) -> Option<Parts> {
        if let Self::Parts(parts) = self { Some(parts) } else { None }
    }
}

impl Graph {
    pub(in crate::plan) fn number(&mut self, number: Ratio) -> Number {
        let (numerator, denominator) = (self.integer(number.numerator()), self.integer(number.denominator()));
        Number::Parts(Parts { numerator, denominator })
    }

    /// `numerator / denominator`, where the denominator is at least 1.
    pub(in crate::plan) fn over(&mut self, numerator: NodeId, denominator: i128) -> Number {
        let denominator = self.integer(denominator);
        Number::Parts(self.reduced(numerator, denominator))
    }

    pub(in crate::plan) fn constant_number(&self, number: Number) -> Option<Ratio> {
        let parts = number.parts()?;
        Some(Ratio::new(self.constant(parts.numerator)?, self.constant(parts.denominator)?))
    }

    /// The number as one node of the width `Fraction`.
    pub(in crate::plan) fn fraction(&mut self, number: Number) -> NodeId {
        let operation = match (number, self.constant_number(number)) {
            (Number::Fraction(node), _) => return node,
            (_, Some(constant)) => Operation::Fraction(constant),
            (Number::Parts(Parts { numerator, denominator }), None) => {
                let how = if denominator == ONE { Binary::OverUnreduced } else { Binary::Over };
                Operation::Binary(how, numerator, denominator)
            }
        };
        self.fractional(operation)
    }

    /// The same, for the factor of a `Scale`.
    pub(in crate::plan) fn factor(&mut self, number: Number) -> NodeId {
        match number {
            Number::Parts(Parts { numerator, denominator }) if self.constant_number(number).is_none() => {
                self.fractional(Operation::Binary(Binary::OverUnreduced, numerator, denominator))
            }
            _ => self.fraction(number),
        }
    }

    /// `Add`, `Subtract`, `Multiply`, `Quotient`, `Modulo`, `Pow`, `Min` or `Max`.
    pub(in crate::plan) fn calculate(&mut self, operation: Binary, left: Number, right: Number) -> Number {
        let constants = self.constant_number(left).zip(self.constant_number(right));
        if let (Binary::Pow, Some((base, exponent))) = (operation, constants) {
            return self.number(base.pow(exponent));
        }
        let parts = left.parts().zip(right.parts());
        if let Some(parts) = parts.and_then(|(left, right)| self.in_integers(operation, left, right)) {
            return Number::Parts(parts);
        }
        let (left, right) = (self.fraction(left), self.fraction(right));
        Number::Fraction(self.of_fractions(operation, left, right))
    }

    fn of_fractions(&mut self, operation: Binary, left: NodeId, right: NodeId) -> NodeId {
        // A term that a choice makes 0 need not be added.
        if let (Binary::Add, &Operation::Select { test, then, otherwise }) = (operation, &self[right].operation)
            && self[then].operation == Operation::Fraction(Ratio::ZERO)
        {
            let sum = self.of_fractions(operation, left, otherwise);
            return self.select(test, left, sum);
        }
        self.fractional(Operation::Binary(operation, left, right))
    }

    fn in_integers(&mut self, operation: Binary, left: Parts, right: Parts) -> Option<Parts> {
        match operation {
            Binary::Multiply => return self.product(left, right),
            Binary::Quotient => {
                let inverse = self.inverse(right)?;
                return self.product(left, inverse);
            }
            Binary::Modulo => return self.modulo(left, right),
            Binary::Pow => {
                let exponent = self.constant(right.numerator).filter(|_| right.denominator == ONE)?;
                let mut steps = (0..=GREATEST_UNROLLED_POWER).contains(&exponent).then_some(0..exponent)?;
                return steps
                    .try_fold(Parts { numerator: ONE, denominator: ONE }, |power, _| self.product(power, left));
            }
            _ => {}
        }
        let (left, right, denominator) = self.aligned(left, right)?;
        let numerator = match operation {
            Binary::Add => self.add(left, right)?,
            Binary::Subtract => self.subtract(left, right)?,
            Binary::Min => self.min(left, right),
            Binary::Max => self.max(left, right),
            _ => unreachable!("{operation:?} is no operation on numbers"),
        };
        Some(self.reduced(numerator, denominator))
    }

    /// `Less` or `Equal`.
    pub(in crate::plan) fn compare(&mut self, operation: Binary, left: Number, right: Number) -> NodeId {
        match left.parts().zip(right.parts()).and_then(|(left, right)| self.aligned(left, right)) {
            Some((left, right, _)) if operation == Binary::Less => self.less(left, right),
            Some((left, right, _)) => self.equal(left, right),
            None => {
                let (left, right) = (self.fraction(left), self.fraction(right));
                self.test(Operation::Binary(operation, left, right))
            }
        }
    }

    pub(in crate::plan) fn select_number(&mut self, test: NodeId, then: Number, otherwise: Number) -> Number {
        let Some((then, otherwise)) = then.parts().zip(otherwise.parts()) else {
            let (then, otherwise) = (self.fraction(then), self.fraction(otherwise));
            return Number::Fraction(self.select(test, then, otherwise));
        };
        let are_fixed = self.constant(then.denominator).and(self.constant(otherwise.denominator)).is_some();
        let (numerator, denominator) = match are_fixed.then(|| self.aligned(then, otherwise)).flatten() {
            Some((then, otherwise, denominator)) => (self.select(test, then, otherwise), denominator),
            None => (
                self.select(test, then.numerator, otherwise.numerator),
                self.select(test, then.denominator, otherwise.denominator),
            ),
        };
        Number::Parts(self.reduced(numerator, denominator))
    }

    /// If an integer is costly, it is not worked out where the test passes. There it is the number nearest 0 in its range.
    ///
    /// A constant factor stays outside the choice, where it can still be cancelled.
    pub(in crate::plan) fn skipped_if(&mut self, test: NodeId, integer: NodeId) -> NodeId {
        if !self.traits[integer.0].is_costly {
            return integer;
        }
        let (rest, factor) = self.factored(integer);
        let Range { least, greatest } = self[rest].range;
        let filler = self.integer(0.clamp(least, greatest));
        let chosen = self.select(test, filler, rest);
        self.times(chosen, factor).expect("its range is the same")
    }

    pub(in crate::plan) fn abs(&mut self, number: Number) -> Number {
        let opposite = self.calculate(Binary::Subtract, Number::whole(ZERO), number);
        let greater = self.calculate(Binary::Max, number, opposite);
        // The ranges alone do not show that one of the two is at least 0.
        self.calculate(Binary::Max, greater, Number::whole(ZERO))
    }

    pub(in crate::plan) fn sqrt(&mut self, number: Number) -> Number {
        if let Some(constant) = self.constant_number(number) {
            return self.number(constant.sqrt());
        }
        let greatest = number.parts().map_or(i128::MAX, |parts| self[parts.numerator].range.greatest.max(0));
        let square = self.fraction(number);
        let root = self.fractional(Operation::Unary(Unary::Sqrt, square));
        let range = Range::new(0, (greatest.isqrt() + 1) * i128::from(MILLION));
        let millionths = self.ranged(Operation::Unary(Unary::Millionths, root), range);
        self.over(millionths, MILLION.into())
    }

    /// The integer.
    pub(in crate::plan) fn round(&mut self, number: Number, rounding: Rounding) -> NodeId {
        match number {
            Number::Parts(parts) => self.divide(rounding, parts.numerator, parts.denominator),
            Number::Fraction(node) => self.ranged(Operation::Unary(Unary::Round(rounding), node), Range::ANY),
        }
    }

    /// How many of `1 / parts` it is, rounded. `None` if that could overflow.
    pub(in crate::plan) fn count(&mut self, number: Number, parts: i128, rounding: Rounding) -> Option<NodeId> {
        let parts = Parts { numerator: self.integer(parts), denominator: ONE };
        let product = self.product(number.parts()?, parts)?;
        Some(self.round(Number::Parts(product), rounding))
    }

    /// As `Ratio::millionths`.
    pub(in crate::plan) fn millionths(&mut self, number: Number) -> NodeId {
        self.count(number, MILLION.into(), Rounding::Trunc).unwrap_or_else(|| {
            let fraction = self.fraction(number);
            let range = self[fraction].range.combine(Range::just(MILLION.into()), i128::checked_mul);
            self.ranged(Operation::Unary(Unary::Millionths, fraction), range.unwrap_or(Range::ANY))
        })
    }

    /// The number cut to six decimals, and kept within `limit` millionths of 0. Its denominator divides a million.
    pub(in crate::plan) fn cut(&mut self, number: Number, limit: i128) -> Number {
        if number.parts().is_some_and(|parts| {
            parts.denominator == ONE && self[parts.numerator].range.magnitude() <= limit / i128::from(MILLION)
        }) {
            return number;
        }
        let millionths = self.millionths(number);
        let millionths = self.clamp(millionths, Range::new(-limit, limit));
        self.over(millionths, MILLION.into())
    }

    /// As the runtime's `multiply`: one exact product, rounded to `unit` millionths. `amount` has been cut.
    pub(in crate::plan) fn scale(&mut self, amount: Number, factor: Number, rounding: Rounding, unit: i64) -> Number {
        let product = amount.parts().zip(factor.parts()).and_then(|(amount, factor)| self.product(amount, factor));
        let units = product.and_then(|product| self.count(Number::Parts(product), (MILLION / unit).into(), rounding));
        let millionths = units.and_then(|units| self.times(units, unit.into())).unwrap_or_else(|| {
            let (amount, factor) = (self.millionths(amount), self.factor(factor));
            self.ranged(Operation::Scale { amount, factor, rounding, unit }, Range::ANY)
        });
        self.over(millionths, MILLION.into())
    }

    /// The numerators of these numbers over their least common denominator, if that is a constant.
    pub(in crate::plan) fn over_one_denominator(&mut self, numbers: &[Number]) -> Option<(Vec<NodeId>, i128)> {
        let split = |number: &Number| Some((number.parts()?.numerator, self.constant(number.parts()?.denominator)?));
        let parts: Vec<_> = numbers.iter().map(split).collect::<Option<_>>()?;
        let common =
            parts.iter().try_fold(1, |common, (_, own)| (common / common_divisor(*own, common)).checked_mul(*own))?;
        let numerators = parts.into_iter().map(|(numerator, own)| self.times(numerator, common / own));
        Some((numerators.collect::<Option<_>>()?, common))
    }

    /// Two numerators, and the denominator that they share.
    fn aligned(&mut self, left: Parts, right: Parts) -> Option<(NodeId, NodeId, NodeId)> {
        if left.denominator == right.denominator {
            return Some((left.numerator, right.numerator, left.denominator));
        }
        let (for_right, for_left) = self.cancelled(left.denominator, right.denominator);
        let denominator = self.multiply(left.denominator, for_left)?;
        Some((self.multiply(left.numerator, for_left)?, self.multiply(right.numerator, for_right)?, denominator))
    }

    fn product(&mut self, left: Parts, right: Parts) -> Option<Parts> {
        let (left, right) =
            (self.reduced(left.numerator, right.denominator), self.reduced(right.numerator, left.denominator));
        let numerator = self.multiply(left.numerator, right.numerator)?;
        Some(Parts { numerator, denominator: self.multiply(left.denominator, right.denominator)? })
    }

    /// That of 0 is 0.
    fn inverse(&mut self, Parts { numerator, denominator }: Parts) -> Option<Parts> {
        let (sign, opposite) = (self.clamp(numerator, Range::new(-1, 1)), self.negate(numerator));
        let size = self.max(numerator, opposite);
        Some(Parts { numerator: self.multiply(denominator, sign)?, denominator: self.max(size, ONE) })
    }

    fn modulo(&mut self, left: Parts, right: Parts) -> Option<Parts> {
        let (left, right, denominator) = self.aligned(left, right)?;
        let [dividend, divisor] = [left, right].map(|numerator| Parts { numerator, denominator: ONE });
        let quotient = self.in_integers(Binary::Quotient, dividend, divisor)?;
        let times = self.round(Number::Parts(quotient), Rounding::Floor);
        let taken = self.multiply(times, right)?;
        let rest = self.subtract(left, taken)?;
        if self[right].range.least > 0 {
            self.narrow(rest, Range::new(0, self[right].range.greatest - 1));
        }
        Some(self.reduced(rest, denominator))
    }

    fn reduced(&mut self, numerator: NodeId, denominator: NodeId) -> Parts {
        if denominator == ONE || numerator == ZERO {
            return Parts { numerator, denominator: ONE };
        }
        let (numerator, denominator) = self.cancelled(numerator, denominator);
        Parts { numerator, denominator }
    }
}
