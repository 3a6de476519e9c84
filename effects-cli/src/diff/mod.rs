//! `effects diff`.

mod digests;
mod formulas;
mod meaning;
mod outline;
mod pairing;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anstyle::Style;
use effects_compiler::model::{Effect, Model, Rule};
use effects_compiler::options::Options;
use effects_runtime::support::Formula;

use crate::input::{Reading, Ruleset, place};
use crate::output::{BAD, CHANGED, GOOD, Output, PLAIN};
use crate::uses::{Reach, Thing};
use crate::{Outcome, wording};
use meaning::Meaning;
use outline::outline;
use pairing::Change;

const EXAMPLES: &str = "\
Example:
  git worktree add ../before HEAD~1
  effects diff ../before/my_rules my_rules

Exit status, as for diff: 0 if the two mean the same, 1 if they differ, 2 if one cannot be read or has errors.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The earlier ruleset's file or folder
    old: PathBuf,
    /// The later ruleset's file or folder
    new: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Outcome> {
    let without_mods = Options { mods: Vec::new(), ..arguments.reading.options(&arguments.old) };
    let (old, new) = (Ruleset::open(&arguments.old, &without_mods)?, arguments.reading.open(&arguments.new)?);
    let changes = match (old.model.has_formulas, new.model.has_formulas) {
        (true, true) => formulas::compare(&old, &new, output),
        (false, false) => compare_sections(old, &new, output),
        _ => anyhow::bail!("a `.rules` file can only be compared with another"),
    };
    output.gap();
    if changes == 0 {
        output.line(PLAIN, "No change in meaning.");
        return Ok(Outcome::Fine);
    }
    output.line(PLAIN, format!("{}.", wording::count(changes, "change")));
    Ok(Outcome::Found)
}

/// Shows the changes, and counts them.
fn compare_sections(mut old: Ruleset, new: &Ruleset, output: &mut Output) -> usize {
    spelling::align(&mut old.model, &new.model);
    let (old, new) = (Side::new(&old), Side::new(new));
    let mut report = Report { old: &old, new: &new, output, heading: None, changes: 0 };
    report.effects();
    report.facts();
    report.kinds();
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
    output: &'a mut Output,
    /// The last that was printed.
    heading: Option<String>,
    changes: usize,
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
                (None, Some(effect)) if is_declared(effect) => self.line(name, GOOD, "added    the effect", None),
                (Some(effect), None) if is_declared(effect) => self.line(name, BAD, "removed  the effect", None),
                (before, after) if steps(before) != steps(after) => {
                    let [before, after] = [before, after]
                        .map(|effect| effect.and_then(wording::formula).unwrap_or_else(|| "is a plain sum".to_owned()));
                    self.line(name, CHANGED, &format!("changed  it {before} -> it {after}"), None);
                }
                _ => {}
            }
            let [old, new] = [&old, &new].map(|all| all.get(name).map_or(&[][..], |rules| rules));
            for change in &pairing::changes(old, new) {
                self.rule(name, change);
            }
        }
    }

    fn rule(&mut self, effect: &str, change: &Change<'_>) {
        let (style, verb, side, meaning, amount) = match *change {
            Change::Removed(old) => (BAD, "removed", self.old, old, self.old.amount(old)),
            Change::Added(new) => (GOOD, "added", self.new, new, self.new.amount(new)),
            Change::Altered { old, new, .. } => {
                let (before, after) = (self.old.amount(old), self.new.amount(new));
                (
                    CHANGED,
                    "changed",
                    self.new,
                    new,
                    if before == after { after } else { format!("{before} -> {after}") },
                )
            }
        };
        let text = format!("{verb:7}  {amount} {}", wording::circumstances(side.model, meaning.rule));
        self.line(effect, style, &text, Some(&place(&side.ruleset.sources, meaning.rule.span)));
        let Change::Altered { old, new, has_other_needs: true } = *change else { return };
        let mut details = differences(&self.old.own_clauses(old, new), &self.new.own_clauses(new, old), "needs that");
        if details.is_empty() {
            details = differences(&self.old.involved(old.rule), &self.new.involved(new.rule), "depends on the");
        }
        if details.is_empty() {
            details.push("something that it names is now defined differently".to_owned());
        }
        for detail in &details {
            self.output.line(PLAIN, format!("           {detail}"));
        }
    }

    /// Rules are compared by the names that they read, so this is where another shape or default role shows.
    fn facts(&mut self) {
        let (old, new) = (self.old.facts(), self.new.facts());
        for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            match (old.get(name), new.get(name)) {
                (None, _) => self.line("Fact", GOOD, &format!("added    {name}"), None),
                (_, None) => self.line("Fact", BAD, &format!("removed  {name}"), None),
                (Some(before), Some(after)) if before != after => {
                    self.line("Fact", CHANGED, &format!("changed  {name}: {before} -> {after}"), None);
                }
                _ => {}
            }
        }
    }

    fn kinds(&mut self) {
        let (old, new) = (self.old.values(), self.new.values());
        for key @ &(kind, name) in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            match (old.get(key), new.get(key)) {
                (None, _) => self.line(kind, GOOD, &format!("added    {name}"), None),
                (_, None) => self.line(kind, BAD, &format!("removed  {name}"), None),
                (Some(old), Some(new)) => {
                    // An attribute that only one version of the language has is no change of the author's.
                    let both =
                        old.iter().filter_map(|(attribute, before)| Some((attribute, before, new.get(attribute)?)));
                    for (attribute, before, after) in both.filter(|(_, before, after)| before != after) {
                        let [before, after] = [before, after].map(|cell| cell.as_deref().unwrap_or("no"));
                        self.line(kind, CHANGED, &format!("changed  {name}, {attribute}: {before} -> {after}"), None);
                    }
                }
            }
        }
    }

    fn line(&mut self, heading: &str, style: Style, text: &str, place: Option<&str>) {
        if self.heading.as_deref() != Some(heading) {
            self.output.heading(heading);
            self.heading = Some(heading.to_owned());
        }
        match place {
            Some(place) => self.output.placed(style, format!("  {text}"), place),
            None => self.output.line(style, format!("  {text}")),
        }
        self.changes += 1;
    }
}

fn differences<T: Ord + std::fmt::Display>(old: &BTreeSet<T>, new: &BTreeSet<T>, verb: &str) -> Vec<String> {
    let gone = old.difference(new).map(|item| format!("no longer {verb} {item}"));
    gone.chain(new.difference(old).map(|item| format!("now {verb} {item}"))).collect()
}
