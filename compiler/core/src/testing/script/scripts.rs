//! The tests of a model, as steps over words.

use std::fmt::Write;

use effects_runtime::support::testing::Step;

use crate::interpreter::push_words;
use crate::model::{AttributeId, EffectId, KindId, Model, Test, Type};
use crate::plan::{Entry, Plan};
use crate::source::Span;

#[derive(Debug)]
pub struct Scripts {
    /// The ruleset's model, with a variable for each answer to a question.
    pub model: Model,
    pub plan: Plan,
    /// By the number that steps know them by, as are the questions.
    pub formulas: Vec<Entry>,
    pub questions: Vec<Question>,
    /// One for each test.
    pub scripts: Vec<Script>,
}

/// What a test asks of `Rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Effect(EffectId),
    /// Its one argument is a value of the kind.
    Attribute(KindId, AttributeId),
}

/// The runtime's `Test` describes these.
#[derive(Debug, Default)]
pub struct Script {
    pub words: Vec<i64>,
    pub steps: Vec<Step<Vec<usize>>>,
    pub expectations: Vec<Expected>,
}

#[derive(Debug)]
pub struct Expected {
    pub span: Span,
    pub sides: Vec<ShownSide>,
}

#[derive(Debug)]
pub struct ShownSide {
    pub span: Span,
    pub ty: Type,
    pub places: Vec<usize>,
}

/// A test's runs, as the runtime's `Test::rows` holds them.
#[must_use]
pub fn rows_of(model: &Model, test: &Test) -> String {
    let (mut rows, mut words) = (String::new(), Vec::new());
    for run in &test.runs {
        for (argument, &parameter) in run.arguments.iter().zip(&test.parameters) {
            push_words(model, argument, model[parameter].ty, &mut words);
        }
        // Infallible, since it writes to a string.
        _ = write!(rows, "{}", run.row.unwrap_or(0));
        words.drain(..).for_each(|word| _ = write!(rows, " {word}"));
        rows.push('\n');
    }
    rows
}
