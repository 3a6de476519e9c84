//! Arithmetic on integers and on the words of sets. What could overflow 128 bits gives `None`.

use super::store::{FALSE, Graph, ONE, TRUE, ZERO};
use crate::model::Rounding;
use crate::plan::node::{ArrayId, Binary, NodeId, Operation, Unary};
use crate::plan::range::Range;

impl Graph {
    pub(in crate::plan) fn add(&mut self, left: NodeId, right: NodeId) -> Option<NodeId> {
        match self.in_order(left, right) {
            (only, ZERO) => Some(only),
            (left, right) => self.arithmetic(Binary::Add, left, right, i128::checked_add),
        }
    }

    pub(in crate::plan) fn subtract(&mut self, left: NodeId, right: NodeId) -> Option<NodeId> {
        if right == ZERO { Some(left) } else { self.arithmetic(Binary::Subtract, left, right, i128::checked_sub) }
    }

    pub(in crate::plan) fn negate(&mut self, number: NodeId) -> NodeId {
        self.subtract(ZERO, number).expect("no range holds the least i128")
    }

    pub(in crate::plan) fn multiply(&mut self, left: NodeId, right: NodeId) -> Option<NodeId> {
        let (left, right) = self.in_order(left, right);
        match self.constant(right) {
            Some(factor) => self.times(left, factor),
            None => self.arithmetic(Binary::Multiply, left, right, i128::checked_mul),
        }
    }

    pub(in crate::plan) fn times(&mut self, number: NodeId, factor: i128) -> Option<NodeId> {
        if factor == 1 {
            return Some(number);
        }
        let (rest, inner) = self.factored(number);
        match factor.checked_mul(inner).filter(|&factor| factor != i128::MIN)? {
            1 => Some(rest),
            factor => {
                let factor = self.integer(factor);
                self.arithmetic(Binary::Multiply, rest, factor, i128::checked_mul)
            }
        }
    }

    /// The same two without the constant factor that they share: `x * 6` and `4` give `x * 3` and `2`.
    pub(super) fn cancelled(&mut self, left: NodeId, right: NodeId) -> (NodeId, NodeId) {
        let ((left_rest, left_factor), (right_rest, right_factor)) = (self.factored(left), self.factored(right));
        let shared = common_divisor(left_factor, right_factor);
        if shared <= 1 {
            return (left, right);
        }
        let cancelled = self.times(left_rest, left_factor / shared).zip(self.times(right_rest, right_factor / shared));
        cancelled.expect("smaller products fit")
    }

    /// A node as something times a constant.
    pub(super) fn factored(&self, number: NodeId) -> (NodeId, i128) {
        match self[number].operation {
            Operation::Integer(factor) => (ONE, factor),
            Operation::Binary(Binary::Multiply, rest, factor) => {
                self.constant(factor).map_or((number, 1), |factor| (rest, factor))
            }
            _ => (number, 1),
        }
    }

    /// The divisor must be at least 1.
    pub(in crate::plan) fn divide(&mut self, rounding: Rounding, dividend: NodeId, divisor: NodeId) -> NodeId {
        let (dividend, divisor) = self.cancelled(dividend, divisor);
        if divisor == ONE {
            return dividend;
        }
        let is_cut = rounding == Rounding::Floor && self[dividend].range.least >= 0;
        let rounding = if is_cut { Rounding::Trunc } else { rounding };
        // Cutting twice is cutting once, by the product of the divisors. Nor does a cut cross the half of an even one.
        if let Operation::Binary(Binary::Divide(Rounding::Trunc), inner, first) = self[dividend].operation
            && let Some(second) = self.constant(divisor)
            && (rounding == Rounding::Trunc || (rounding == Rounding::Round && second % 2 == 0))
            && let Some(both) = self.multiply(first, divisor)
        {
            return self.divide(rounding, inner, both);
        }
        if let Some(biased) = self.biased(rounding, dividend, divisor) {
            return self.divide(Rounding::Trunc, biased, divisor);
        }
        let divide = |dividend, divisor| Some(rounding.divide_wide(dividend, divisor));
        self.arithmetic(Binary::Divide(rounding), dividend, divisor, divide).expect("a quotient is no larger")
    }

    /// What to cut, in place of rounding a dividend that is not negative by a constant: `x + 5` for the nearest ten.
    fn biased(&mut self, rounding: Rounding, dividend: NodeId, divisor: NodeId) -> Option<NodeId> {
        let divisor = self.constant(divisor).filter(|_| self[dividend].range.least >= 0)?;
        let bias = self.integer(match rounding {
            Rounding::Trunc | Rounding::Floor => return None,
            Rounding::Ceil => divisor - 1,
            Rounding::Round => divisor / 2,
            Rounding::RoundHalfDown => (divisor - 1) / 2,
        });
        self.add(dividend, bias)
    }

    pub(in crate::plan) fn min(&mut self, left: NodeId, right: NodeId) -> NodeId {
        match self.ordered_by_range(left, right) {
            Some((lesser, _)) => lesser,
            None => self.extreme(Binary::Min, left, right, i128::min),
        }
    }

    pub(in crate::plan) fn max(&mut self, left: NodeId, right: NodeId) -> NodeId {
        match self.ordered_by_range(left, right) {
            Some((_, greater)) => greater,
            None => self.extreme(Binary::Max, left, right, i128::max),
        }
    }

