//! The order of work within a function.
//!
//! A **tally** is a few running numbers, its **slots**, which rules **feed**. For "+2 with a Temple, +50% under
//! Monarchy", one slot sums the additions and another the percentages.

use super::node::{LoopId, NodeId, Width};
use crate::model::{ModifierId, Rounding};
use crate::source::Span;

/// A node can be used after the step that works it out, in the same list of steps or in one within it.
#[derive(Clone, Debug)]
pub enum Step {
    /// Works out a node from its operands.
    Compute(NodeId),
    /// Works out a `Select`, after running only the steps of the side that its test chooses.
    Branch {
        node: NodeId,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// Works out a `Tally`. All its slots have one width, which holds them at every step.
    Tally {
        node: NodeId,
        width: Width,
        initial: Vec<NodeId>,
        body: Vec<Step>,
    },

    // The rest are only found in a tally's body.
    /// Changes a slot of the innermost tally.
    Feed(Feed),
    /// Adds what several rules come to, to slot 0 of the innermost tally. Only a plan that traces has this.
    Sieve {
        sum: NodeId,
        /// A bit for each of the rules that holds.
        passing: NodeId,
        /// From the lowest bit up, a rule's position among its effect's, and where it is written.
        rules: Vec<(usize, Span)>,
    },
    Guard {
        test: NodeId,
        body: Vec<Step>,
    },
    /// Runs the arm for a position, if there is one. They are in rising order.
    Match {
        position: NodeId,
        arms: Vec<(usize, Vec<Step>)>,
    },
    /// Steps that use no node from outside but those at hand, and no loop's variables, so that they can be a function
    /// of their own. They may work out again what was worked out before.
    Outlined(Vec<Step>),
    /// Runs the body for each bit of these words, from the lowest up. The loop's variable 0 is the bit's position.
    EachMember {
        id: LoopId,
        words: Vec<NodeId>,
        body: Vec<Step>,
    },
    /// For each of an actor's instances, runs its modifier's arm, if there is one. That arm's variable 0 is the
    /// stacks, and the words of the modifier's arguments follow.
    EachInstance {
        actor: usize,
        arms: Vec<(ModifierId, LoopId, Vec<Step>)>,
    },
    /// Runs the body for each value that `offers` offer, in the order of the runtime's `Sorter`, which may run
    /// `offers` several times. The loop's variables are the major key, the value, the minor key and the rank.
    /// The values are held as `I64` or as `Fraction`.
    Sorted {
        id: LoopId,
        width: Width,
        offers: Vec<Step>,
        body: Vec<Step>,
    },
    /// Offers a value to an enclosing `Sorted`, if the test passes. The keys are within `i32`.
    Offer {
        to: LoopId,
        test: NodeId,
        major: NodeId,
        value: NodeId,
        minor: NodeId,
    },
}

/// Changes a slot by a value, if the test passes.
#[derive(Clone, Debug)]
pub struct Feed {
    pub test: NodeId,
    pub slot: usize,
    pub how: How,
    pub value: NodeId,
    /// Only in a plan that is asked to trace.
    pub trace: Option<Trace>,
    /// The rule that it comes from, or the first of several.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum How {
    Add,
    /// Keeps the greater.
    Raise,
    /// Keeps the smaller.
    Lower,
    /// Sets the value's bits.
    Join,
    /// Of fractions.
    Multiply,
    /// The runtime's `multiply`, of an `I128` slot by a fraction.
    Scale {
        rounding: Rounding,
        unit: i64,
    },
}

/// What a feed tells an explanation, beside whether its test passes.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    /// The rule's position among its effect's. It may be [`Self::NO_RULE`].
    pub rule: NodeId,
    /// For a scaled rule, its position among those that are scaled, and its value in thousandths.
    pub scaled: Option<(usize, NodeId)>,
}

impl Trace {
    /// A position past that of any rule.
    pub const NO_RULE: i64 = u16::MAX as i64;
}

/// The lists of steps within a step, borrowed in either way.
macro_rules! bodies {
    ($step:expr) => {
        match $step {
            Step::Compute(_) | Step::Feed(_) | Step::Sieve { .. } | Step::Offer { .. } => Vec::new(),
            Step::Tally { body, .. }
            | Step::Guard { body, .. }
            | Step::Outlined(body)
            | Step::EachMember { body, .. } => {
                vec![body]
            }
            Step::Branch { then, otherwise, .. } => vec![then, otherwise],
            Step::Sorted { offers, body, .. } => vec![offers, body],
            Step::Match { arms, .. } => arms.into_iter().map(|(_, body)| body).collect(),
            Step::EachInstance { arms, .. } => arms.into_iter().map(|(_, _, body)| body).collect(),
        }
    };
}

impl Step {
    /// The lists of steps within this one, in order.
    #[must_use]
    pub fn bodies(&self) -> Vec<&[Self]> {
        let bodies: Vec<&Vec<Self>> = bodies!(self);
        bodies.into_iter().map(Vec::as_slice).collect()
    }

    pub fn bodies_mut(&mut self) -> Vec<&mut Vec<Self>> {
        bodies!(self)
    }

    /// Calls `visit` with each node that the step itself uses. The operands of one that it works out are not among them.
    pub fn each_operand(&self, mut visit: impl FnMut(NodeId)) {
        match *self {
            Self::Compute(_)
            | Self::Branch { .. }
            | Self::Outlined(_)
            | Self::EachInstance { .. }
            | Self::Sorted { .. } => {}
            Self::Tally { initial: ref nodes, .. } | Self::EachMember { words: ref nodes, .. } => {
                nodes.iter().copied().for_each(visit);
            }
            Self::Guard { test: only, .. } | Self::Match { position: only, .. } => visit(only),
            Self::Sieve { sum, passing, .. } => [sum, passing].into_iter().for_each(visit),
            Self::Offer { test, major, value, minor, .. } => [test, major, value, minor].into_iter().for_each(visit),
            Self::Feed(Feed { test, value, trace, .. }) => {
                visit(test);
                visit(value);
                if let Some(Trace { rule, scaled }) = trace {
                    visit(rule);
                    if let Some((_, value)) = scaled {
                        visit(value);
                    }
                }
            }
        }
    }
}
