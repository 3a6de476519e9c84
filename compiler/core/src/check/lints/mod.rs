//! Lints about meaning.

pub mod contradiction;
pub mod duplicate_rule;
pub mod implied_requirement;
pub mod many_rules;

use super::solver::Solver;
use crate::diagnostic::Report;
use crate::model::Model;

pub(super) fn check(model: &Model, report: &mut Report) {
    many_rules::check(model, report);
    duplicate_rule::check(model, report);
    let solver = Solver::new(model);
    for rule in &model.rules {
        let compatible = contradiction::check(solver.entangled(&rule.requirements), model, &solver, report);
        implied_requirement::check(&compatible, model, &solver, report);
    }
}
