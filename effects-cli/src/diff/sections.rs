//! Compares the rules and declarations of two section files.

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::model::{Effect, Model, Rule};
use effects_runtime::support::Formula;

use super::changes::{Change, Place, Verb};
use super::meaning::{self, Meaning};
use super::outline::outline;
use super::pairing::{self, Pairing};
use crate::input::Ruleset;
use crate::uses::{Reach, Thing};
use crate::wording;

/// Without `compares_kinds`, the values of kinds are left to the caller.
pub fn compare(old: &Ruleset, new: &Ruleset, compares_kinds: bool) -> Vec<Change> {
    let mut report = Report { old: &Side::new(old), new: &Side::new(new), changes: Vec::new() };
    report.effects();
    report.facts();
    if compares_kinds {
        report.kinds();
    }
    report.changes
}

struct Side<'a> {
    ruleset: &'a Ruleset,
    model: &'a Model,
    reach: Reach<'a>,
}

impl<'a> Side<'a> {
    fn new(ruleset: &'a Ruleset) -> Self {
        Self { ruleset, model: &ruleset.model, reach: Reach::new(&ruleset.model) }
    }

    fn amount(&self, meaning: &Meaning<'_>) -> String {
        let amounts = meaning.values.iter().map(|&value| wording::amount(self.model, meaning.rule, value));
        amounts.collect::<Vec<_>>().join(" and ")
    }

    /// The names that a rule's condition depends on, mentioned or not.
    fn involved(&self, rule: &Rule) -> BTreeSet<String> {
        let named = |thing: Thing| format!("{} {}", thing.sort(self.model), thing.name(self.model).rule_name);
        self.reach.read_by(&rule.condition_with_scales(self.model)).into_iter().map(named).collect()
    }

    /// In words, the requirements of `meaning` that `other` lacks.
    fn own_clauses(&self, meaning: &Meaning<'_>, other: &Meaning<'_>) -> BTreeSet<String> {
        let requirements = meaning.rule.requirements.iter();
        let own = requirements.filter(|each| !other.clauses.contains(&outline(self.model, each)));
        own.map(|requirement| requirement.english(self.model)).collect()
    }

    fn effects(&self) -> BTreeMap<&'a str, &'a Effect> {
        self.model.effects.iter().map(|effect| (effect.name.rule_name.as_str(), effect)).collect()
    }

    /// By name, the types of the facts that the ruleset declares.
    fn facts(&self) -> BTreeMap<&'a str, String> {
        let model = self.model;
        let declared = model.fact_ids().filter(|&fact| model[fact].name.span.is_some());
        declared.map(|fact| (model[fact].name.rule_name.as_str(), model.type_of(fact))).collect()
    }

    /// By kind and declared value, the attributes.
    fn values(&self) -> BTreeMap<(&'a str, &'a str), BTreeMap<String, Option<String>>> {
        let model = self.model;
        let declared = crate::uses::values(model).filter(|&(kind, _)| !model[kind].is_inferred);
        let described = declared.map(|(kind, value)| {
            let cells =
                model[kind].attributes.iter().map(|each| (wording::attribute(each), wording::cell(model, each, value)));
            ((&*model[kind].name.rule_name, &*model[kind][value].rule_name), cells.collect())
        });
        described.collect()
    }
}

struct Report<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    changes: Vec<Change>,
}

