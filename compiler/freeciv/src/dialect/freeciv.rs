//! What all of Freeciv's dialects have in common.

use crate::syntax::Record;
use effects_core::model::{Attribute, Column, Condition, KindId, Model, Name, Predicate, Role, ValueId};
use effects_core::source::Span;

/// `text` without the `?qualifier:` that only tells translators which sense is meant.
pub fn without_qualifier(text: &str) -> &str {
    text.strip_prefix('?').and_then(|qualified| qualified.split_once(':')).map_or(text, |(_, plain)| plain)
}

/// The name of the thing that `section` defines, with its help text.
pub fn name_of(section: &Record, rule_name: &str, label: &str, span: Span) -> Name {
    let help = section.texts("helptext").map(without_qualifier).collect::<Vec<_>>().join("\n\n");
    Name { label: without_qualifier(label).to_owned(), help, ..Name::new(rule_name, span) }
}

/// A building is redundant where it has rules, and a rival shuts out every one of them.
pub fn redundancy(model: &Model) -> Predicate {
    let mut shut_out = std::collections::BTreeMap::<ValueId, Vec<Condition>>::new();
    for rule in &model.rules {
        for building in rule.granters() {
            let exclusions = rule.requirements.iter().filter(|requirement| requirement.role == Role::Exclusion);
            let unrivalled = Condition::all(exclusions.map(|requirement| requirement.condition.clone()));
            shut_out.entry(building).or_default().push(!unrivalled);
        }
    }
    Predicate {
        method: "is_redundant",
        doc: "Whether this building has rules, and other buildings in range of the target shut out every one of them.",
        conditions: shut_out.into_iter().map(|(building, rules)| (building, Condition::all(rules))).collect(),
    }
}

pub fn cost(cells: Vec<i32>) -> Attribute {
    let doc = "The shields that it takes to build: `build_cost`, or 0.";
    Attribute { method: "cost", doc, column: Column::Numbers(cells) }
}

pub fn upkeep(cells: Vec<i32>) -> Attribute {
    let doc = "The gold that it costs each turn: `upkeep`, or 0.";
    Attribute { method: "upkeep", doc, column: Column::Numbers(cells) }
}

pub fn is_wonder(cells: Vec<bool>) -> Attribute {
    let doc = "Whether it is a wonder: a great one, or from Freeciv 2.1 on a small one.";
    Attribute { method: "is_wonder", doc, column: Column::Flags(cells) }
}

pub fn is_great_wonder(cells: Vec<bool>) -> Attribute {
    let doc = "Whether the world has room for only one.";
    Attribute { method: "is_great_wonder", doc, column: Column::Flags(cells) }
}

pub fn tech_attributes(tech: KindId, prerequisites: Vec<Vec<ValueId>>, is_removed: Vec<bool>) -> Vec<Attribute> {
    vec![
        Attribute {
            method: "required_techs",
            doc: "The techs that come directly before this one: `req1` and `req2`.",
            column: Column::Sets(tech, prerequisites),
        },
        Attribute {
            method: "is_removed",
            doc: "Whether the ruleset takes this tech out of the game, by requiring \"Never\".",
            column: Column::Flags(is_removed),
        },
    ]
}
