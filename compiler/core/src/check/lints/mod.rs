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
    // What is left of a broken rule would only draw false findings.
    let mut rules: Vec<_> = model.rules.iter().filter(|rule| !(report.has_errors() && rule.is_broken())).collect();
    duplicate_rule::check(&rules, model, report);
    rules.retain(|rule| rule.requirements.len() > 1);
    let solver = Solver::new(model, rules.len());
    for rule in rules {
        let compatible = contradiction::check(solver.entangled(&rule.requirements), model, &solver, report);
        implied_requirement::check(&compatible, model, &solver, report);
    }
}
