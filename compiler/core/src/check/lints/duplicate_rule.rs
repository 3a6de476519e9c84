use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::diagnostic::{Lint, Problem};
use crate::model::{Condition, Model, Op, Ranking, Requirement, Rule, Sort, Stacking};

pub static LINT: Lint = Lint {
    name: "duplicate_rule",
    summary: "two rules with the same effect, value and requirements",
    explanation: "Both count, so the amount is twice what either says. Usually one was copied and never edited.",
    bad: r#"[datafile]
options = "+effects-1"

[effect_armor]
name = "Armor"

[rule_hide]
effect = "Armor"
value  = 1

[rule_hide_copy]
effect = "Armor"
value  = 1
"#,
    good: r#"[datafile]
options = "+effects-1"

[effect_armor]
name = "Armor"

[rule_hide]
effect = "Armor"
value  = 2
"#,
};

pub(super) fn find(rules: &[&Rule], model: &Model) -> Vec<Problem> {
    let mut found = Vec::new();
    let mut firsts: HashMap<_, &Rule> = HashMap::with_capacity(rules.len());
    // Rules that can never count all look alike, and none of them counts twice.
    let never_holds =
        |requirement: &Requirement| matches!(requirement.condition.as_condition(), Condition::Constant(false));
    for &rule in rules.iter().filter(|rule| !rule.requirements.iter().any(never_holds)) {
        let mut needs: Vec<_> = rule.requirements.iter().map(Requirement::identity).collect();
        needs.sort_unstable();
        needs.dedup();
        match firsts.entry((rule.effect, rule.op, &rule.value, rule.modifier, rule.group, rule.priority, needs)) {
            Entry::Occupied(first) => found.push(problem(model, rule, first.get())),
            Entry::Vacant(slot) => _ = slot.insert(rule),
        }
    }
    found
}

fn problem(model: &Model, rule: &Rule, first: &Rule) -> Problem {
    let effect = &model[rule.effect];
    let competes = rule.group.is_some_and(|group| model[group].ranking == Ranking::Best)
        || matches!(rule.op, Op::Override | Op::AtLeast | Op::AtMost)
        || matches!(effect.ty.sort, Sort::Set(_))
        || (rule.op == Op::Add && effect.stacking != Stacking::Sum);
    let noun = if model.has_formulas { "line" } else { "rule" };
    Problem::lint(&LINT, rule.span, format!("this `{}` {noun} is the same as an earlier one", effect.name.rule_name))
        .related(first.span, format!("the earlier {noun}"))
        .note(if competes { "only one of them can count" } else { "both count, so the value applies twice" })
        .help("remove one, or correct it")
}
