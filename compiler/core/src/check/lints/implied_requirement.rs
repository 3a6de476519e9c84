use super::contradiction::CanHold;
use super::holder::Holder;
use crate::diagnostic::{Lint, Problem};
use crate::model::{Model, Requirement, Wording};

pub static LINT: Lint = Lint {
    name: "implied_requirement",
    summary: "a requirement that holds whenever another of its rule does",
    explanation: "The rule is active in just the same cases without it. Often it was meant to be negated, or to name \
                  something else.",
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
  { "type",  "at_least"
    "Level", 4
    "Level", 8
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
  { "type",  "at_least"
    "Level", 8
  }
"#,
};

pub(super) fn find<'a>(
    requirements: &[&'a Requirement],
    holder: Holder,
    model: &Model,
    can_hold: &CanHold<'_, 'a>,
    is_spent: &dyn Fn() -> bool,
) -> Vec<Problem> {
    let mut found = Vec::new();
    // From the last, and never against one that was itself reported, so that of two equals one stays.
    let mut kept = requirements.to_vec();
    for index in (0..kept.len()).rev() {
        if is_spent() {
            break;
        }
        let weak = kept.remove(index);
        let goals = |others: &[&'a Requirement]| {
            others.iter().map(|other| (&other.condition, true)).chain([(&weak.condition, false)]).collect::<Vec<_>>()
        };
        // A rival that cannot be there is the group's doing, and other rules share the group.
        let is_implied = !weak.is_shared && !can_hold(&goals(&kept));
        match kept.iter().find(|strong| is_implied && is_by_design(strong, weak) && !can_hold(&goals(&[strong]))) {
            Some(strong) => found.push(problem(weak, strong, holder, model)),
            None => kept.insert(index, weak),
        }
    }
    found
}

/// If no aircraft happens to be civilian, "not civilian" still guards against one being added.
fn is_by_design(strong: &Requirement, weak: &Requirement) -> bool {
    let Some(category) = strong.category() else { return true };
    weak.category()
        .is_some_and(|other| other.sort == category.sort && (category.is_exclusive || other.name == category.name))
}

fn problem(weak: &Requirement, strong: &Requirement, holder: Holder, model: &Model) -> Problem {
    let Holder { noun, state, .. } = holder;
    if model.has_formulas {
        let written = |each: &Requirement| Wording::of_condition(model, &each.condition).english(model);
        return Problem::lint(&LINT, weak.span, format!("the condition `{}` adds nothing", written(weak)))
            .related(strong.span, format!("it holds whenever `{}` does", written(strong)))
            .help("remove it, or correct it");
    }
    let problem = if weak.identity() == strong.identity() {
        Problem::lint(&LINT, weak.span, format!("the {noun} already requires that {}", weak.english(model)))
            .related(strong.span, "first required here")
    } else {
        Problem::lint(&LINT, weak.span, format!("this requirement adds nothing: {}", weak.english(model)))
            .related(strong.span, format!("whenever {}", strong.english(model)))
    };
    problem.note(format!("the {noun} is {state} in the same cases without it")).help("remove it, or correct it")
}
