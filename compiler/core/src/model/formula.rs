//! Facts, named formulas, and the variables that expressions read.

use effects_runtime::support::values::{Domain, Sort, Type, Value};

use super::expr::Expr;
use super::ids::{KindId, VariableId};
use super::name::Name;
use crate::source::Span;

/// A parameter, a fold's variable, a modifier's `stacks`, or a test's actor.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub span: Option<Span>,
}

/// One thing that a game can say about an actor. It becomes a method of `Facts`.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: Name,
    /// Each is one value of a kind.
    pub parameters: Vec<VariableId>,
    pub ty: Type,
    /// What it is if the game does not say.
    pub default: Option<Value>,
    /// Whether it is the same for all actors, and so is read from the one that the game asked about.
    pub is_world: bool,
}

/// A named expression: a `let`, or a condition that others share so that a chain does not grow exponentially.
#[derive(Clone, Debug)]
pub struct Formula {
    pub name: Name,
    pub parameters: Vec<VariableId>,
    /// What readers may count on. The body's value is never converted to it.
    pub ty: Type,
    pub body: Expr,
}

/// The six types that a fact of a section file can have. Each may be absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    One(KindId),
    Set(KindId),
    /// A `u32` for each value.
    Counts(KindId),
    /// An `i32` for each value.
    Numbers(KindId),
    /// An `i32`.
    Number,
    Flag,
}

impl Shape {
    #[must_use]
    pub fn kind(self) -> Option<KindId> {
        match self {
            Self::One(kind) | Self::Set(kind) | Self::Counts(kind) | Self::Numbers(kind) => Some(kind),
            Self::Number | Self::Flag => None,
        }
    }

    /// The kind of its parameter if it has one, and its type.
    #[must_use]
    pub fn signature(self) -> (Option<KindId>, Type) {
        let (key, sort) = match self {
            Self::One(kind) => (None, Sort::One(kind)),
            Self::Set(kind) => (None, Sort::Set(kind)),
            Self::Counts(kind) => (Some(kind), Sort::Number(Domain::U32)),
            Self::Numbers(kind) => (Some(kind), Sort::Number(Domain::I32)),
            Self::Number => (None, Sort::Number(Domain::I32)),
            Self::Flag => (None, Sort::Flag),
        };
        (key, Type::of(sort).optional())
    }
}
