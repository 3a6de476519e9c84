//! Where each page is.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use effects_compiler::model::{Category, ClockId, GroupId, Item, KindId, Model, Name, Reference, ValueId};

use super::text::Text;
use crate::wording;

/// Well within what any file system takes.
const LONGEST_STEM: usize = 100;

/// A page, or a place on one. Both parts are of ASCII letters, digits, `_` and `-`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub stem: String,
    pub anchor: Option<String>,
}

/// Something that a page, or a row of a table, can be about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Item(Item),
    Kind(KindId),
    Value(KindId, ValueId),
    Group(GroupId),
    Clock(ClockId),
    Category(Category),
}

/// The address of each subject that has one.
pub struct Addresses<'a> {
    model: &'a Model,
    given: BTreeMap<Subject, Address>,
    taken: HashSet<String>,
}

impl Address {
    /// A page that is about no subject, such as `index`. The name has no hyphen, so no subject's page can have it.
    pub fn fixed(stem: &'static str) -> Self {
        Self { stem: stem.to_owned(), anchor: None }
    }

    /// Where a rule is on its effect's page. They count from 1.
    pub fn anchor_of_rule(number: usize) -> String {
        format!("rule-{number}")
    }

    pub fn at(&self, anchor: &str) -> Self {
        Self { stem: self.stem.clone(), anchor: Some(anchor.to_owned()) }
    }

    pub fn file(&self) -> String {
        format!("{}.html", self.stem)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.html", self.stem)?;
        self.anchor.iter().try_for_each(|anchor| write!(f, "#{anchor}"))
    }
}

impl<'a> Addresses<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, given: BTreeMap::new(), taken: HashSet::new() }
    }

    /// Gives a subject a page, such as `effect-make_content.html`, `building-temple.html` or `all-building.html`.
    pub fn add_page(&mut self, subject: Subject) {
        if !self.given.contains_key(&subject) {
            let address = Address { stem: self.unique_stem(&subject), anchor: None };
            self.given.insert(subject, address);
        }
    }

    /// Gives a subject with too little to say an anchor on another's page. That page must have a row with the anchor.
    pub fn add_row(&mut self, subject: Subject, page: &Address) {
        if !self.given.contains_key(&subject) {
            let address = page.at(&self.unique_stem(&subject));
            self.given.insert(subject, address);
        }
    }

    pub fn get(&self, subject: impl Into<Subject>) -> Option<Address> {
        self.given.get(&subject.into()).cloned()
    }

    /// The subjects that have pages of their own.
    pub fn pages(&self) -> impl Iterator<Item = (&Subject, &Address)> {
        self.given.iter().filter(|(_, address)| address.anchor.is_none())
    }

    /// A subject's label, which links to it if it has an address.
    pub fn link(&self, subject: impl Into<Subject>) -> Text {
        let subject = subject.into();
        Text::link(subject.label(self.model), self.given.get(&subject).cloned())
    }

    /// Identifiers are ASCII, and the hyphen keeps clear of names that Windows reserves.
    fn unique_stem(&mut self, subject: &Subject) -> String {
        let model = self.model;
        let plain = |text: &str| Name::new(text, None).snake_case();
        let (prefix, name) = match *subject {
            Subject::Item(item) => (wording::sort_of(item).to_owned(), model.name_of(item).snake_case()),
            Subject::Kind(kind) => ("all".to_owned(), model[kind].name.snake_case()),
            Subject::Value(kind, value) => (model[kind].name.snake_case(), model[kind][value].snake_case()),
            Subject::Group(group) => ("group".to_owned(), model[group].name.snake_case()),
            Subject::Clock(clock) => ("clock".to_owned(), model[clock].snake_case()),
            Subject::Category(ref category) => (plain(category.sort), plain(&category.name)),
        };
        // Some file systems ignore case.
        let wanted: String = format!("{prefix}-{name}").to_lowercase().chars().take(LONGEST_STEM).collect();
        let stem = if self.taken.contains(&wanted) { format!("{wanted}-{}", self.taken.len()) } else { wanted };
        self.taken.insert(stem.clone());
        stem
    }
}

impl Subject {
    pub fn label<'a>(&'a self, model: &'a Model) -> &'a str {
        match *self {
            Self::Item(item) => &model.name_of(item).label,
            Self::Kind(kind) => &model[kind].name.label,
            Self::Value(kind, value) => &model[kind][value].label,
            Self::Group(group) => &model[group].name.label,
            Self::Clock(clock) => &model[clock].label,
            Self::Category(ref category) => &category.label,
        }
    }
}

impl From<Item> for Subject {
    fn from(item: Item) -> Self {
        Self::Item(item)
    }
}

impl From<&Reference> for Subject {
    fn from(reference: &Reference) -> Self {
        match *reference {
            Reference::Value(kind, value) => Self::Value(kind, value),
            Reference::Fact(fact) => Self::Item(Item::Fact(fact)),
            Reference::Effect(effect) => Self::Item(Item::Effect(effect)),
            Reference::Formula(formula) => Self::Item(Item::Formula(formula)),
            Reference::Category(ref category) => Self::Category((**category).clone()),
        }
    }
}
