//! The values of a plan.

use std::sync::Arc;

use super::range::Range;
use crate::model::{FactId, Ratio, Rounding, define_ids};

define_ids! {
    /// A node's operands come before it.
    NodeId,
    /// A function comes after those that it calls.
    FunctionId,
    ArrayId,
    ParameterId,
    TallyId,
    LoopId,
}

/// A value that is worked out without side effects, and that cannot fail: the ranges rule out overflow.
#[derive(Clone, Debug)]
pub struct Node {
    pub operation: Operation,
    pub width: Width,
    /// Holds wherever the node is worked out, whatever the tests around it. A `Fraction` lies between its ends.
    pub range: Range,
}

/// How a value is held. An operation on integers is done in the greatest width of its operands and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Width {
    /// 0 or 1. Only `Not`, `All`, tests and `Select` take one as an operand.
    Flag,
    I32,
    I64,
    I128,
    /// A `Ratio`. The operands of an operation are either all fractions or all integers, unless it says otherwise.
    Fraction,
    /// Several values, which `Part` picks from.
    Several,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// An integer. Constants, parameters and variables are at hand everywhere, so no step works them out.
    Integer(i128),
    Flag(bool),
    Fraction(Ratio),
    /// One word of the query's arguments.
    Parameter(ParameterId),
    /// One of the values that a loop gives its body.
    Variable(LoopId, usize),

    /// The words of a fact, as [`word_count`](super::word_count) describes them. `actor` is a position among the
    /// query's. `key` has the positions of the fact's arguments as its digits, the last changing fastest.
    Read {
        actor: usize,
        fact: FactId,
        key: Option<NodeId>,
    },
    /// The results of a function.
    Call(FunctionId),
    /// The slots of a tally once its steps have run. Only a [`Step::Tally`](super::Step::Tally) works it out.
    Tally(TallyId),
    /// One value of a `Read`, a `Call` or a `Tally`.
    Part(NodeId, usize),

    Not(NodeId),
    /// Two or more flags.
    All(Vec<NodeId>),
    /// Whether a position, from 0, is one of those whose bit is set. The words cover its whole range.
    Among {
        position: NodeId,
        mask: Arc<[u64]>,
    },
    /// Whether, of the bits of `mask` in a word, just those of `wanted` are set.
    Bits {
        word: NodeId,
        mask: u64,
        wanted: u64,
    },
    /// The bits of `mask` in a word, moved down next to each other. Multiplying them by `multiplier` puts them so
    /// at the top of a word. Only a [`Step::Sieve`](super::Step::Sieve) needs it.
    Gather {
        word: NodeId,
        mask: u64,
        multiplier: u64,
    },
    /// `then` if the flag is set. A [`Step::Branch`](super::Step::Branch) works out only the side that is chosen.
    Select {
        test: NodeId,
        then: NodeId,
        otherwise: NodeId,
    },

    Unary(Unary, NodeId),
    Binary(Binary, NodeId, NodeId),
    /// The cell at a position, which is within the array.
    Lookup(ArrayId, NodeId),
    /// How many of an array's rising cells are at most the number.
    Band(ArrayId, NodeId),
    /// The runtime's `multiply`, of an integer by a fraction.
    Scale {
        amount: NodeId,
        factor: NodeId,
        rounding: Rounding,
        unit: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// How many of a word's 64 bits are set.
    CountBits,
    /// This word of the set that holds just the position. It is 0 if the position is in another word.
    Bit(usize),
    /// Of a fraction, giving a fraction.
    Sqrt,
    /// Of a fraction, giving an integer.
    Round(Rounding),
    /// `Ratio::millionths`, of a fraction, giving an integer.
    Millionths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    // Of two integers, or of two fractions.
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    /// These two give a flag.
    Equal,
    Less,

    // Of two integers.
    /// The divisor is at least 1, and the dividend is not the least number of its width.
    Divide(Rounding),
    And,
    Or,
    /// The bits of the first that the second lacks.
    AndNot,
    /// The fraction, by `Ratio::new`.
    Over,
    /// The fraction as it is, by `Ratio::in_lowest_terms`. The divisor is at least 1. Unless that is just 1,
    /// the result is only ever the factor of a `Scale`, for which it need not be reduced.
    OverUnreduced,

    // Of two fractions.
    Quotient,
    Modulo,
    Pow,
}

impl Binary {
    /// A flag is 0 or 1. The operation must not give a fraction.
    #[inline]
    pub(crate) fn of_integers(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equal => (left == right).into(),
            Self::Less => (left < right).into(),
            Self::Divide(rounding) => rounding.divide_wide(left, right),
            Self::And => left & right,
            Self::Or => left | right,
            Self::AndNot => left & !right,
            Self::Over | Self::OverUnreduced | Self::Quotient | Self::Modulo | Self::Pow => {
                unreachable!("its result is a fraction")
            }
        }
    }
}

impl Width {
    /// The narrowest for integers of this range.
    #[must_use]
    pub fn holding(range: Range) -> Self {
        if range.least >= i32::MIN.into() && range.greatest <= i32::MAX.into() {
            Self::I32
        } else if range.least >= i64::MIN.into() && range.greatest <= i64::MAX.into() {
            Self::I64
        } else {
            Self::I128
        }
    }
}

impl Operation {
    /// Whether it is at hand everywhere, so that no step works it out.
    #[must_use]
    pub fn is_at_hand(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Flag(_) | Self::Fraction(_) | Self::Parameter(_) | Self::Variable(..))
    }

    /// Calls `visit` with each operand. What a tally's steps and a function's body read is not among them.
    pub fn each_operand(&self, mut visit: impl FnMut(NodeId)) {
        match *self {
            Self::Integer(_)
            | Self::Flag(_)
            | Self::Fraction(_)
            | Self::Parameter(_)
            | Self::Variable(..)
            | Self::Call(_)
            | Self::Tally(_)
            | Self::Read { key: None, .. } => {}
            Self::Read { key: Some(only), .. }
            | Self::Part(only, _)
            | Self::Not(only)
            | Self::Among { position: only, .. }
            | Self::Bits { word: only, .. }
            | Self::Gather { word: only, .. }
            | Self::Unary(_, only)
            | Self::Lookup(_, only)
            | Self::Band(_, only) => visit(only),
            Self::All(ref parts) => parts.iter().copied().for_each(visit),
            Self::Select { test, then, otherwise } => [test, then, otherwise].into_iter().for_each(visit),
            Self::Binary(_, left, right) | Self::Scale { amount: left, factor: right, .. } => {
                [left, right].into_iter().for_each(visit);
            }
        }
    }
}
