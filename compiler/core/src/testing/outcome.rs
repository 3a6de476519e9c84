//! What came of one run.

use std::sync::Arc;

use super::scene::Scene;
use super::sides::written;
use crate::explaining::{Explainer, Tree};
use crate::model::{Expr, Model, Test, Value};
use crate::source::{Sources, Span};
use crate::text::on_one_line;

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

/// A side in words: `Strength` is `40`.
#[derive(Clone, Debug)]
pub struct ToldSide<'a> {
    pub expr: &'a Expr,
    pub text: String,
    pub value: String,
}

impl Expectation {
    /// The sides whose text does not say their value.
    pub fn told_sides(&self, model: &Model, test: &Test, sources: &Sources) -> impl Iterator<Item = ToldSide<'_>> {
        let told = self.sides.iter().map(move |Side { expr, value }| {
            let text = expr.span().map(|span| on_one_line(sources.text(span))).unwrap_or_default();
            ToldSide { expr, text, value: written(model, test, value, expr.ty()) }
        });
        told.filter(|side| side.text != side.value)
    }

    /// How one of its sides came to its value.
    #[must_use]
    pub fn explain(&self, side: &ToldSide<'_>, explainer: &Explainer<'_>) -> Tree {
        explainer.expression(&*self.scene, side.expr, &side.text, self.scene.bindings())
    }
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
