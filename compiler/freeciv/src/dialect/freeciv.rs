//! What all of Freeciv's dialects have in common.

use crate::syntax::Record;
use effects_core::model::{Adapter, Attribute, Domain, FactId, KindId, Name, Sort, Type, Value, ValueId};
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

/// How the runtime's `State` serves a ruleset.
pub struct StateBinding {
    pub building: KindId,
    pub tech: KindId,
    pub government: KindId,
    pub great_wonders: Vec<ValueId>,
    pub lost_on_transfer: Vec<ValueId>,
    /// The facts for which the runtime's `View` has a function of the same name.
    pub served: Vec<FactId>,
}

impl StateBinding {
    pub fn into_adapter(self) -> Adapter {
        Adapter {
            name: "State",
            doc: "Players, cities, buildings and techs, for a game that has no data model of its own.",
            binding: "Civilisation",
            types: vec![("Building", self.building), ("Tech", self.tech), ("Government", self.government)],
            sets: vec![
                ("GREAT_WONDERS", self.building, self.great_wonders),
                ("LOST_ON_TRANSFER", self.building, self.lost_on_transfer),
            ],
            view: "View",
            served: self.served,
        }
    }
}

/// One cell for each value of a kind.
pub enum Column {
    Numbers(Vec<i32>),
    Flags(Vec<bool>),
    Ones(KindId, Vec<Option<ValueId>>),
    Sets(KindId, Vec<Vec<ValueId>>),
}

/// `doc` is Markdown.
pub fn attribute(method: &'static str, doc: &'static str, column: Column) -> Attribute {
    let (ty, cells) = match column {
        Column::Numbers(cells) => (Type::of(Sort::Number(Domain::I32)), cells.into_iter().map(Value::whole).collect()),
        Column::Flags(cells) => (Type::FLAG, cells.into_iter().map(Value::Flag).collect()),
        Column::Ones(kind, cells) => {
            let cells = cells.into_iter().map(|cell| cell.map_or(Value::None, Value::One));
            (Type::of(Sort::One(kind)).optional(), cells.collect())
        }
        Column::Sets(kind, cells) => (Type::of(Sort::Set(kind)), cells.into_iter().map(Value::set).collect()),
    };
    Attribute { name: Name::new(method, None), doc: Some(doc), ty, cells }
}

pub fn cost(cells: Vec<i32>) -> Attribute {
    let doc = "The shields that it takes to build: `build_cost`, or 0.";
    attribute("cost", doc, Column::Numbers(cells))
}

pub fn upkeep(cells: Vec<i32>) -> Attribute {
    let doc = "The gold that it costs each turn: `upkeep`, or 0.";
    attribute("upkeep", doc, Column::Numbers(cells))
}

pub fn is_wonder(cells: Vec<bool>) -> Attribute {
    let doc = "Whether it is a wonder: a great one, or from Freeciv 2.1 on a small one.";
    attribute("is_wonder", doc, Column::Flags(cells))
}

pub fn is_great_wonder(cells: Vec<bool>) -> Attribute {
    let doc = "Whether the world has room for only one.";
    attribute("is_great_wonder", doc, Column::Flags(cells))
}

pub fn tech_attributes(tech: KindId, prerequisites: Vec<Vec<ValueId>>, is_removed: Vec<bool>) -> Vec<Attribute> {
    vec![
        attribute(
            "required_techs",
            "The techs that come directly before this one: `req1` and `req2`.",
            Column::Sets(tech, prerequisites),
        ),
        attribute(
            "is_removed",
            "Whether the ruleset takes this tech out of the game, by requiring \"Never\".",
            Column::Flags(is_removed),
        ),
    ]
}
