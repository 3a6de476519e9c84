//! What was worked out, and from what. Something that is read twice is there once, so fan-out costs nothing.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::actors::Applied;
use crate::book::{At, Attribute, Line};
use crate::explain::Role;
use crate::values::{Type, Value, ValueId};
use crate::{Fixed, Op, Status};

#[derive(Default)]
pub(super) struct Trace {
    pub(super) found: Vec<Found>,
    /// Those of each actor that was asked for them.
    pub(super) instances: BTreeMap<usize, Vec<Applied>>,
}

impl Trace {
    /// Gives its position.
    pub(super) fn add(&mut self, what: What, actor: usize, value: Value, inputs: Vec<Input>) -> usize {
        self.found.push(Found { what, actor, value, inputs });
        self.found.len() - 1
    }
}

/// One value that was worked out.
pub(super) struct Found {
    pub(super) what: What,
    pub(super) actor: usize,
    pub(super) value: Value,
    pub(super) inputs: Vec<Input>,
}

pub(super) enum What {
    Item { item: usize, arguments: Vec<Value> },
    Attribute { attribute: At<Attribute>, of: ValueId },
    Step(Step),
    Condition,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) role: Role,
    /// That of its effect.
    pub(super) ty: Type,
    pub(super) op: Op,
    pub(super) status: Status,
    pub(super) moved: Option<Fixed>,
    pub(super) rank: Option<usize>,
    pub(super) line: Option<At<Line>>,
    /// A position among the actor's instances.
    pub(super) instance: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Input {
    /// A position in the trace.
    pub(super) found: usize,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Value,
    /// It is shown as another's argument, as the fact `Held` is in "Power (Axe)".
    Argument,
    /// It is a line's condition, or was multiplied by 0.
    Aside,
}

impl Input {
    pub(super) const fn value(found: usize) -> Self {
        Self { found, purpose: Purpose::Value }
    }
}