    pub(in crate::plan) fn clamp(&mut self, number: NodeId, range: Range) -> NodeId {
        if self[number].range.hull(range) == range {
            return number;
        }
        let (least, greatest) = (self.integer(range.least), self.integer(range.greatest));
        let raised = self.max(number, least);
        self.min(raised, greatest)
    }

    pub(in crate::plan) fn less(&mut self, left: NodeId, right: NodeId) -> NodeId {
        let (left_range, right_range) = (self[left].range, self[right].range);
        if left_range.greatest < right_range.least {
            TRUE
        } else if left == right || left_range.least >= right_range.greatest {
            FALSE
        } else {
            self.test(Operation::Binary(Binary::Less, left, right))
        }
    }

    pub(in crate::plan) fn equal(&mut self, left: NodeId, right: NodeId) -> NodeId {
        let (left, right) = self.in_order(left, right);
        let (left_range, right_range) = (self[left].range, self[right].range);
        if left == right {
            TRUE
        } else if left_range.greatest < right_range.least || right_range.greatest < left_range.least {
            FALSE
        } else {
            self.test(Operation::Binary(Binary::Equal, left, right))
        }
    }

    /// `And`, `Or` or `AndNot`.
    pub(in crate::plan) fn bitwise(&mut self, operation: Binary, left: NodeId, right: NodeId) -> NodeId {
        let (left, right) = if operation == Binary::AndNot { (left, right) } else { self.in_order(left, right) };
        let (left_range, right_range) = (self[left].range, self[right].range);
        let range = match (operation, left_range.only().zip(right_range.only())) {
            (Binary::And, Some((left, right))) => Range::just(left & right),
            (Binary::Or, Some((left, right))) => Range::just(left | right),
            (_, Some((left, right))) => Range::just(left & !right),
            (Binary::Or | Binary::AndNot, _) if right == ZERO => return left,
            (Binary::And, _) if right_range.least >= 0 => Range::new(0, right_range.greatest),
            (Binary::And | Binary::AndNot, _) if left_range.least >= 0 => Range::new(0, left_range.greatest),
            _ => left_range.joined(right_range),
        };
        self.ranged(Operation::Binary(operation, left, right), range)
    }

    pub(in crate::plan) fn count_bits(&mut self, word: NodeId) -> NodeId {
        let ones = |word: i128| i128::from((word & i128::from(u64::MAX)).count_ones());
        let most = ones(self[word].range.joined(Range::just(0)).greatest) + i128::from(self[word].range.least < 0);
        let range = self.constant(word).map_or(Range::new(0, most), |word| Range::just(ones(word)));
        self.ranged(Operation::Unary(Unary::CountBits, word), range)
    }

    /// This word of the set that holds just `position`.
    pub(in crate::plan) fn bit(&mut self, position: NodeId, word: usize) -> NodeId {
        let start = word as i128 * 64;
        let Range { least, greatest } = self[position].range;
        let range = match greatest - start {
            last if last < 0 || least >= start + 64 => Range::just(0),
            last if least == greatest => Range::just((1_i64 << last).into()),
            last if last < 63 => Range::new(0, 1 << last),
            _ => Range::WORD,
        };
        self.ranged(Operation::Unary(Unary::Bit(word), position), range)
    }

    pub(in crate::plan) fn look_up(&mut self, array: ArrayId, position: NodeId) -> NodeId {
        let cell = self.constant(position).and_then(|position| self.plan[array].get(usize::try_from(position).ok()?));
        let range = cell.map_or(self.array_ranges[array.0], |&cell| Range::just(cell.into()));
        self.ranged(Operation::Lookup(array, position), range)
    }

    /// How many of the rising `starts` the number has reached.
    pub(in crate::plan) fn band(&mut self, starts: ArrayId, number: NodeId) -> NodeId {
        let reached = |number| self.plan[starts].partition_point(|&start| i128::from(start) <= number) as i128;
        let range = Range::new(reached(self[number].range.least), reached(self[number].range.greatest));
        self.ranged(Operation::Band(starts, number), range)
    }

    fn arithmetic(
        &mut self,
        operation: Binary,
        left: NodeId,
        right: NodeId,
        apply: impl Fn(i128, i128) -> Option<i128>,
    ) -> Option<NodeId> {
        let range = self[left].range.combine(self[right].range, apply)?;
        Some(self.ranged(Operation::Binary(operation, left, right), range))
    }

    fn extreme(&mut self, operation: Binary, left: NodeId, right: NodeId, pick: fn(i128, i128) -> i128) -> NodeId {
        let (left, right) = self.in_order(left, right);
        self.arithmetic(operation, left, right, |left, right| Some(pick(left, right))).expect("it is one of the two")
    }

    /// The lesser and the greater, if their ranges settle that.
    fn ordered_by_range(&self, left: NodeId, right: NodeId) -> Option<(NodeId, NodeId)> {
        let is_below =
            |&(low, high): &(NodeId, NodeId)| low == high || self[low].range.greatest <= self[high].range.least;
        [(left, right), (right, left)].into_iter().find(is_below)
    }

    /// One order for the operands of an operation that does not mind: a constant comes last.
    fn in_order(&self, left: NodeId, right: NodeId) -> (NodeId, NodeId) {
        let key = |node| (self.constant(node).is_some(), node);
        if key(left) <= key(right) { (left, right) } else { (right, left) }
    }
}

/// The greatest, which is never negative. `num-integer` has one, but would lengthen every user's first build.
pub(in crate::plan) fn common_divisor(mut left: i128, mut right: i128) -> i128 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left.abs()
}
