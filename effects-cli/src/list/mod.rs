//! `effects list`.

mod data;
mod formulas;
mod found;
mod page;

use std::path::PathBuf;

use effects_compiler::model::{EffectId, FactId, KindId, Model, Reads, Rule};

use crate::input::{Reading, Ruleset, place};
use crate::json::{self, Format};
use crate::output::{Output, PLAIN};
use crate::uses::{self, Dependents, Thing, Uses, Value};
use crate::wording;
use data::Data;
use found::Found;

const EXAMPLES: &str = "\
Examples:
  effects list hero.rules                all that it declares
  effects list hero.rules Damage         a name's lines, rows or cells, and what reads it
  effects list my_rules                  the effects, and the facts that each reads
  effects list my_rules Make_Content     the rules of an effect
  effects list my_rules Temple           the rules that start or stop with a building, tech or other name
  effects list my_rules Tech             the names of a kind";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A ruleset's file or folder
    ruleset: PathBuf,
    /// An effect, a fact, a kind, or a name such as a building's
    name: Option<String>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let ruleset = arguments.reading.open(&arguments.ruleset)?;
    let model = &ruleset.model;
    if model.has_formulas {
        return formulas::list(&ruleset, arguments.name.as_deref(), arguments.format, output);
    }
    let uses = &Uses::new(model);
    if arguments.format == Format::Json {
        let data = Data::new(&ruleset, uses);
        let object = match &arguments.name {
            Some(typed) => data.matches(typed, &Found::new(typed, model, uses)?),
            None => data.effects(),
        };
        json::print(object, output);
        return Ok(());
    }
    let mut lister = Lister { ruleset: &ruleset, model, uses, reads: model.reads(), output };
    let Some(typed) = &arguments.name else {
        lister.effects();
        return Ok(());
    };
    let Found { kind, things, by_category } = Found::new(typed, model, uses)?;
    if let Some(kind) = kind {
        lister.kind(kind);
    }
    for thing in things {
        lister.thing(thing);
    }
    lister.readers(&format!("As a class, flag or group, {typed} affects"), &by_category);
    Ok(())
}

struct Lister<'a> {
    ruleset: &'a Ruleset,
    model: &'a Model,
    uses: &'a Uses<'a>,
    reads: Vec<Reads>,
    output: &'a mut Output,
}

impl Lister<'_> {
    fn effects(&mut self) {
        let mut effects: Vec<_> = self.model.effect_ids().collect();
        effects.sort_by_key(|&effect| &self.model[effect].name.rule_name);
        let (used, unused): (Vec<_>, Vec<_>) =
            effects.into_iter().partition(|effect| !self.uses.rules[effect.0].is_empty());
        let name = |effect: &EffectId| self.model[*effect].name.rule_name.as_str();
        let width = used.iter().map(|effect| name(effect).chars().count()).max().unwrap_or(0).min(40);
        for effect in &used {
            let rules = wording::count(self.uses.rules[effect.0].len(), "rule");
            self.output.line(PLAIN, format!("{:width$}  {rules:9}  reads {}", name(effect), self.facts_of(*effect)));
        }
        if !unused.is_empty() {
            self.output.heading("Effects without rules");
            self.output.wrapped("  ", &unused.iter().map(name).collect::<Vec<_>>().join(", "));
        }
    }

    fn facts_of(&self, effect: EffectId) -> String {
        let name = |fact: &FactId| self.model[*fact].name.rule_name.as_str();
        let names: Vec<_> = self.reads[effect.0].facts.iter().map(name).collect();
        if names.is_empty() { "no facts".to_owned() } else { names.join(", ") }
    }

    fn kind(&mut self, kind: KindId) {
        let kind = &self.model[kind];
        self.output.heading(format!("Kind {}", kind.name.rule_name));
        for value in &kind.values {
            self.output.line(PLAIN, format!("  {}", value.rule_name));
        }
    }

    fn thing(&mut self, thing: Thing) {
        let name = thing.name(self.model);
        self.output.heading(format!("{} {}", thing.sort(self.model), name.rule_name));
        match thing {
            Thing::Effect(effect) => self.effect(effect),
            Thing::Value(value) => self.value(value),
            Thing::Fact(fact) => {
                self.output.wrapped("  ", format!("It is {}. {}", self.model.type_of(fact), name.help).trim_end());
            }
        }
        let dependents = self.uses.dependence.of(thing);
        let mut told = Vec::new();
        if let Thing::Value((kind, _)) = thing {
            told = [&dependents.starting[..], &dependents.stopping, &dependents.for_others].concat();
            self.sides(kind, &dependents);
        }
        let rest = self.uses.concerned_apart_from(thing, &told, &dependents);
        self.readers("Affects", &rest);
        if told.is_empty() && rest.is_empty() && !matches!(thing, Thing::Effect(_)) {
            self.output.line(PLAIN, "  No rule depends on it.");
        }
    }

    fn sides(&mut self, kind: KindId, dependents: &Dependents<'_>) {
        self.readers("Starts rules of", &dependents.starting);
        self.readers("Stops rules of", &dependents.stopping);
        if !dependents.for_others.is_empty() {
            let kind = &self.model[kind].name.rule_name;
            self.output.heading(format!("Rules for a different {kind}"));
            for rules in dependents.for_others.chunk_by(|a, b| a.effect == b.effect) {
                let effect = &self.model[rules[0].effect].name.rule_name;
                self.output.line(PLAIN, format!("  {} of {effect}", wording::count(rules.len(), "rule")));
            }
        }
    }

    fn effect(&mut self, effect: EffectId) {
        for paragraph in wording::paragraphs(&self.model[effect].name.help) {
            self.output.wrapped("  ", paragraph);
        }
        if let Some(formula) = wording::formula(&self.model[effect]) {
            self.output.line(PLAIN, format!("  It {formula}."));
        }
        self.output.wrapped("  ", &format!("It reads {}.", self.facts_of(effect)));
        self.output.heading(wording::count(self.uses.rules[effect.0].len(), "rule"));
        self.rules(&self.uses.rules[effect.0]);
    }

    fn value(&mut self, (kind, value): Value) {
        for attribute in uses::attributes(self.model, kind) {
            if let Some(cell) = wording::cell(self.model, attribute, value) {
                self.output.line(PLAIN, format!("  {}: {cell}", wording::attribute(attribute)));
            }
        }
        for &(attribute, referrer) in self.uses.referrers.get(&(kind, value)).into_iter().flatten() {
            let referrer = Thing::Value(referrer);
            let (sort, name) = (referrer.sort(self.model), &referrer.name(self.model).rule_name);
            self.output.line(PLAIN, format!("  in \"{}\" of the {sort} {name}", wording::attribute(attribute)));
        }
    }

    fn readers(&mut self, verb: &str, rules: &[&Rule]) {
        for rules in rules.chunk_by(|a, b| a.effect == b.effect) {
            self.output.heading(format!("{verb} {}", self.model[rules[0].effect].name.rule_name));
            self.rules(rules);
        }
    }

    fn rules(&mut self, rules: &[&Rule]) {
        for rule in rules {
            let place = place(&self.ruleset.sources, rule.span);
            self.output.placed(PLAIN, format!("  {}", wording::rule(self.model, rule)), &place);
        }
    }
}
