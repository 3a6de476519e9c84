use std::ptr;

use super::Solver;
use crate::diagnostic::{Lint, Problem, Report};
use crate::model::{Model, Requirement};

pub static LINT: Lint = Lint {
    name: "contradiction",
    summary: "requirements that cannot hold together, so that the rule is never active",
    explanation: "A rule counts only when all of its requirements hold at once. For \"this or that\", write two rules.",
    bad: r#"[datafile]
options = "+effects-1"

[fact_level]
name   = "Level"
number = 1, 60

[effect_armor]
name = "Armor"

[rule_veteran]
effect = "Armor"
value  = 1
reqs   =
  { "type",  "at_least", "present"
    "Level", 8,          TRUE
    "Level", 4,          FALSE
  }
"#,
    good: r#"[datafile]
options = "+effects-1"

[fact_level]
name   = "Level"
number = 1, 60

[effect_armor]
name = "Armor"

[rule_veteran]
effect = "Armor"
value  = 1
reqs   =
  { "type",  "at_least", "present"
    "Level", 4,          TRUE
    "Level", 8,          FALSE
  }
"#,
};

/// Reports each requirement that clashes with earlier ones, and returns the rest.
pub(super) fn check<'a>(
    mut requirements: Vec<&'a Requirement>,
    model: &Model,
    solver: &Solver<'a>,
    report: &mut Report,
) -> Vec<&'a Requirement> {
    while let Some((&last, others)) = culprits(&requirements, solver).split_last() {
        report.push(problem(last, others, model));
        requirements.retain(|&requirement| !ptr::eq(requirement, last));
    }
    requirements
}

/// Only those that the first contradiction needs, or none if all can hold.
fn culprits<'a>(requirements: &[&'a Requirement], solver: &Solver<'a>) -> Vec<&'a Requirement> {
    let can_hold = |chosen: &[&'a Requirement]| solver.can_hold(chosen.iter().map(|each| (&each.condition, true)));
    if requirements.is_empty() || can_hold(requirements) {
        return Vec::new();
    }
    let mut culprits = requirements.to_vec();
    for index in (0..culprits.len()).rev() {
        let removed = culprits.remove(index);
        if can_hold(&culprits) {
            culprits.insert(index, removed);
        }
    }
    culprits
}

fn problem(last: &Requirement, others: &[&Requirement], model: &Model) -> Problem {
    let problem = Problem::lint(
        &LINT,
        last.span,
        format!("this rule is never active: it cannot be that {}", last.english(model)),
    );
    let problem = others
        .iter()
        .fold(problem, |problem, other| problem.related(other.span, format!("when {}", other.english(model))));
    problem.note("all of a rule's requirements must hold at once").help("correct one, or split the rule in two")
}
