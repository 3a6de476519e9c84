//! What is said of a declared thing. It is made from the model, in the notation that `effects list` has.

use effects_core::model::{Item, KindId, Model, Name, Rule, Sort, Symbol, Type, Value, ValueId, Wording};
use effects_core::text::markdown;

use super::index::Meaning;
use super::markdown::{paragraphs, prose, rules};
use crate::answers::Category;

/// How many lines or values a description lists.
const MOST_LISTED: usize = 20;

pub(super) fn category(model: &Model, meaning: Meaning) -> Category {
    match meaning {
        Meaning::Symbol(Symbol::Kind(_)) => Category::Kind,
        Meaning::Symbol(Symbol::Value(..)) => Category::Value,
        Meaning::Symbol(Symbol::Attribute(..)) => Category::Attribute,
        Meaning::Symbol(Symbol::Item(Item::Fact(_))) => Category::Fact,
        Meaning::Symbol(Symbol::Item(Item::Formula(_))) => Category::Formula,
        Meaning::Symbol(Symbol::Item(Item::Table(_))) => Category::Table,
        Meaning::Symbol(Symbol::Item(Item::Effect(_))) => Category::Effect,
        Meaning::Symbol(Symbol::Item(Item::Modifier(_))) => Category::Modifier,
        Meaning::Symbol(Symbol::Variable(id))
            if model[id].ty.sort == Sort::Actor && model.tests.iter().any(|test| test.actors.contains(&id)) =>
        {
            Category::Variable
        }
        Meaning::Symbol(Symbol::Variable(_)) => Category::Parameter,
        Meaning::Symbol(Symbol::Group(_)) => Category::Group,
        Meaning::Symbol(Symbol::Clock(_)) => Category::Clock,
        Meaning::Symbol(Symbol::Rule(_)) | Meaning::Rule(_) => Category::Rule,
        Meaning::Test(_) => Category::Test,
        Meaning::File(_) => Category::File,
    }
}

/// A variable has none.
pub(super) fn name_of(model: &Model, symbol: Symbol) -> Option<&Name> {
    Some(match symbol {
        Symbol::Kind(kind) => &model[kind].name,
        Symbol::Value(kind, value) => &model[kind][value],
        Symbol::Attribute(kind, attribute) => &model[kind].attributes[attribute.0].name,
        Symbol::Item(item) => model.name_of(item),
        Symbol::Group(group) => &model[group].name,
        Symbol::Clock(clock) => &model[clock],
        Symbol::Rule(position) => &model.named_rules[position].name,
        Symbol::Variable(_) => return None,
    })
}

pub(super) fn type_of(model: &Model, ty: Type) -> String {
    Wording::of_type(model, ty).english(model)
}

/// What follows an item's name: `(foe: Actor): 1..999`, or only `1..999`.
pub(super) fn detail(model: &Model, item: Item) -> String {
    let heading = Wording::of_heading(model, item).english(model);
    let parameters = heading.strip_prefix(&model.name_of(item).rule_name).unwrap_or_default();
    match (item, type_of(model, model.signature(item).1)) {
        (Item::Modifier(_), _) => parameters.to_owned(),
        (_, ty) if parameters.is_empty() => ty,
        (_, ty) => format!("{parameters}: {ty}"),
    }
}

/// The label, if its author wrote one, and the help.
pub(super) fn help(name: &Name) -> String {
    let has_label = name.has_own_label || (!name.is_case_sensitive && name.rule_name != name.ident);
    let label = has_label.then(|| markdown(&format!("\u{201c}{}\u{201d}", name.label)));
    paragraphs([label.unwrap_or_default(), prose(&name.help)])
}

/// The declaration, the help, and what belongs to it.
pub(super) fn description(model: &Model, symbol: Symbol) -> String {
    let english = |wording: Wording| wording.english(model);
    let (declaration, more) = match symbol {
        Symbol::Kind(kind) => (english(Wording::of_kind(model, kind)), values(model, kind)),
        Symbol::Value(kind, value) => {
            (format!("{}.{}", model[kind].name.rule_name, symbol.spelt(model)), attributes(model, kind, value))
        }
        Symbol::Attribute(kind, attribute) => {
            let ty = type_of(model, model[kind].attributes[attribute.0].ty);
            (format!("{}.{}: {ty}", model[kind].name.rule_name, symbol.spelt(model)), String::new())
        }
        Symbol::Item(item) => (english(Wording::of_item(model, item)), parts_of_item(model, item)),
        Symbol::Variable(id) => (format!("{}: {}", model[id].name, type_of(model, model[id].ty)), String::new()),
        Symbol::Group(group) => {
            (english(Wording::of_group(model, group)), lines(model, true, |rule| rule.group == Some(group)))
        }
        Symbol::Clock(_) => (format!("clock {}", symbol.spelt(model)), String::new()),
        Symbol::Rule(_) => {
            let name = symbol.spelt(model);
            (format!("rule {name}"), lines(model, false, |rule| rule.modifier.is_none() && rule.section == name))
        }
    };
    let name = name_of(model, symbol);
    let former =
        name.filter(|name| !name.aliases.is_empty()).map(|name| markdown(&format!("Was {}.", name.aliases.join(", "))));
    paragraphs([rules([declaration]), name.map(help).unwrap_or_default(), former.unwrap_or_default(), more])
}

fn parts_of_item(model: &Model, item: Item) -> String {
    let gives = || format!("Type: `{}`", type_of(model, model.signature(item).1));
    match item {
        Item::Fact(_) | Item::Table(_) => String::new(),
        Item::Formula(_) => gives(),
        Item::Effect(effect) => paragraphs([gives(), lines(model, true, |rule| rule.effect == effect)]),
        Item::Modifier(modifier) => {
            let clauses = Wording::of_clauses(model, modifier).into_iter().map(|clause| clause.english(model));
            paragraphs([rules(clauses), lines(model, false, |rule| rule.modifier == Some(modifier))])
        }
    }
}

/// In the order in which they count.
fn lines(model: &Model, names_holder: bool, is_chosen: impl Fn(&Rule) -> bool) -> String {
    let chosen: Vec<_> = model.rules_by_effect().into_iter().flatten().filter(|rule| is_chosen(rule)).collect();
    let line = |rule: &&Rule| {
        let (line, holder) =
            (Wording::of_line(model, rule).english(model), if rule.modifier.is_some() { "modifier" } else { "rule" });
        if names_holder { format!("{line}  # {holder} {}", rule.section) } else { line }
    };
    match chosen.len() {
        0 => String::new(),
        count => paragraphs([rules(chosen.iter().take(MOST_LISTED).map(line)), rest(count)]),
    }
}

fn values(model: &Model, kind: KindId) -> String {
    let names: Vec<_> = model[kind].values.iter().take(MOST_LISTED).map(Name::in_rules).collect();
    paragraphs([markdown(&names.join(", ")), rest(model[kind].values.len())])
}

fn rest(count: usize) -> String {
    if count > MOST_LISTED { format!("And {} more.", count - MOST_LISTED) } else { String::new() }
}

fn attributes(model: &Model, kind: KindId, value: ValueId) -> String {
    let each = model[kind].attributes.iter().map(|attribute| {
        let cell = Wording::of_value(model, attribute.cells.get(value.0).unwrap_or(&Value::None), attribute.ty);
        format!("{} = {}", attribute.name.rule_name, cell.english(model))
    });
    if model[kind].attributes.is_empty() { String::new() } else { rules(each) }
}
