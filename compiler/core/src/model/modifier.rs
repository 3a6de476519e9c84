//! Rules that a game puts on an actor and takes off.

use effects_runtime::support::Again;

use super::expr::Expr;
use super::ids::{ClockId, ValueId, VariableId};
use super::name::Name;

/// Its expressions read its parameters, and no facts. Its lines are among the model's rules.
#[derive(Clone, Debug)]
pub struct Modifier {
    pub name: Name,
    pub parameters: Vec<VariableId>,
    /// An instance's number of stacks, which its lines and pulses may read.
    pub stacks: VariableId,
    /// It ends with whichever comes first.
    pub lasts: Vec<Time>,
    /// The most stacks: 1 if it does not stack, and `i32::MAX` if it has no most.
    pub most_stacks: Expr,
    /// The stacks that an application brings.
    pub adds: Expr,
    /// How often it loses a stack.
    pub decay: Option<Time>,
    pub again: Again,
    /// Whether "again" means from the same source.
    pub is_per_source: bool,
    pub pulses: Vec<Pulse>,
    /// Values of the model's kind of tags.
    pub tags: Vec<ValueId>,
}

/// So much of a clock.
#[derive(Clone, Debug)]
pub struct Time {
    pub amount: Expr,
    pub clock: ClockId,
}

/// Something that is handed to the game at regular times.
#[derive(Clone, Debug)]
pub struct Pulse {
    pub period: Time,
    /// A value of the model's kind of pulses.
    pub event: ValueId,
    pub amount: Expr,
}
