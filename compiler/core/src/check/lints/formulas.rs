//! Runs the lints of a ruleset whose authors write formulas.

use std::collections::HashSet;

use super::holder::Holder;
use super::{always_overridden, contradiction, division_by_zero, duplicate_rule, empty_test, implied_requirement};
use super::{lost_fraction, never_applied, never_stacks, none_equals_none, unread_stacks, unused};
use crate::check::reasoning::{Reasoner, Trust, canonical, each_guarded};
use crate::diagnostic::{Problem, Report};
use crate::model::{Expr, ExprKind, Item, Model, Operator, Requirement, Rule, Value};

/// `rules` are those without a mistake.
pub(super) fn check(mut rules: Vec<&Rule>, model: &Model, report: &mut Report) {
    let (has_errors, mut found) = (report.has_errors(), Vec::new());
    let declared = Reasoner::new(model, Trust::Declarations);
    rules.retain(|rule| can_count(rule, model, &declared, &mut found));

    let copies: Vec<_> = rules.iter().map(|rule| with_canonical_folds(rule)).collect();
    found.extend(duplicate_rule::find(&copies.iter().collect::<Vec<_>>(), model));
    rules.sort_by_key(|rule| rule.effect);
    for lines in rules.chunk_by(|a, b| a.effect == b.effect) {
        always_overridden::check(lines, model, &declared, &mut found);
        lost_fraction::check(&model[lines[0].effect], lines, model, &mut found);
    }

    // What has a mistake may have been meant to bound an effect, or to read something.
    let contents = Reasoner::new(model, Trust::Contents);
    each_guarded(model, has_errors, |expr, guards| {
        found.extend(none_equals_none::check(expr, guards, model, &declared));
        if !has_errors {
            found.extend(division_by_zero::check(expr, guards, model, &contents));
        }
    });
    if !has_errors {
        found.extend(empty_test::find(model));
        never_applied::check(model, &mut found);
        never_stacks::check(model, &mut found);
        unread_stacks::check(model, &mut found);
        unused::check(model, &mut found);
    }

    // A line of several effects, and the `when` of several lines, are in the model once for each.
    let mut seen = HashSet::new();
    found.retain(|problem| seen.insert((problem.lint.map(|lint| lint.name), problem.span)));
    report.extend(found);
}

/// Looks at a line's conditions, and tells whether they can hold.
fn can_count(rule: &Rule, model: &Model, reasoner: &Reasoner<'_>, found: &mut Vec<Problem>) -> bool {
    reasoner.start(rule.requirements.len());
    let can_hold = |goals: &[(&Expr, bool)]| reasoner.can_hold(goals);
    let mut requirements: Vec<_> = rule.requirements.iter().filter(|each| !is_switch(&each.condition, model)).collect();
    if let Some(problem) = contradiction::of_line(&requirements, model, &can_hold) {
        found.push(problem);
        return false;
    }
    if requirements.len() > 1 {
        // Saying that something is there before reading it is a good habit.
        requirements.retain(|each| !is_test_of_presence(each) && can_hold(&[(&each.condition, false)]));
        found.extend(implied_requirement::find(&requirements, Holder::RULE, model, &can_hold, &|| reasoner.is_spent()));
    }
    true
}

/// Whether it reads only `let`s of constants, as `Difficulty > 2` may. That is a setting, and no mistake.
fn is_switch(condition: &Expr, model: &Model) -> bool {
    let (mut settings, mut others) = (0, 0);
    condition.walk(&mut |part| match part.kind() {
        ExprKind::Read { item: Item::Formula(id), .. } if matches!(model[*id].body.kind(), ExprKind::Constant(_)) => {
            settings += 1;
        }
        ExprKind::Read { .. } | ExprKind::Variable(_) => others += 1,
        _ => {}
    });
    settings > 0 && others == 0
}

fn is_test_of_presence(requirement: &Requirement) -> bool {
    let is_none = |side: &Expr| *side.kind() == ExprKind::Constant(Value::None);
    matches!(requirement.condition.kind(), ExprKind::Apply(Operator::NotEqual, sides) if sides.iter().any(is_none))
}

fn with_canonical_folds(rule: &Rule) -> Rule {
    let requirement = |each: &Requirement| Requirement {
        is_shared: each.is_shared,
        ..Requirement::unwritten(canonical(&each.condition), each.span)
    };
    Rule {
        op: rule.op,
        value: canonical(&rule.value),
        group: rule.group,
        priority: rule.priority,
        requirements: rule.requirements.iter().map(requirement).collect(),
        modifier: rule.modifier,
        ..Rule::adding(rule.effect, 0, "", rule.span)
    }
}
