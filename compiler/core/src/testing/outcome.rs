//! What came of one run.

use std::sync::Arc;

use super::scene::Scene;
use crate::model::{Expr, Value};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// One for each `expect`, in order. One that fails does not end the run.
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub span: Span,
    pub passed: bool,
    /// See [`sides`](super::sides()).
    pub sides: Vec<Side>,
    /// The actors as they were at this step, for explaining a side.
    pub scene: Arc<Scene>,
}

#[derive(Clone, Debug)]
pub struct Side {
    pub expr: Expr,
    pub value: Value,
}

impl Outcome {
    #[must_use]
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Expectation> {
        self.expectations.iter().filter(|expectation| !expectation.passed)
    }
}
