//! The facts that `--fact` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::{Context, bail};
use effects_compiler::interpreter::Facts;
use effects_compiler::model::{FactId, Kind, Model, Shape, Value, ValueId};

use crate::lookup;

/// What a game's `Facts` can give.
const NUMBERS: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
const COUNTS: RangeInclusive<i64> = 0..=u32::MAX as i64;

/// For each fact that is not absent, a number for each of its values, or one for no value.
pub struct Target<'a> {
    model: &'a Model,
    numbers: BTreeMap<FactId, BTreeMap<Option<ValueId>, i64>>,
    /// The facts that the flags name. The others in `numbers` come from these.
    given: BTreeSet<FactId>,
}

impl<'a> Target<'a> {
    pub fn parse(model: &'a Model, flags: &[String]) -> anyhow::Result<Self> {
        let mut target = Self { model, numbers: BTreeMap::new(), given: BTreeSet::new() };
        for flag in flags {
            target.add(flag).with_context(|| format!("in `--fact {flag}`"))?;
        }
        target.given = target.numbers.keys().copied().collect();
        target.widen();
        Ok(target)
    }

    pub fn has(&self, fact: FactId) -> bool {
        self.numbers.contains_key(&fact)
    }

    pub fn is_given(&self, fact: FactId) -> bool {
        self.given.contains(&fact)
    }

    pub fn given(&self) -> impl Iterator<Item = FactId> {
        self.given.iter().copied()
    }

    /// A fact that was given, and the wider ones that get their values from it.
    pub fn filled_by(&self, fact: FactId) -> BTreeSet<FactId> {
        let (mut filled, mut pending) = (BTreeSet::new(), vec![fact]);
        while let Some(next) = pending.pop() {
            if filled.insert(next) {
                let steps =
                    self.model.inclusions.iter().filter(|(narrow, wide)| *narrow == next && !self.is_given(*wide));
                pending.extend(steps.map(|&(_, wide)| wide));
            }
        }
        filled
    }

    fn add(&mut self, flag: &str) -> anyhow::Result<()> {
        let model = self.model;
        let (name, text) = flag.split_once('=').map_or((flag, None), |(name, text)| (name, Some(text.trim())));
        let names = model.facts.iter().map(|fact| &fact.name);
        let fact = FactId(lookup::position(name, names, "fact", "`effects list` shows those that each effect reads")?);
        let shape = model.shape(fact);
        let Some(text) = text.or((shape == Shape::Flag).then_some("true")) else {
            bail!("`{name}` needs `=` and {}", model.type_of(fact));
        };
        if self.has(fact) && matches!(shape, Shape::One(_) | Shape::Number | Shape::Flag) {
            bail!("`{name}` is given twice, and it is {}", model.type_of(fact));
        }
        let entries = self.numbers.entry(fact).or_default();
        match shape {
            Shape::One(kind) => entries.extend([(Some(lookup::value(text, &model[kind])?), 1)]),
            Shape::Number => entries.extend([(None, number(text, &NUMBERS)?)]),
            Shape::Flag => entries.extend([(None, lookup::truth(text)?.into())]),
            Shape::Set(kind) => {
                for item in items(&model[kind], text) {
                    entries.insert(Some(lookup::value(item, &model[kind])?), 1);
                }
            }
            Shape::Counts(kind) | Shape::Numbers(kind) => {
                let range = if matches!(shape, Shape::Counts(_)) { &COUNTS } else { &NUMBERS };
                for item in items(&model[kind], text) {
                    let (name, amount) = with_amount(&model[kind], item);
                    let total = entries.entry(Some(lookup::value(name, &model[kind])?)).or_default();
                    *total += number(amount, range)?;
                    if !range.contains(total) {
                        bail!("`{name}` adds up to {total}, which is not from {} to {}", range.start(), range.end());
                    }
                }
            }
        }
        Ok(())
    }

    /// What the player knows, the world knows too, unless a flag says what the world knows.
    fn widen(&mut self) {
        let steps: Vec<_> = self.model.inclusions.iter().filter(|&&(_, wide)| !self.has(wide)).collect();
        // No chain is longer than the number of steps.
        for &&(narrow, wide) in steps.iter().cycle().take(steps.len() * steps.len()) {
            if let Some(entries) = self.numbers.get(&narrow).cloned() {
                self.numbers.entry(wide).or_default().extend(entries);
            }
        }
    }
}

impl Facts for Target<'_> {
    fn fact(&self, _: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        let numbers = self.numbers.get(&fact)?;
        self.model.fact_from_numbers(fact, keys, |value| Some(numbers.get(&value).copied().unwrap_or(0)))
    }
}

/// A name that itself holds a comma can have a flag of its own.
fn items<'a>(kind: &Kind, text: &'a str) -> Vec<&'a str> {
    if lookup::find(with_amount(kind, text).0, kind.values.iter()).is_some() {
        return vec![text];
    }
    text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// `Ring:2`, or just `Ring` for one.
fn with_amount<'a>(kind: &Kind, item: &'a str) -> (&'a str, &'a str) {
    let is_name = lookup::find(item, kind.values.iter()).is_some();
    item.rsplit_once(':').filter(|(_, amount)| !is_name && !amount.contains(',')).unwrap_or((item, "1"))
}

fn number(text: &str, range: &RangeInclusive<i64>) -> anyhow::Result<i64> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.with_context(|| format!("`{text}` is not a whole number from {} to {}", range.start(), range.end()))
}
