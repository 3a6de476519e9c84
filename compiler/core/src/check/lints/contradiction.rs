use std::ptr;

use super::holder::Holder;
use crate::diagnostic::{Lint, MOST_LISTED, Problem, Report};
use crate::model::{Expr, ExprKind, Model, Requirement, Sort, Type, Wording};

pub static LINT: Lint = Lint {
    name: "contradiction",
    summary: "requirements that cannot hold together, so that the rule is never active",
    explanation: "A rule counts only when all of its requirements hold at once. For \"this or that\", write two rules. \
                  In a `.rules` file, this also finds a comparison that the declared ranges rule out, and a line that \
                  is narrowed to what cannot fit.",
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

/// Tells whether each condition can have the truth beside it.
pub(super) type CanHold<'f, 'a> = dyn Fn(&[(&'a Expr, bool)]) -> bool + 'f;

/// Reports each requirement that clashes with earlier ones, and returns the rest.
pub(super) fn check<'a>(
    mut requirements: Vec<&'a Requirement>,
    holder: Holder,
    model: &Model,
    can_hold: &CanHold<'_, 'a>,
    report: &mut Report,
) -> Vec<&'a Requirement> {
    while let Some((&last, others)) = culprits(&requirements, can_hold).split_last() {
        report.push(problem(last, others, holder, model));
        requirements.retain(|&requirement| !ptr::eq(requirement, last));
    }
    requirements
}

/// The first contradiction among the conditions of a line.
pub(super) fn of_line<'a>(
    requirements: &[&'a Requirement],
    model: &Model,
    can_hold: &CanHold<'_, 'a>,
) -> Option<Problem> {
    let mut culprits = culprits(requirements, can_hold);
    // The finding points at the line's own condition, if the others come from its rule.
    culprits.sort_by_key(|each| !each.is_shared);
    let (last, others) = culprits.split_last()?;
    let written = |each: &Requirement| Wording::of_condition(model, &each.condition).english(model);
    let message = match (last.condition.kind(), others) {
        (ExprKind::Constant(_), _) if last.condition.span().is_none() => "`none` fits nothing".to_owned(),
        (_, []) => format!("`{}` is never true", written(last)),
        (_, _) => format!("`{}` cannot hold with its other conditions", written(last)),
    };
    let mut problem = Problem::lint(&LINT, last.span, format!("this line never counts: {message}"));
    for other in others {
        problem = problem.related(other.span, format!("it also needs `{}`", written(other)));
    }
    last.condition.walk(&mut |part| {
        let is_named =
            matches!(part.kind(), ExprKind::Read { .. } | ExprKind::Variable(_) | ExprKind::Attribute { .. });
        if others.is_empty() && is_named && matches!(part.ty().sort, Sort::Number(domain) if domain.limits.is_some()) {
            let note = declared(part, model);
            if problem.notes.len() < MOST_LISTED && !problem.notes.contains(&note) {
                problem.notes.push(note);
            }
        }
    });
    Some(problem.help(if others.is_empty() {
        "correct it, or delete the line"
    } else {
        "correct one, or join them with `or`"
    }))
}

/// What the declarations say of the range of a name.
fn declared(name: &Expr, model: &Model) -> String {
    let stacking = model.modifiers.iter().find(|modifier| *name.kind() == ExprKind::Variable(modifier.stacks));
    if let Some(modifier) = stacking {
        return format!("`stacks` goes from 1 to `{}`", Wording::of_expr(model, &modifier.most_stacks).english(model));
    }
    let (name, range) = (Wording::of_expr(model, name), Wording::of_type(model, Type::of(name.ty().sort)));
    format!("`{}` is declared as `{}`", name.english(model), range.english(model))
}

/// Only those that the first contradiction needs, or none if all can hold.
fn culprits<'a>(requirements: &[&'a Requirement], can_hold: &CanHold<'_, 'a>) -> Vec<&'a Requirement> {
    let can_hold =
        |chosen: &[&'a Requirement]| can_hold(&chosen.iter().map(|each| (&each.condition, true)).collect::<Vec<_>>());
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

fn problem(last: &Requirement, others: &[&Requirement], holder: Holder, model: &Model) -> Problem {
    let Holder { noun, state, remedy } = holder;
    let problem = Problem::lint(
        &LINT,
        last.span,
        format!("this {noun} is never {state}: it cannot be that {}", last.english(model)),
    );
    let problem = others
        .iter()
        .fold(problem, |problem, other| problem.related(other.span, format!("when {}", other.english(model))));
    problem.note(format!("all of a {noun}'s requirements must hold at once")).help(format!("correct one, or {remedy}"))
}
