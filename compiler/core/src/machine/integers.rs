//! Assembles arithmetic on integers: into a [`Sum`] where all fits 64 bits, and otherwise into a [`Chain`].

use std::sync::Arc;

use super::addend::{Addend, Lookup};
use super::arithmetic::Chain;
use super::assembler::{Assembler, Place};
use super::check::Check;
use super::digit::Digit;
use super::instruction::General;
use super::registers::{Offset, Operand, Register};
use super::rules::Rules;
use super::sum::Sum;
use crate::model::Rounding;
use crate::plan::{Binary, NodeId, Operation, Range, Width};

impl Assembler<'_> {
    pub(super) fn of_integers(&mut self, node: NodeId, operation: Binary, left: NodeId, right: NodeId) -> Place {
        let width = self.plan[node].width;
        if let Some(check) = self.comparison(operation, left, right) {
            return Place::Checks(vec![check]);
        }
        if width == Width::Fraction {
            let (left, right) = (self.using(left, Self::operand), self.using(right, Self::operand));
            if operation == Binary::OverUnreduced {
                return Place::Fraction([left, right]);
            }
            return self.computed(node, |to| General::Over(to, left, right));
        }
        if operation != Binary::Less && width <= Width::I64 && self.fits(left) && self.fits(right) {
            let (left, right) = (self.using(left, Self::sum), self.using(right, Self::sum));
            return Place::Sum(self.narrow(operation, left, right));
        }
        let mut chain = self.using(left, Self::chain);
        if let (Binary::Equal, Operand::Wide(low), []) = (operation, chain.first, &chain.links[..])
            && self.plan[right].range == Range::just(0)
        {
            return self.zero_test(low);
        }
        chain.links.push((operation, self.using(right, Self::operand)));
        Place::Chain(chain, width)
    }

    /// Whether the integer of 128 bits that starts there is 0.
    pub(super) fn zero_test(&mut self, low: Register) -> Place {
        let halves = self.register(Place::Sum(Addend::Or(low, low.plus(1).into()).into()));
        Place::Checks(vec![Check::within(halves, 0, 0)])
    }

    pub(super) fn fits(&self, node: NodeId) -> bool {
        self.plan[node].width <= Width::I64
    }

    pub(super) fn narrow(&mut self, operation: Binary, mut left: Sum, right: Sum) -> Sum {
        if operation == Binary::Add {
            return left.plus(right);
        }
        if let Some(sum) = right.as_constant().and_then(|constant| with_constant(operation, &mut left, constant)) {
            return sum;
        }
        let (constant, right) = (right.as_constant(), self.offset(right));
        if operation == Binary::Subtract {
            return left.plus(Sum::multiple(right, -1));
        }
        let left = self.register(Place::Sum(left));
        Sum::from(match (operation, constant) {
            (Binary::Multiply, Some(factor)) => Addend::Multiple(left, factor),
            (Binary::Multiply, _) => Addend::Product(left, right),
            (Binary::Divide(rounding), _) => Addend::Quotient(rounding, left, right),
            (Binary::Min, _) => Addend::Min(left, right),
            (Binary::Max, _) => Addend::Max(left, right),
            (Binary::And, Some(mask)) => Digit { mask, ..Digit::whole(left, 1) }.into(),
            (Binary::And, _) => Addend::And(left, right),
            (Binary::Or, _) => Addend::Or(left, right),
            (Binary::AndNot, _) => Addend::AndNot(left, right),
            _ => unreachable!("{operation:?} gives no integer"),
        })
    }

    pub(super) fn cell(&mut self, cells: Arc<[i64]>, position: Sum) -> Addend {
        let is_register = position.as_offset().is_some_and(|offset| offset.constant == 0);
        let Some((constant, digits)) = position.as_digits().filter(|_| !is_register) else {
            return Addend::Cell(self.register(Place::Sum(position)), cells);
        };
        let digits = [0, 1].map(|position| digits.get(position).copied().unwrap_or(Digit::ZERO));
        Addend::CellByDigits(Arc::new(Lookup { constant, digits, cells }))
    }

    pub(super) fn chain(&mut self, place: Place) -> Chain {
        if let Place::Chain(chain, _) = place { chain } else { Chain { first: self.operand(place), links: Vec::new() } }
    }

    /// It is `otherwise + (then - otherwise)`, where the bracket counts only if the checks pass.
    pub(super) fn select(&mut self, checks: &[Check], then: Sum, otherwise: Sum) -> Sum {
        if checks.is_empty() {
            return then;
        }
        let otherwise = self.offset(otherwise);
        let difference = then.plus(Sum::multiple(otherwise, -1));
        let change = match difference.as_constant() {
            Some(constant) => Sum::only_if(checks, constant),
            None => Addend::Checked(self.register(Place::Sum(difference)), checks.into()).into(),
        };
        change.plus(otherwise.into())
    }

    /// `Max`, `Min` or `Or` of two, where `value` takes part only if the checks pass.
    pub(super) fn folded(&mut self, operation: Binary, mut so_far: Sum, checks: &[Check], value: Sum) -> Sum {
        let (neutral, start): (_, fn(Arc<Rules>, Offset) -> Addend) = match operation {
            Binary::Max => (i64::MIN, Addend::Greatest),
            Binary::Min => (i64::MAX, Addend::Least),
            _ => (0, Addend::Joined),
        };
        let Some(constant) = value.as_constant() else {
            let value = self.select(checks, value, Sum::constant(neutral));
            return self.narrow(operation, value, so_far);
        };
        if let (Binary::Max, Some(Addend::Greatest(rules, _)))
        | (Binary::Min, Some(Addend::Least(rules, _)))
        | (Binary::Or, Some(Addend::Joined(rules, _))) = (operation, so_far.as_addend())
        {
            Arc::make_mut(rules).push(checks, constant, neutral);
            return so_far;
        }
        let mut rules = Rules::default();
        rules.push(checks, constant, neutral);
        start(Arc::new(rules), self.offset(so_far)).into()
    }

    /// A comparison that 64 bits are enough for.
    fn comparison(&mut self, operation: Binary, left: NodeId, right: NodeId) -> Option<Check> {
        let (node, least, greatest) = match (operation, &self.plan[left].operation, &self.plan[right].operation) {
            (Binary::Equal, _, &Operation::Integer(number)) => (left, number, number),
            (Binary::Equal, &Operation::Integer(number), _) => (right, number, number),
            (Binary::Less, _, &Operation::Integer(number)) => (left, i128::MIN, number.checked_sub(1)?),
            (Binary::Less, &Operation::Integer(number), _) => (right, number.checked_add(1)?, i128::MAX),
            (Binary::Equal, ..) => return Some(Check::within(self.difference(left, right, Width::I64)?, 0, 0)),
            (Binary::Less, ..) => return Some(Check::within(self.difference(left, right, Width::I32)?, i128::MIN, -1)),
            _ => return None,
        };
        let range = self.plan[node].range;
        let register = self.fits(node).then(|| self.using(node, Self::register))?;
        // "At least one" is the commonest test of a count, and has a quicker instruction in this form.
        let passing = Range::new(least.max(range.least), greatest.min(range.greatest));
        Some(match range.least {
            0 if passing == Range::new(1, range.greatest) => Check::any(register, u64::MAX),
            0 if passing == Range::just(0) => Check::within(register, 0, 0),
            _ => Check::within(register, least, greatest),
        })
    }

    /// Unless either is wider than `widest`. It wraps, which keeps its sign only for 32 bits.
    fn difference(&mut self, left: NodeId, right: NodeId, widest: Width) -> Option<Register> {
        (self.plan[left].width.max(self.plan[right].width) <= widest).then(|| {
            let (left, right) = (self.using(left, Self::sum), self.using(right, Self::sum));
            let difference = self.narrow(Binary::Subtract, left, right);
            self.register(Place::Sum(difference))
        })
    }
}

/// An operation with a constant, if that takes no more instructions than `left` does.
fn with_constant(operation: Binary, left: &mut Sum, constant: i64) -> Option<Sum> {
    match operation {
        Binary::Multiply => {
            let (start, digits) = left.as_digits()?;
            let times =
                |digit: Digit| Addend::from(Digit { factor: digit.factor.wrapping_mul(constant), ..digit }).into();
            Some(digits.into_iter().map(times).fold(Sum::constant(start.wrapping_mul(constant)), Sum::plus))
        }
        Binary::Divide(Rounding::Trunc) => Some(Addend::from(left.as_addend()?.as_digit()?.divided(constant)?).into()),
        Binary::Min => match *left.as_addend()? {
            Addend::Max(register, Offset { register: Register::ZERO, constant: least }) => {
                Some(Addend::Clamped(register, least, constant).into())
            }
            _ => None,
        },
        _ => None,
    }
}
