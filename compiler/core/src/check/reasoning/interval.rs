//! Arithmetic on ranges of numbers.

use crate::model::{Domain, Operator, Ratio, Sort, Type};

/// It is empty if `least` is above `greatest`. Fractions saturate, so no number is outside [`Self::ANY`].
#[derive(Clone, Copy, Debug)]
pub(in crate::check) struct Interval {
    pub(in crate::check) least: Ratio,
    pub(in crate::check) greatest: Ratio,
    /// Whether 0 is left out of it, as after `x != 0`.
    pub(super) skips_zero: bool,
}

impl Interval {
    pub(super) const ANY: Self = Self::new(Ratio::whole(-i128::MAX), Ratio::whole(i128::MAX));
    pub(super) const EMPTY: Self = Self::new(Self::ANY.greatest, Self::ANY.least);
    pub(super) const ZERO: Self = Self::point(Ratio::ZERO);
    pub(super) const ONE: Self = Self::point(Ratio::ONE);

    pub(super) const fn new(least: Ratio, greatest: Ratio) -> Self {
        Self { least, greatest, skips_zero: false }
    }

    pub(super) const fn point(number: Ratio) -> Self {
        Self::new(number, number)
    }

    pub(super) const fn at_least(least: Ratio) -> Self {
        Self::new(least, Self::ANY.greatest)
    }

    pub(super) fn up_to(count: usize) -> Self {
        Self::new(Ratio::ZERO, Ratio::whole((count as u64).into()))
    }

    pub(in crate::check) fn declared(ty: Type) -> Self {
        let Sort::Number(Domain { limits: Some((least, greatest)), .. }) = ty.sort else { return Self::ANY };
        Self::new(Ratio::from_millionths(least.into()), Ratio::from_millionths(greatest.into()))
    }

    pub(super) fn is_empty(self) -> bool {
        self.least > self.greatest
    }

    pub(in crate::check) fn holds(self, number: Ratio) -> bool {
        self.least <= number && number <= self.greatest && !(self.skips_zero && number == Ratio::ZERO)
    }

    fn lacks_zero(self) -> bool {
        !self.holds(Ratio::ZERO)
    }

    /// What is in either.
    pub(super) fn hull(self, other: Self) -> Self {
        let skips_zero = self.lacks_zero() && other.lacks_zero();
        Self { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest), skips_zero }
    }

    /// What is in both.
    pub(super) fn meet(self, other: Self) -> Self {
        let skips_zero = self.skips_zero || other.skips_zero;
        Self { least: self.least.max(other.least), greatest: self.greatest.min(other.greatest), skips_zero }
    }

    /// After a step that never falls as its number rises.
    pub(super) fn map(self, step: impl Fn(Ratio) -> Ratio) -> Self {
        Self::new(step(self.least), step(self.greatest))
    }

    /// After an operation that only rises or only falls in each operand.
    pub(super) fn corners(self, other: Self, operation: impl Fn(Ratio, Ratio) -> Ratio) -> Self {
        let first = operation(self.least, other.least);
        let rest = [(self.least, other.greatest), (self.greatest, other.least), (self.greatest, other.greatest)];
        rest.into_iter().fold(Self::point(first), |so_far, (a, b)| {
            let corner = operation(a, b);
            Self::new(so_far.least.min(corner), so_far.greatest.max(corner))
        })
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self::new(self.least + other.least, self.greatest + other.greatest)
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self { skips_zero: self.lacks_zero() && other.lacks_zero(), ..self.corners(other, |a, b| a * b) }
    }

    /// The product of any number of its numbers.
    pub(super) fn repeated(self) -> Self {
        let least = if self.least >= Ratio::ONE { Ratio::ONE } else { Ratio::ZERO };
        let greatest = if self.greatest <= Ratio::ONE { Ratio::ONE } else { Self::ANY.greatest };
        Self {
            skips_zero: self.lacks_zero(),
            ..if self.least < Ratio::ZERO { Self::ANY } else { Self::new(least, greatest) }
        }
    }

    pub(super) fn square(self) -> Self {
        self.abs().times(self.abs())
    }

    fn negated(self) -> Self {
        Self { least: -self.greatest, greatest: -self.least, ..self }
    }

    fn abs(self) -> Self {
        Self {
            least: self.least.max(-self.greatest).max(Ratio::ZERO),
            greatest: self.greatest.max(-self.least),
            ..self
        }
    }

    fn over(self, divisor: Self) -> Self {
        let range = if divisor.least > Ratio::ZERO || divisor.greatest < Ratio::ZERO {
            self.corners(divisor, |a, b| a / b)
        } else if self.least >= Ratio::ZERO && divisor.least >= Ratio::ZERO {
            Self::at_least(Ratio::ZERO)
        } else {
            Self::ANY
        };
        Self { skips_zero: self.lacks_zero() && divisor.lacks_zero(), ..range }
    }

    fn power(self, exponent: Self) -> Self {
        let is_even = exponent.least == exponent.greatest && exponent.least.modulo(Ratio::whole(2)) == Ratio::ZERO;
        let base = if is_even { self.abs() } else { self };
        let range = match base.least {
            least if least >= Ratio::ONE && exponent.least >= Ratio::ZERO => Self::at_least(Ratio::ONE),
            least if least >= Ratio::ZERO => Self::at_least(Ratio::ZERO),
            _ => Self::ANY,
        };
        Self { skips_zero: base.least >= Ratio::ZERO && base.lacks_zero(), ..range }
    }

    pub(super) fn apply(operator: Operator, operands: &[Self]) -> Self {
        let each = |pick: fn(Ratio, Ratio) -> Ratio| {
            let picked = operands.iter().copied().reduce(|a, b| a.corners(b, pick)).unwrap_or(Self::ANY);
            Self { skips_zero: operands.iter().all(|operand| operand.lacks_zero()), ..picked }
        };
        match (operator, operands) {
            (Operator::Otherwise, &[a, b]) => a.hull(b),
            _ if operands.iter().any(|operand| operand.is_empty()) => Self::EMPTY,
            (Operator::Add, &[a, b]) => a.plus(b),
            (Operator::Subtract, &[a, b]) => a.plus(b.negated()),
            (Operator::Multiply, &[a, b]) => a.times(b),
            (Operator::Divide, &[a, b]) => a.over(b),
            (Operator::Negate, &[a]) => a.negated(),
            (Operator::Abs, &[a]) => a.abs(),
            (Operator::Sqrt, &[a]) => Self { skips_zero: a.least >= Ratio::ZERO && a.skips_zero, ..a.map(Ratio::sqrt) },
            (Operator::Pow, &[base, exponent]) => base.power(exponent),
            (Operator::Mod, &[_, b]) if b.least > Ratio::ZERO => Self::new(Ratio::ZERO, b.greatest),
            (Operator::Round(rounding), &[a]) => a.map(|end| Ratio::whole(end.round(rounding))),
            (Operator::Min, _) => each(Ratio::min),
            (Operator::Max, _) => each(Ratio::max),
            (Operator::Clamp, &[x, low, high]) => x.corners(low, Ratio::max).corners(high, Ratio::min),
            // Knowing nothing is sound for any operator.
            _ => Self::ANY,
        }
    }
}
