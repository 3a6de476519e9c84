//! Checks what a ruleset means, whatever its dialect.

mod budget;
mod cut;
mod cycles;
mod identifiers;
pub mod lints;
mod outline;
mod reasoning;
mod sizes;
mod solver;

use crate::diagnostic::Report;
use crate::model::Model;

/// Afterwards the model is safe to interpret and to plan, even if there were errors: whatever would not be
/// has been dropped, or has become an error node.
pub fn check(model: &mut Model, report: &mut Report) {
    identifiers::check(model, report);
    // Each of these recurses only as far as those before it allow.
    sizes::check(model, report);
    cycles::check(model, report);
    lints::check(model, report);
}
