use super::Solver;
use crate::diagnostic::{Lint, Problem};
use crate::model::Requirement;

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

pub(super) fn find<'a>(requirements: &[&'a Requirement], solver: &Solver<'a>) -> Option<Problem> {
    let can_hold = |chosen: &[&'a Requirement]| solver.can_hold(chosen.iter().map(|each| (&each.condition, true)));
    if requirements.is_empty() || can_hold(requirements) {
        return None;
    }
    // Leaves only those that the contradiction needs.
    let mut culprits = requirements.to_vec();
    for index in (0..culprits.len()).rev() {
        let removed = culprits.remove(index);
        if can_hold(&culprits) {
            culprits.insert(index, removed);
        }
    }
    let (last, others) = culprits.split_last()?;
    let problem =
        Problem::lint(&LINT, last.span, format!("this rule is never active: it cannot be that {}", last.wording));
    let problem =
        others.iter().fold(problem, |problem, other| problem.related(other.span, format!("when {}", other.wording)));
    Some(problem.note("all of a rule's requirements must hold at once").help("correct one, or split the rule in two"))
}
