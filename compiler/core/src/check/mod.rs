//! Checks what a ruleset means, whatever its dialect.

mod cycles;
mod identifiers;
pub mod lints;
mod sizes;
mod solver;

use crate::diagnostic::Report;
use crate::model::Model;

/// Afterwards the model can be emitted. If there were errors it has only its vocabulary.
pub fn check(model: &mut Model, report: &mut Report) {
    identifiers::check(model, report);
    // What is left of a broken rule would only draw false findings.
    let broken: Vec<_> = model.rules.extract_if(.., |rule| rule.is_broken()).collect();
    // Later stages recurse through conditions and effects, so they need these two to pass.
    if sizes::check(model, report) && cycles::check(model, report) {
        lints::check(model, report);
    }
    model.rules.extend(broken);
    if report.has_errors() {
        model.rules.clear();
    }
}
