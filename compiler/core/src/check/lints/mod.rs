//! Lints about meaning.

pub mod always_overridden;
pub mod contradiction;
pub mod division_by_zero;
pub mod duplicate_rule;
pub mod empty_test;
mod formulas;
mod holder;
pub mod implied_requirement;
pub mod lost_fraction;
pub mod many_rules;
pub mod never_applied;
pub mod never_stacks;
pub mod none_equals_none;
pub mod unread_stacks;
pub mod unused;

use super::solver::Solver;
use crate::diagnostic::Report;
use crate::model::{Model, Requirement};
pub use holder::Holder;

pub(super) fn check(model: &Model, report: &mut Report) {
    many_rules::check(model, report);
    // What is left of a broken rule would only draw false findings.
    let rules: Vec<_> = model.rules.iter().filter(|rule| !(report.has_errors() && rule.is_broken())).collect();
    if model.has_formulas {
        return formulas::check(rules, model, report);
    }
    report.extend(duplicate_rule::find(&rules, model));
    check_requirements(rules.iter().map(|rule| &*rule.requirements).collect(), Holder::RULE, model, report);
}

/// Finds contradictions and needless requirements in lists whose requirements must all hold.
pub fn check_requirements(mut lists: Vec<&[Requirement]>, holder: Holder, model: &Model, report: &mut Report) {
    lists.retain(|list| list.len() > 1);
    let solver = Solver::new(model, lists.len());
    let can_hold = |goals: &[_]| solver.can_hold(goals.iter().copied());
    for list in lists {
        let compatible = contradiction::check(solver.entangled(list), holder, model, &can_hold, report);
        let implied = implied_requirement::find(&compatible, holder, model, &can_hold, &|| solver.is_spent());
        report.extend(implied);
    }
}
