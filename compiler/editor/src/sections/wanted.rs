//! What a dialect says of a place.

use crate::answers::Category;

/// A list of names, such as the techs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct List {
    /// What one of its names is called.
    pub(super) what: &'static str,
    /// In lower case: the kind whose values these are, or the fact whose roles. Empty in Freeciv's dialects.
    pub(super) owner: String,
}

pub(super) const EFFECTS: List = List::new("effect");
pub(super) const KINDS: List = List::new("kind");
pub(super) const FACTS: List = List::new("fact");
pub(super) const CONDITIONS: List = List::new("condition");
pub(super) const RULES: List = List::new("rule");
/// Those of `+effects-1`, which each rule declares by naming them.
pub(super) const RULE_GROUPS: List = List::new("group of rules");
pub(super) const REQUIREMENT_TYPES: List = List::new("requirement type");
pub(super) const RANGES: List = List::new("range");
pub(super) const TERRAINS: List = List::new("terrain");

impl List {
    pub(super) const fn new(what: &'static str) -> Self {
        Self { what, owner: String::new() }
    }

    pub(super) fn category(&self) -> Category {
        [
            (EFFECTS, Category::Effect),
            (KINDS, Category::Kind),
            (REQUIREMENT_TYPES, Category::Kind),
            (FACTS, Category::Fact),
            (CONDITIONS, Category::Formula),
            (RULES, Category::Rule),
            (RULE_GROUPS, Category::Group),
            (RANGES, Category::Keyword),
        ]
        .into_iter()
        .find_map(|(list, category)| (list == *self).then_some(category))
        .unwrap_or(Category::Value)
    }
}

/// What may be written as a value.
pub(super) enum Wanted<'a> {
    /// A name from one of the lists, of which there is at least one, or one of the dialect's own words.
    Name {
        lists: Vec<List>,
        words: Vec<&'a str>,
    },
    Boolean,
    /// It may end with the terrains around it: `Dover (ocean, !river)`.
    City,
    /// A number, or a text that names nothing.
    Free,
    /// The dialect's description does not reach here.
    Unknown,
}

impl<'a> Wanted<'a> {
    pub(super) fn name(list: List, words: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Name { lists: vec![list], words: words.into_iter().collect() }
    }
}

/// A key of a section.
pub(super) struct KeyHelp {
    pub(super) name: String,
    /// A few plain words on what it takes.
    pub(super) takes: String,
    /// Empty unless it is a table.
    pub(super) columns: Vec<&'static str>,
}
