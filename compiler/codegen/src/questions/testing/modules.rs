//! Puts the modules of tests together.

use effects_core::model::Model;
use effects_core::source::Sources;
use effects_core::testing::scripts;

use super::functions::{self, TestRows};
use super::{formulas, steps};
use crate::generated::Generated;
use crate::questions::scope::Scope;

/// The model must have no errors.
pub(crate) fn add_tests(generated: &mut Generated, model: &Model, sources: &Sources, rows: &TestRows) {
    if model.tests.is_empty() {
        return;
    }
    match scripts(model) {
        Ok(scripts) => {
            generated.items.extend(Scope { model }.subject(&scripts.questions));
            generated.items.extend(functions::tests(model, rows));
            generated.modules += &steps::module(&scripts, sources, matches!(rows, TestRows::InModel));
            generated.modules += &formulas::module(&scripts, sources);
        }
        // What is wrong with tests must not stop the game's build.
        Err(problem) => generated.items.extend(functions::refusal(&problem.render(sources, false))),
    }
}
