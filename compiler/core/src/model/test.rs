//! Examples that must hold.

use super::expr::Expr;
use super::ids::{FactId, ModifierId, ValueId, VariableId};
use super::modifier::Time;
use super::value::Value;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub span: Span,
    pub parameters: Vec<VariableId>,
    /// The arguments of each run, and where they are written. Without parameters there is one run.
    /// There are none if the test's spreadsheet was not read.
    pub runs: Vec<(Vec<Value>, Span)>,
    /// The actors beside `self`.
    pub actors: Vec<VariableId>,
    /// The variables that stand for the total of a pulse so far.
    pub pulsed: Vec<(VariableId, ValueId)>,
    pub steps: Vec<(TestStep, Span)>,
}

/// An `actor` is one of the test's, or `None` for `self`.
#[derive(Clone, Debug)]
pub enum TestStep {
    Given { actor: Option<VariableId>, fact: FactId, keys: Vec<Expr>, value: Expr },
    Apply { actor: Option<VariableId>, modifier: ModifierId, arguments: Vec<Expr>, source: Option<Expr> },
    Remove { actor: Option<VariableId>, modifier: ModifierId, source: Option<Expr> },
    RemoveTagged(Expr),
    Wait(Time),
    Expect(Expr),
}
