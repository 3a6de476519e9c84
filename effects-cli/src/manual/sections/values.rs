//! The page of a building, a government, an item or any other value.

use std::collections::BTreeSet;

use effects_compiler::model::{EffectId, Item, KindId, Rule, Shape};

use super::guide::Guide;
use crate::manual::content::{Block, Page, Subject, Text};
use crate::uses::{Dependents, Thing, Value};
use crate::wording;

/// In a larger kind, such as the types of unit, a page leaves out the rules that are for other values.
const LARGEST_KIND_OF_RIVALS: usize = 32;
/// With more rules that read what a thing changes, its page names only their effects.
const MOST_INDIRECT_RULES: usize = 50;
/// More rules that do not apply would bury those that do.
const MOST_UNFOLDED: usize = 3;

impl Guide<'_> {
    pub fn describe_value(&self, (kind, value): Value, page: &mut Page) {
        let (name, subject) = (&self.model[kind][value], Subject::Value(kind, value));
        let dependents = &self.dependents[&(kind, value)];
        page.sort = Text::link(wording::kind_label(self.model, kind), self.addresses.get(Subject::Kind(kind)));
        page.other_names.push(name.rule_name.clone());
        self.add_description(&subject, self.help(&self.model[kind].name.rule_name, name), page);
        self.add_enablers(&subject, page);
        self.add_sides(kind, &name.label, dependents, page);
        self.add_indirect_rules(dependents, page);
        self.add_conditions_naming(&subject, page);
        self.add_relatives(&subject, page);
        self.add_needs(&subject, page);
        self.add_rules_for_others(kind, &name.label, &dependents.for_others, page);
        if self.is_held(kind) {
            page.section("What it changes", [Block::Picture(self.picture_of_value(&subject, dependents))]);
        }
    }

    fn add_sides(&self, kind: KindId, label: &str, dependents: &Dependents<'_>, page: &mut Page) {
        let Dependents { starting, stopping, .. } = dependents;
        let told = |rules: &[&Rule], note: String| {
            if rules.is_empty() { Vec::new() } else { vec![Block::Note(note.into()), self.rules_abroad(rules)] }
        };
        if self.is_held(kind) {
            let note = format!("These rules start with {label}, as long as their other conditions are met.");
            page.section("What it gives", told(starting, note));
            page.section("What it takes away", told(stopping, format!("These rules stop with {label}.")));
        } else {
            let is_unit = self.model[kind].name.rule_name == "UnitType";
            let (against, own): (Vec<_>, Vec<_>) =
                starting.iter().partition(|rule| is_unit && wording::cast(self.model, rule.effect).is_against_unit());
            page.section("Rules that apply", told(&own, "Each counts if its other conditions are met too.".to_owned()));
            let note = "These help its opponent, and are no bonus of its own. \
                        What it gets itself depends on its opponent's type.";
            page.section("What others get against it", told(&against, note.to_owned()));
            page.section("Rules that do not apply", [self.folded(stopping)]);
        }
        if self.crowded.contains(&kind) {
            let facts = self.uses.dependence.facts_about(kind).iter().map(|&fact| self.link(Item::Fact(fact)));
            let note = Text::from("This page leaves out the rules that name only others of its kind. They are under ");
            page.add(Block::Note(note.then(Text::series(facts, " and ")).then(".")));
        }
    }

    fn add_rules_for_others(&self, kind: KindId, label: &str, rules: &[&Rule], page: &mut Page) {
        if rules.is_empty() || !self.lists_rules_for_others(kind) {
            return;
        }
        let noun = wording::kind_label(self.model, kind);
        let noun = if self.is_freeciv() { wording::uncapitalised(&noun) } else { noun };
        let note = Block::Note(format!("These do not apply when the {noun} in question is {label}.").into());
        page.section(format!("Rules for a different {noun}"), [note, self.folded(rules)]);
    }

    fn folded(&self, rules: &[&Rule]) -> Block {
        let lines = self.rules_abroad(rules);
        if rules.len() > MOST_UNFOLDED {
            Block::Folded(wording::count(rules.len(), "rule"), vec![lines])
        } else {
            lines
        }
    }

    pub fn lists_rules_for_others(&self, kind: KindId) -> bool {
        self.model[kind].values.len() <= LARGEST_KIND_OF_RIVALS || (self.is_freeciv() && self.is_held(kind))
    }

    /// Whether one gains and loses its values, as with buildings. Others are only what a question is about, so a bonus
    /// against the Fighter is not something that the Fighter gives.
    pub fn is_held(&self, kind: KindId) -> bool {
        match &self.model.adapter {
            Some(adapter) => adapter.types.iter().any(|&(_, held)| held == kind),
            None => {
                self.uses.dependence.facts_about(kind).iter().any(|&fact| self.model.shape(fact) != Shape::One(kind))
            }
        }
    }

    /// A ring that raises Strength has a part in every rule that reads Strength.
    fn add_indirect_rules(&self, dependents: &Dependents<'_>, page: &mut Page) {
        let direct = dependents.starting.iter().chain(&dependents.stopping);
        let mut reached: BTreeSet<EffectId> = direct.map(|rule| rule.effect).collect();
        let (mut open, mut rules) = (reached.iter().copied().collect::<Vec<_>>(), Vec::new());
        while let Some(effect) = open.pop() {
            for &rule in self.uses.readers.get(&Thing::Effect(effect)).into_iter().flat_map(|readers| &readers.direct) {
                rules.push(rule);
                open.extend(reached.insert(rule.effect).then_some(rule.effect));
            }
        }
        rules.sort_by_key(|rule| (rule.effect, rule.span));
        rules.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let listed = if rules.len() > MOST_INDIRECT_RULES {
            rules.dedup_by_key(|rule| rule.effect);
            Block::names(rules.iter().map(|rule| self.link(Item::Effect(rule.effect))))
        } else {
            self.rules_abroad(&rules)
        };
        if !rules.is_empty() {
            page.section(
                "Through other effects",
                [Block::Note("These read an effect that it changes.".into()), listed],
            );
        }
    }
}
