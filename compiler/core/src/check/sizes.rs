//! Enforces the limits on counts, and refuses sums that could overflow.

use crate::diagnostic::{Problem, Report};
use crate::limits::{MAX_GROUPED_RULES, MAX_RULES, MAX_TESTS, MAX_VALUES};
use crate::model::{Model, Name};

/// Whether the model is within the limits. A kind that is too large is cut short.
pub(super) fn check(model: &mut Model, report: &mut Report) -> bool {
    let mut problems = Vec::new();
    for kind in &model.kinds {
        problems.extend(too_many(kind.values.iter(), &format!("values of {}", kind.name.rule_name)));
    }
    problems.extend(too_many(model.effects.iter().map(|effect| &effect.name), "effects"));
    problems.extend(too_many(model.facts.iter().map(|fact| &fact.name), "facts"));
    problems.extend(too_many(model.kinds.iter().map(|kind| &kind.name), "kinds"));
    if !problems.is_empty() {
        // Not even the vocabulary is fit to emit.
        *model = Model::default();
    }
    if let Some(rule) = model.rules.get(MAX_RULES) {
        problems.push(
            Problem::error(rule.span, format!("this rule is past the limit of {MAX_RULES} rules"))
                .help("split the ruleset"),
        );
    }
    let rules = model
        .rules
        .iter()
        .map(|rule| (rule.requirements.iter().map(|each| each.condition.size()).sum(), Some(rule.span)));
    for (size, span) in rules.chain(model.formulas.iter().map(|named| (named.body.size(), named.name.span))) {
        if size > MAX_TESTS {
            let problem = Problem::error(span, format!("this takes {size} tests, and the limit is {MAX_TESTS}"));
            let problem = problem.note("a row can take several: a negated one also tests that its fact is there");
            problems.push(problem.help("split it into smaller ones"));
        }
    }
    problems.extend(too_many_grouped(model));
    let is_within = problems.is_empty();
    report.extend(problems);
    check_overflow(model, report);
    is_within
}

fn too_many<'a>(mut names: impl Iterator<Item = &'a Name>, what: &str) -> Option<Problem> {
    let name = names.nth(MAX_VALUES)?;
    Some(
        Problem::error(name.span, format!("`{}` is past the limit of {MAX_VALUES} {what}", name.rule_name))
            .help("use fewer"),
    )
}

fn too_many_grouped(model: &Model) -> impl Iterator<Item = Problem> {
    let mut counts = vec![0; model.effects.len()];
    model.rules.iter().filter(|rule| rule.group.is_some()).filter_map(move |rule| {
        counts[rule.effect.0] += 1;
        (counts[rule.effect.0] == MAX_GROUPED_RULES + 1).then(|| {
            let effect = &model[rule.effect].name.rule_name;
            let message =
                format!("this rule takes `{effect}` past the limit of {MAX_GROUPED_RULES} rules with a group");
            Problem::error(rule.span, message).help("move some to another effect, and add that one with `per`")
        })
    })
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
