//! Rules and the rest of a model, in words.

mod clauses;
mod facts;

use effects_compiler::model::{Attribute, Effect, Input, Item, Model, Op, Rule, Stacking, Value, ValueId, Wording};
use effects_runtime::Decimal;
use effects_runtime::support::Notation;

pub use clauses::{Says, clauses};
pub use facts::{capitalised, cast, fact_label, kind_label, uncapitalised};

/// "+1 when the city has Temple and the player knows Mysticism".
pub fn rule(model: &Model, rule: &Rule) -> String {
    with_circumstances(&amount(model, rule, rule.nominal), model, rule)
}

/// A line of a `.rules` file, after what holds it: "rule Zeal: Damage +20% when Level >= 10".
pub fn line(model: &Model, rule: &Rule) -> String {
    let holder = if rule.modifier.is_some() { "modifier" } else { "rule" };
    format!("{holder} {}: {}", rule.section, Wording::of_line(model, rule).english(model))
}

/// A rule or a line, whichever the dialect has.
pub fn rule_or_line(model: &Model, either: &Rule) -> String {
    if model.has_formulas { line(model, either) } else { rule(model, either) }
}

pub fn with_circumstances(amount: &str, model: &Model, rule: &Rule) -> String {
    let circumstances = circumstances(model, rule);
    if circumstances.is_empty() { amount.to_owned() } else { format!("{amount} {circumstances}") }
}

/// "when the city has Temple", "under Republic" or "in every case". A rule that is only scaled has none.
pub fn circumstances(model: &Model, rule: &Rule) -> String {
    circumstances_in_pieces(model, rule).english(model)
}

pub fn circumstances_in_pieces(model: &Model, rule: &Rule) -> Wording {
    if rule.requirements.is_empty() && rule.scaling.is_none() {
        return Wording::from(["in every case".into()]);
    }
    clauses::sentence(model, &rule.requirements)
}

/// What `rule` would do with this value, in thousandths: "+2 for each Ring of Might (Equipped)".
pub fn amount(model: &Model, rule: &Rule, value: i64) -> String {
    let scale = rule.scaling.as_ref().map(|scaling| scaling.english(model));
    let group = rule.group.map(|group| format!(" (group {})", model[group].name.rule_name));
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
            let value = model.shape(fact).kind().map_or("", |kind| &model[kind][value].rule_name);
            format!("{value} in {}", model[fact].name.rule_name)
        }
        Input::Effect(effect) => model[effect].name.rule_name.clone(),
    }
}

/// How an effect differs from a plain sum of its rules, if it does.
pub fn formula(effect: &Effect) -> Option<String> {
    let effect = effect.formula();
    let base = (effect.base != 0).then(|| format!("starts at {}", Decimal::from_thousandths(effect.base.into())));
    let stacking = match effect.stacking {
        Stacking::Sum => None,
        Stacking::Max => Some("counts only its largest addition".to_owned()),
        Stacking::Min => Some("counts only its smallest addition".to_owned()),
    };
    let limits = Some(effect.limits).filter(|&limits| limits != (i32::MIN, i32::MAX));
    let limits = limits.map(|(least, greatest)| format!("stays from {least} to {greatest}"));
    let parts: Vec<_> = [base, stacking, limits].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", and "))
}

/// "required tech".
pub fn attribute(attribute: &Attribute) -> String {
    attribute.name.rule_name.trim_start_matches("is_").replace('_', " ")
}

/// What an attribute says of one value, unless that is "no" or nothing.
pub fn cell(model: &Model, attribute: &Attribute, value: ValueId) -> Option<String> {
    match &attribute.cells[value.0] {
        Value::Number(number) => Some(Decimal::from_thousandths(number.millionths() / 1000).to_string()),
        Value::Flag(flag) => flag.then(|| "yes".to_owned()),
        Value::None | Value::Actor(_) => None,
        Value::One(_) | Value::Set(_) => {
            let named = crate::uses::named_by(attribute, value).into_iter();
            let mut names: Vec<_> = named.map(|(kind, value)| model[kind][value].rule_name.as_str()).collect();
            names.sort_unstable();
            (!names.is_empty()).then(|| names.join(", "))
        }
    }
}

pub fn sort_of(item: Item) -> &'static str {
    match item {
        Item::Effect(_) => "effect",
        Item::Fact(_) => "fact",
        Item::Formula(_) => "formula",
        Item::Modifier(_) => "modifier",
        Item::Table(_) => "table",
    }
}

/// Those of a name's help.
pub fn paragraphs(help: &str) -> impl Iterator<Item = &str> {
    help.split("\n\n").filter(|paragraph| !paragraph.is_empty())
}

/// On one line.
pub fn first_paragraph(help: &str) -> String {
    let lines = help.trim().lines().take_while(|line| !line.trim().is_empty());
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// "1 rule", "2 rules".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
