//! The six steps, on lines that are ranked and in order.

use core::cmp::Reverse;

use super::line::{Contest, Line, Operand};
use crate::exact::{Ratio, Rounding, multiply};
use crate::{Op, Status};

/// In millionths.
const HUNDRED_PERCENT: i128 = 100_000_000;

/// How an effect's `Add` rules combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// All count.
    Sum,
    /// The largest counts.
    Max,
    /// The smallest counts.
    Min,
}

/// What an effect says about its steps.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// How `Add` rules combine.
    pub stacking: Stacking,
    /// How the amount is rounded.
    pub rounding: Rounding,
    /// What it is rounded to, in millionths.
    pub unit: i64,
    /// Whether it is also rounded after each multiplication, in place of being cut.
    pub rounds_each: bool,
    /// The least and the greatest amount, in millionths.
    pub limits: (i64, i64),
}

/// Lines in the order in which they apply, with the winning override first among the overrides.
pub(crate) trait Lines {
    /// Those of one operation, each with a number that rises in that order.
    fn of(&self, op: Op) -> impl Iterator<Item = (usize, Line)>;
}

/// A running total that takes the base, and then the lines in order.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    steps: Steps,
    winning_override: Option<usize>,
    /// The only `Add` that counts, under `Max` or `Min` stacking.
    winning_add: Option<usize>,
    added: i128,
    percent: i128,
    total: i128,
}

impl Ledger {
    pub(crate) fn new(steps: Steps, lines: &(impl Lines + ?Sized)) -> Self {
        let adds = lines.of(Op::Add).filter(|(index, line)| !loses_in_group(lines, *index, line));
        let winning_add = match steps.stacking {
            Stacking::Sum => None,
            Stacking::Max => adds.min_by_key(|(_, line)| Reverse(line.operand)),
            Stacking::Min => adds.min_by_key(|(_, line)| line.operand),
        };
        Self {
            steps,
            winning_override: lines.of(Op::Override).next().map(|(index, _)| index),
            winning_add: winning_add.map(|(index, _)| index),
            added: 0,
            percent: 0,
            total: 0,
        }
    }

    pub(crate) fn enter_base(&mut self, base: Operand) -> Status {
        if self.winning_override.is_some() {
            return Status::Overridden;
        }
        self.apply(Op::Base, base);
        Status::Applied
    }

    pub(crate) fn enter(&mut self, lines: &(impl Lines + ?Sized), index: usize, line: &Line) -> Status {
        let is_bound = matches!(line.op, Op::AtLeast | Op::AtMost);
        if !is_bound && self.winning_override.is_some_and(|winner| winner != index) {
            return Status::Overridden;
        }
        let loses_the_stack = line.op == Op::Add && self.winning_add.is_some_and(|winner| winner != index);
        if loses_the_stack || loses_in_group(lines, index, line) {
            return Status::Outranked;
        }
        self.apply(line.op, line.operand);
        Status::Applied
    }

    fn apply(&mut self, op: Op, operand: Operand) {
        let Steps { rounding, unit, rounds_each, .. } = self.steps;
        self.total = match (op, operand) {
            (Op::Base | Op::Add, Operand::Millionths(value)) => {
                self.added = self.added.saturating_add(value);
                self.added
            }
            (Op::Percent, Operand::Millionths(value)) => {
                self.percent = self.percent.saturating_add(value);
                let factor = Ratio::new(self.percent.saturating_add(HUNDRED_PERCENT), HUNDRED_PERCENT);
                multiply(self.added, factor, Rounding::Trunc, 1)
            }
            (_, Operand::Factor(factor)) if rounds_each => multiply(self.total, factor, rounding, unit),
            (_, Operand::Factor(factor)) => multiply(self.total, factor, Rounding::Trunc, 1),
            (Op::Override, Operand::Millionths(value)) => value,
            (Op::AtLeast, Operand::Millionths(value)) => self.total.max(value),
            (Op::AtMost, Operand::Millionths(value)) => self.total.min(value),
            (Op::Multiply | Op::Limit | Op::Remove, Operand::Millionths(_)) => self.total,
        };
    }

    /// The total so far, in millionths.
    pub(crate) fn total(&self) -> i128 {
        self.total
    }

    /// The total so far, rounded to the unit.
    pub(crate) fn rounded(&self) -> i128 {
        multiply(self.total, Ratio::ONE, self.steps.rounding, self.steps.unit)
    }

    /// The total so far, rounded and then clamped.
    pub(crate) fn amount(&self) -> i128 {
        self.rounded().max(self.steps.limits.0.into()).min(self.steps.limits.1.into())
    }
}

/// Whether a rival in a `best` group is stronger, or is as strong and comes first.
///
/// A scan for each grouped line needs no allocation. The compiler limits how many rules of an effect have a group.
fn loses_in_group(lines: &(impl Lines + ?Sized), index: usize, line: &Line) -> bool {
    let field @ Some((_, Contest::Best(_), _)) = line.field() else { return false };
    lines.of(line.op).any(|(rival_index, rival)| {
        rival.field() == field && rival.rank_against(line).then(rival_index.cmp(&index)).is_lt()
    })
}
