//! Rules and the rest of a model, in words.

use effects_compiler::model::{Attribute, Column, Effect, Input, Model, Op, Rule, Scale, Stacking, ValueId};
use effects_runtime::Decimal;
use effects_runtime::support::Notation;

/// "+1 when the city has Temple and the player knows Mysticism".
pub fn rule(model: &Model, rule: &Rule) -> String {
    format!("{} {}", amount(model, rule, rule.value), circumstances(rule))
}

/// "when the city has Temple", or "in every case".
pub fn circumstances(rule: &Rule) -> String {
    let clauses = rule.requirements.iter().map(|requirement| requirement.wording.as_str());
    let words: String = joints(rule).zip(clauses).flat_map(|(joint, clause)| [joint, clause]).collect();
    if words.is_empty() { "in every case".to_owned() } else { words }
}

/// What goes before each requirement.
pub fn joints(rule: &Rule) -> impl Iterator<Item = &'static str> {
    let has_commas = rule.requirements.iter().any(|requirement| requirement.wording.contains(','));
    std::iter::once("when ").chain(std::iter::repeat(if has_commas { "; and " } else { " and " }))
}

/// What `rule` would do with this value, in thousandths: "+2 for each Ring of Might in Equipped".
pub fn amount(model: &Model, rule: &Rule, value: i64) -> String {
    let scale = rule.scale.map(|scale| match scale {
        Scale::Per(per @ Input::Entry(..)) => format!(" for each {}", input(model, per)),
        Scale::Per(per) => format!(" for each point of {}", input(model, per)),
        Scale::Percent { input: setting, offset: 0, factor: 100 } => format!(" times {}", input(model, setting)),
        Scale::Percent { input: setting, offset, factor } => {
            format!(" times ({} {offset:+}) times {factor}%", input(model, setting))
        }
    });
    let group = rule.group.map(|group| format!(" (group {})", model.groups[group as usize]));
    let priority = (rule.priority != 0).then(|| format!(" (priority {})", rule.priority));
    [Some(operation(rule.op, value.into())), scale, group, priority].into_iter().flatten().collect()
}

/// "+1", "+50%", "x2" or "=3", from thousandths.
pub fn operation(op: Op, value: i128) -> String {
    Notation(op, Decimal::from_thousandths(value)).to_string()
}

pub fn input(model: &Model, input: Input) -> String {
    match input {
        Input::Fact(fact) => model[fact].name.rule_name.clone(),
        Input::Entry(fact, value) => {
            let value = model[fact].shape.kind().map_or("", |kind| &model[kind][value].rule_name);
            format!("{value} in {}", model[fact].name.rule_name)
        }
        Input::Effect(effect) => model[effect].name.rule_name.clone(),
    }
}

/// How an effect differs from a plain sum of its rules, if it does.
pub fn formula(effect: &Effect) -> Option<String> {
    let base = (effect.base != 0).then(|| format!("starts at {}", Decimal::from_thousandths(effect.base.into())));
    let stacking = match effect.stacking {
        Stacking::Sum => None,
        Stacking::Max => Some("counts only its largest addition".to_owned()),
        Stacking::Min => Some("counts only its smallest addition".to_owned()),
    };
    let limits = effect.limits.filter(|&limits| limits != (i32::MIN, i32::MAX));
    let limits = limits.map(|(least, greatest)| format!("stays from {least} to {greatest}"));
    let parts: Vec<_> = [base, stacking, limits].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", and "))
}

/// "required tech".
pub fn attribute(attribute: &Attribute) -> String {
    attribute.method.trim_start_matches("is_").replace('_', " ")
}

/// What an attribute says of one value, unless that is "no" or nothing.
pub fn cell(model: &Model, attribute: &Attribute, value: ValueId) -> Option<String> {
    match &attribute.column {
        Column::Numbers(numbers) => Some(numbers[value.0].to_string()),
        Column::Flags(flags) => flags[value.0].then(|| "yes".to_owned()),
        Column::Ones(..) | Column::Sets(..) => {
            let named = crate::uses::named_by(attribute, value).into_iter();
            let mut names: Vec<_> = named.map(|(kind, value)| model[kind][value].rule_name.as_str()).collect();
            names.sort_unstable();
            (!names.is_empty()).then(|| names.join(", "))
        }
    }
}

/// "1 rule", "2 rules".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
