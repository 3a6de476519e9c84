//! Examples that must hold.

use effects_runtime::support::values::Value;

use super::expr::Expr;
use super::ids::{FactId, ModifierId, ValueId, VariableId};
use super::modifier::Time;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub span: Span,
    pub parameters: Vec<VariableId>,
    /// The spreadsheet of its arguments, as the test names it.
    pub sheet: Option<String>,
    /// Without parameters there is one. There are none if the test's spreadsheet was not read.
    pub runs: Vec<Run>,
    /// The actors beside `self`.
    pub actors: Vec<VariableId>,
    /// The variables that stand for the total of a pulse so far.
    pub pulsed: Vec<(VariableId, ValueId)>,
    pub steps: Vec<(TestStep, Span)>,
}

/// One pass over a test's steps.
#[derive(Clone, Debug)]
pub struct Run {
    pub arguments: Vec<Value>,
    /// The spreadsheet's row, or else the test's name.
    pub span: Span,
    /// The row's number, as a spreadsheet shows it.
    pub row: Option<usize>,
}

impl Test {
    /// Where a step's actor is among all: `self` is 0, and the others follow.
    #[must_use]
    pub fn position_of(&self, actor: Option<VariableId>) -> usize {
        self.actors.iter().position(|&known| Some(known) == actor).map_or(0, |position| position + 1)
    }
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
