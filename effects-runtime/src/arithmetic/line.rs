//! What one rule brings to an amount.

use core::cmp::Ordering;

use crate::Op;
use crate::exact::{Ratio, Rounding, multiply};

/// The greatest size, in millionths, of a base and of any value but a multiplier. No sum of them overflows.
pub const TERM_LIMIT: i128 = 1 << 109;
/// The same for a rule of a modifier, which counts once for each instance.
pub const INSTANCE_TERM_LIMIT: i128 = 1 << 84;

/// A rule that holds, or one instance's share of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// What it does.
    pub op: Op,
    /// What it does that with.
    pub operand: Operand,
    /// Lines of one group and one operation compete.
    pub group: Option<Contest>,
    /// Orders multipliers, overrides, and the equals of a group.
    pub priority: i32,
    /// [`TERM_LIMIT`] or [`INSTANCE_TERM_LIMIT`].
    pub limit: i128,
}

/// A line's value. Only those of one operation are ever compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operand {
    /// Any value but a multiplier, cut to six decimals.
    Millionths(i128),
    /// A multiplier, which is exact.
    Factor(Ratio),
}

/// A group, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contest {
    /// Only the greatest bonus and the worst penalty count.
    Best(u32),
    /// The nth strongest bonus, and the nth strongest penalty, are scaled by a table's entry for n.
    Ranked(u32),
}

impl Line {
    /// A line in no group, of priority 0.
    #[must_use]
    pub fn new(op: Op, value: Ratio, limit: i128) -> Self {
        let operand = match op {
            Op::Multiply => Operand::Factor(value),
            _ => Operand::Millionths(value.millionths().clamp(-limit, limit)),
        };
        Self { op, operand, group: None, priority: 0, limit }
    }

    /// What its rivals have in common: the operation, the group, and whether they are bonuses.
    ///
    /// A value of 0 and a multiplier of 1 are neither bonus nor penalty, so they have no rivals.
    pub(super) fn field(&self) -> Option<(Op, Contest, bool)> {
        let group = self.group?;
        let side = match self.operand {
            Operand::Millionths(value) => value.cmp(&0),
            Operand::Factor(factor) => factor.cmp(&Ratio::ONE),
        };
        side.is_ne().then_some((self.op, group, side.is_gt()))
    }

    /// Orders rivals: the strongest first, and then the higher priority.
    pub(super) fn rank_against(&self, rival: &Self) -> Ordering {
        let by_size = self.operand.cmp(&rival.operand);
        let is_bonus = matches!(self.field(), Some((_, _, true)));
        (if is_bonus { by_size.reverse() } else { by_size }).then(rival.priority.cmp(&self.priority))
    }

    /// Scales a value, or a multiplier's distance from 1.
    pub(super) fn scale(&mut self, share: Ratio) {
        self.operand = match self.operand {
            Operand::Millionths(value) => {
                Operand::Millionths(multiply(value, share, Rounding::Trunc, 1).clamp(-self.limit, self.limit))
            }
            Operand::Factor(factor) => Operand::Factor(Ratio::ONE + (factor - Ratio::ONE) * share),
        };
    }
}

impl Operand {
    /// The number that it stands for.
    #[must_use]
    pub fn value(self) -> Ratio {
        match self {
            Self::Millionths(value) => Ratio::from_millionths(value),
            Self::Factor(factor) => factor,
        }
    }
}
