//! Enforces the limits on counts, and refuses sums that could overflow.

use super::cut::{each_owned, each_unread};
use crate::diagnostic::{Problem, Report};
use crate::limits::{MAX_GROUPED_RULES, MAX_NESTING, MAX_PARTS, MAX_RULES, MAX_TESTS, MAX_VALUES};
use crate::model::{Expr, Model, Name, Requirement};
use crate::source::Span;

/// A rule that is past a limit is dropped, and an expression becomes an error node.
pub(super) fn check(model: &mut Model, report: &mut Report) {
    check_names(model, report);
    if let Some(rule) = model.rules.get(MAX_RULES) {
        let problem = Problem::error(rule.span, format!("this rule is past the limit of {MAX_RULES} rules"));
        report.push(problem.help("split the ruleset"));
        model.rules.truncate(MAX_RULES);
    }
    each_owned(model, |expr, _, span| check_expression(expr, span, report));
    each_unread(model, |expr, span| check_expression(expr, span, report));
    check_tests(model, report);
    check_grouped(model, report);
    check_overflow(model, report);
}

fn check_names(model: &mut Model, report: &mut Report) {
    let mut problems = Vec::new();
    for kind in &model.kinds {
        problems.extend(too_many(kind.values.iter(), &format!("values of {}", kind.name.rule_name)));
    }
    problems.extend(too_many(model.effects.iter().map(|effect| &effect.name), "effects"));
    problems.extend(too_many(model.facts.iter().map(|fact| &fact.name), "facts"));
    problems.extend(too_many(model.kinds.iter().map(|kind| &kind.name), "kinds"));
    problems.extend(too_many(model.modifiers.iter().map(|modifier| &modifier.name), "modifiers"));
    problems.extend(too_many(model.clocks.iter(), "clocks"));
    if !problems.is_empty() {
        // Anything may refer to the names that are past the limit, so nothing can stay.
        *model = Model::default();
    }
    report.extend(problems);
}

fn too_many<'a>(mut names: impl Iterator<Item = &'a Name>, what: &str) -> Option<Problem> {
    let name = names.nth(MAX_VALUES)?;
    Some(
        Problem::error(name.span, format!("`{}` is past the limit of {MAX_VALUES} {what}", name.rule_name))
            .help("use fewer"),
    )
}

fn check_expression(expr: &mut Expr, span: Option<Span>, report: &mut Report) {
    let mut parts = 0;
    if fits(expr, 1, &mut parts) {
        return;
    }
    let message = if parts > MAX_PARTS {
        format!("this is past the limit of {MAX_PARTS} parts in a formula")
    } else {
        format!("this nests deeper than the limit of {MAX_NESTING}")
    };
    report.push(Problem::error(expr.span().or(span), message).help("split it into smaller ones"));
    *expr = Expr::error(expr.span());
}

/// It looks no further than the limits.
fn fits(expr: &Expr, nesting: usize, parts: &mut usize) -> bool {
    *parts += 1;
    let mut is_within = nesting <= MAX_NESTING && *parts <= MAX_PARTS;
    expr.each_child(|child| is_within = is_within && fits(child, nesting + 1, parts));
    is_within
}

fn check_tests(model: &mut Model, report: &mut Report) {
    let mut is_refused = |size: usize, span: Option<Span>| {
        if size > MAX_TESTS {
            let problem = Problem::error(span, format!("this takes {size} tests, and the limit is {MAX_TESTS}"));
            let problem = problem.note("a row can take several: a negated one also tests that its fact is there");
            report.push(problem.help("split it into smaller ones"));
        }
        size > MAX_TESTS
    };
    for rule in &mut model.rules {
        if is_refused(rule.requirements.iter().map(|each| each.condition.size()).sum(), Some(rule.span)) {
            rule.requirements = vec![Requirement::broken(rule.span)];
        }
    }
    for formula in &mut model.formulas {
        if is_refused(formula.body.size(), formula.name.span) {
            formula.body = Expr::error(formula.body.span());
        }
    }
}

fn check_grouped(model: &mut Model, report: &mut Report) {
    let mut counts = vec![0; model.effects.len()];
    model.rules.retain(|rule| {
        if rule.group.is_none() {
            return true;
        }
        counts[rule.effect.0] += 1;
        if counts[rule.effect.0] == MAX_GROUPED_RULES + 1 {
            let effect = &model.effects[rule.effect.0].name.rule_name;
            let message =
                format!("this rule takes `{effect}` past the limit of {MAX_GROUPED_RULES} rules with a group");
            report.push(
                Problem::error(rule.span, message).help("move some to another effect, and add that one with `per`"),
            );
        }
        counts[rule.effect.0] <= MAX_GROUPED_RULES
    });
}

fn check_overflow(model: &Model, report: &mut Report) {
    // For each effect, the sums of its penalties and of its bonuses.
    let mut sums = vec![[Some(0_i32); 2]; model.effects.len()];
    for rule in model.rules.iter().filter(|rule| !rule.is_scaled() && model[rule.effect].refuses_overflow) {
        let sum = &mut sums[rule.effect.0][usize::from(rule.nominal > 0)];
        let Some(before) = *sum else { continue };
        *sum = i32::try_from(i64::from(before) + rule.nominal / 1000).ok();
        if sum.is_none() {
            let message = format!(
                "with this rule, `{}` could add up to more than 32 bits hold",
                model[rule.effect].name.rule_name
            );
            report.push(Problem::error(rule.span, message).help(format!(
                "keep the sum of its values from {} to {}",
                i32::MIN,
                i32::MAX
            )));
        }
    }
}
