//! All that the pages are made from, and which things have one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use effects_audit::Files;
use effects_compiler::model::{
    Category, EffectId, FactId, FormulaId, Item, KindId, Model, Name, Piece, Rule, Shape, Wording,
};

use super::catalogue::{Catalogue, Sheet};
use super::glossary;
use super::sources::{self, Sources};
use crate::input::Ruleset;
use crate::manual::content::{Address, Addresses, Subject, Text};
use crate::uses::{self, Dependents, Thing, Uses, Value};
use crate::wording;

/// A rule about a one-valued fact belongs on the page of each of its values. Past so many such lines for one kind,
/// a page has only the rules that read its own value, and the fact's page has them all.
const MOST_LINES_OF_A_KIND: usize = 200_000;

pub struct Guide<'a> {
    pub ruleset: &'a Ruleset,
    pub model: &'a Model,
    pub uses: Uses<'a>,
    pub catalogue: Catalogue,
    pub sources: Sources<'a>,
    /// The named conditions that mention each subject.
    pub conditions: BTreeMap<Subject, BTreeSet<FormulaId>>,
    pub dependents: BTreeMap<Value, Dependents<'a>>,
    pub addresses: Addresses<'a>,
    /// The kinds with too many lines.
    pub crowded: BTreeSet<KindId>,
    /// The sentences that have been made for pages other than their effect's. One rule may be on hundreds.
    pub sentences: RefCell<HashMap<*const Rule, Text>>,
    /// Each rule's number among those of its effect, from 1.
    numbers: HashMap<*const Rule, usize>,
}

impl<'a> Guide<'a> {
    pub fn new(ruleset: &'a Ruleset, files: Option<&Files>) -> Self {
        let model = &ruleset.model;
        let uses = Uses::new(model);
        let lines = |kind: KindId| {
            let facts = uses.dependence.facts_about(kind).iter().filter(|&&fact| model.shape(fact) == Shape::One(kind));
            let readers = facts.filter_map(|&fact| uses.readers.get(&Thing::Fact(fact)));
            readers.map(|readers| readers.direct.len() * model[kind].values.len()).sum::<usize>()
        };
        let crowded: BTreeSet<_> = model.kind_ids().filter(|&kind| lines(kind) > MOST_LINES_OF_A_KIND).collect();
        let dependents = |value: Value| (value, uses.dependence.of_value(value, !crowded.contains(&value.0)));
        let numbered = uses.rules.iter().flat_map(|rules| rules.iter().zip(1..));
        let mut guide = Self {
            ruleset,
            model,
            catalogue: files.map(|files| Catalogue::read(ruleset, files)).unwrap_or_default(),
            sources: sources::index(model, &uses.rules),
            conditions: sources::conditions_by_subject(model),
            dependents: uses::values(model).map(dependents).collect(),
            addresses: Addresses::new(model),
            numbers: numbered.map(|(&rule, number)| (std::ptr::from_ref(rule), number)).collect(),
            sentences: RefCell::default(),
            crowded,
            uses,
        };
        guide.addresses = guide.allot_addresses();
        guide
    }