impl Report<'_> {
    fn effects(&mut self) {
        let (old, new) = (meaning::of(self.old.model), meaning::of(self.new.model));
        let (old_effects, new_effects) = (self.old.effects(), self.new.effects());
        let is_declared = |effect: &Effect| effect.name.span.is_some();
        let steps = |effect: Option<&Effect>| {
            let Formula { base, limits, stacking } = effect.map_or(Formula::SUM, Effect::formula);
            (base, limits, stacking)
        };
        for name in old.keys().chain(new.keys()).copied().collect::<BTreeSet<_>>() {
            match (old_effects.get(name).copied(), new_effects.get(name).copied()) {
                (None, Some(effect)) if is_declared(effect) => self.add(name, Verb::Added, "the effect"),
                (Some(effect), None) if is_declared(effect) => self.add(name, Verb::Removed, "the effect"),
                (before, after) if steps(before) != steps(after) => {
                    let [before, after] = [before, after]
                        .map(|effect| effect.and_then(wording::formula).unwrap_or_else(|| "is a plain sum".to_owned()));
                    let change = Change::new(name, Verb::Changed, format!("it {before} -> it {after}"));
                    self.changes.push(Change { values: Some([before, after]), ..change });
                }
                _ => {}
            }
            let [old, new] = [&old, &new].map(|all| all.get(name).map_or(&[][..], |rules| rules));
            for pairing in &pairing::pairings(old, new) {
                self.changes.push(self.rule(name, pairing));
            }
        }
    }

    fn rule(&self, effect: &str, pairing: &Pairing<'_>) -> Change {
        let change = |verb, side: &Side<'_>, meaning: &Meaning<'_>, amount: &str| {
            let text = wording::with_circumstances(amount, side.model, meaning.rule);
            Change::new(effect, verb, text).at(Place::of(&side.ruleset.sources, meaning.rule.span))
        };
        match *pairing {
            Pairing::Removed(old) => change(Verb::Removed, self.old, old, &self.old.amount(old)),
            Pairing::Added(new) => change(Verb::Added, self.new, new, &self.new.amount(new)),
            Pairing::Altered { old, new, has_other_needs } => {
                let (before, after) = (self.old.amount(old), self.new.amount(new));
                let amount = if before == after { after.clone() } else { format!("{before} -> {after}") };
                let details = if has_other_needs { self.other_needs(old, new) } else { Vec::new() };
                let values = (before != after).then_some([before, after]);
                Change { values, details, ..change(Verb::Changed, self.new, new, &amount) }
            }
        }
    }

    fn other_needs(&self, old: &Meaning<'_>, new: &Meaning<'_>) -> Vec<String> {
        let mut details = differences(&self.old.own_clauses(old, new), &self.new.own_clauses(new, old), "needs that");
        if details.is_empty() {
            details = differences(&self.old.involved(old.rule), &self.new.involved(new.rule), "depends on the");
        }
        if details.is_empty() {
            details.push("something that it names is now defined differently".to_owned());
        }
        details
    }

    /// Rules are compared by the names that they read, so this is where another shape or default role shows.
    fn facts(&mut self) {
        let (old, new) = (self.old.facts(), self.new.facts());
        for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            match (old.get(name), new.get(name)) {
                (None, _) => self.add("Fact", Verb::Added, name),
                (_, None) => self.add("Fact", Verb::Removed, name),
                (Some(before), Some(after)) if before != after => {
                    self.changes.push(Change::of_value("Fact", name, [before.clone(), after.clone()]));
                }
                _ => {}
            }
        }
    }

    fn kinds(&mut self) {
        let (old, new) = (self.old.values(), self.new.values());
        for key @ &(kind, name) in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            match (old.get(key), new.get(key)) {
                (None, _) => self.add(kind, Verb::Added, name),
                (_, None) => self.add(kind, Verb::Removed, name),
                (Some(old), Some(new)) => {
                    // An attribute that only one version of the language has is no change of the author's.
                    let both =
                        old.iter().filter_map(|(attribute, before)| Some((attribute, before, new.get(attribute)?)));
                    for (attribute, before, after) in both.filter(|(_, before, after)| before != after) {
                        let values = [before, after].map(|cell| cell.as_deref().unwrap_or("no").to_owned());
                        self.changes.push(Change::of_value(kind, &format!("{name}, {attribute}"), values));
                    }
                }
            }
        }
    }

    fn add(&mut self, subject: &str, verb: Verb, text: &str) {
        self.changes.push(Change::new(subject, verb, text));
    }
}

fn differences<T: Ord + std::fmt::Display>(old: &BTreeSet<T>, new: &BTreeSet<T>, verb: &str) -> Vec<String> {
    let gone = old.difference(new).map(|item| format!("no longer {verb} {item}"));
    gone.chain(new.difference(old).map(|item| format!("now {verb} {item}"))).collect()
}