    /// What would have nothing on its page is a row of its list.
    fn allot_addresses(&self) -> Addresses<'a> {
        let (model, mut addresses) = (self.model, Addresses::new(self.model));
        for effect in model.effect_ids() {
            if self.effect_has_page(effect) {
                addresses.add_page(Item::Effect(effect).into());
            } else {
                addresses.add_row(Item::Effect(effect).into(), &Address::fixed("index"));
            }
        }
        for category in self.catalogue.groupings.keys().filter(|category| self.category_has_page(category)) {
            addresses.add_page(Subject::Category(category.clone()));
        }
        let facts = model.fact_ids().filter(|&fact| self.fact_has_page(fact)).map(Item::Fact);
        for item in facts.chain(model.written_conditions.keys().copied().map(Item::Formula)) {
            addresses.add_page(item.into());
        }
        for kind in model.kind_ids().filter(|&kind| !model[kind].values.is_empty()) {
            addresses.add_page(Subject::Kind(kind));
            let list = addresses.get(Subject::Kind(kind)).expect("it has just been given one");
            for value in model[kind].value_ids() {
                if self.value_has_page((kind, value)) {
                    addresses.add_page(Subject::Value(kind, value));
                } else {
                    addresses.add_row(Subject::Value(kind, value), &list);
                }
            }
        }
        addresses
    }

    fn effect_has_page(&self, effect: EffectId) -> bool {
        !self.uses.rules[effect.0].is_empty() || self.model[effect].name.span.is_some()
    }

    fn category_has_page(&self, category: &Category) -> bool {
        let subject = Subject::Category(category.clone());
        !self.catalogue.groupings[category].members.is_empty()
            || self.sources.contains_key(&subject)
            || self.sheet(&subject).is_some()
    }

    /// Freeciv's other facts are told by their values.
    fn fact_has_page(&self, fact: FactId) -> bool {
        let is_read = self.uses.readers.contains_key(&Thing::Fact(fact));
        self.model[fact].name.span.is_some()
            || (is_read && self.model.shape(fact).kind().is_none_or(|kind| self.crowded.contains(&kind)))
    }

    fn value_has_page(&self, value: Value) -> bool {
        let (subject, dependents) = (Subject::Value(value.0, value.1), &self.dependents[&value]);
        let is_unused_action = |sheet: &Sheet| sheet.enablers.as_ref().is_some_and(Vec::is_empty);
        !(dependents.starting.is_empty() && dependents.stopping.is_empty())
            || (!dependents.for_others.is_empty() && self.is_held(value.0) && self.lists_rules_for_others(value.0))
            || self.conditions.contains_key(&subject)
            || !self.model[value.0][value.1].help.is_empty()
            || self.sheet(&subject).is_some_and(|sheet| !is_unused_action(sheet))
    }

    pub fn sheet(&self, subject: &Subject) -> Option<&Sheet> {
        self.catalogue.sheets.get(subject)
    }

    /// The author's help, or for a name of the engine's our own.
    pub fn help<'n>(&self, sort: &str, name: &'n Name) -> &'n str {
        if name.help.is_empty() && self.is_freeciv() { glossary::meaning(sort, &name.rule_name) } else { &name.help }
    }

    pub fn is_freeciv(&self) -> bool {
        self.model.adapter.is_some()
    }

    pub fn label(&self, subject: &Subject) -> String {
        match *subject {
            Subject::Item(Item::Fact(fact)) => wording::fact_label(self.model, None, fact),
            Subject::Kind(kind) if self.is_freeciv() => plural(&wording::kind_label(self.model, kind)),
            _ => subject.label(self.model).to_owned(),
        }
    }

    pub fn link(&self, subject: impl Into<Subject>) -> Text {
        let subject = subject.into();
        Text::link(self.label(&subject), self.addresses.get(subject))
    }

    /// In the order of the alphabet.
    pub fn links(&self, subjects: impl IntoIterator<Item = Subject>) -> Vec<Text> {
        let mut links: Vec<_> = subjects.into_iter().map(|subject| self.link(subject)).collect();
        links.sort_by_cached_key(|link| link.to_string().to_lowercase());
        links
    }

    pub fn text(&self, wording: &Wording) -> Text {
        let piece = |piece: &Piece| match piece {
            Piece::Mention(mention) => Text::link(piece.english(self.model), self.addresses.get(&mention.of)),
            Piece::Text(_) | Piece::Number(_) | Piece::Symbol(_) => Text::from(&*piece.english(self.model)),
        };
        Text::joined(wording.pieces.iter().map(piece), "")
    }

    /// Where a rule is on its effect's page.
    pub fn anchor(&self, rule: &Rule) -> String {
        Address::anchor_of_rule(self.numbers[&std::ptr::from_ref(rule)])
    }
}

/// Only for the names that Freeciv's dialects define.
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with("enus") => noun.replace("enus", "enera"),
        None if noun.ends_with('s') => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}
