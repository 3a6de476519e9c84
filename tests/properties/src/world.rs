//! A random target, which serves both the generated `Facts` and the naive evaluator.

use effects_compiler::interpreter;
use effects_compiler::model::{self, FactId, Model, Value, ValueId};
use effects_runtime::{Kind, Set};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::random::{Ruleset, Shape};

pub struct World<'a> {
    ruleset: &'a Ruleset,
    /// For each fact, a number for each value of its kind, or just one. A value that it has is 1.
    pub cells: Vec<Vec<Option<i64>>>,
}

impl<'a> World<'a> {
    pub fn random(ruleset: &'a Ruleset, rng: &mut Xoshiro256PlusPlus) -> Self {
        let (absent_share, extreme_share) = (*[0.0, 0.0, 0.3].choose(rng).unwrap(), *[0.0, 0.3].choose(rng).unwrap());
        let cells = ruleset.facts.iter().map(|fact| {
            let length = fact.shape.kind().map_or(1, |kind| ruleset.kinds[kind].values.len());
            let (is_absent, chosen) = (rng.random_bool(absent_share), rng.random_range(0..length.max(1)));
            let cell = |value| match fact.shape {
                _ if is_absent => None,
                Shape::One(_) => Some(i64::from(value == chosen)),
                Shape::Set(_) | Shape::Flag => Some(rng.random_range(0..=1)),
                Shape::Counts(_) if rng.random_bool(absent_share) => None,
                Shape::Counts(_) if rng.random_bool(extreme_share) => {
                    [u32::MAX, 1 << 31, rng.random()].map(i64::from).choose(rng).copied()
                }
                Shape::Counts(_) => Some(rng.random_range(0..4)),
                Shape::Number if rng.random_bool(extreme_share) => {
                    [i32::MIN, i32::MAX, rng.random()].map(i64::from).choose(rng).copied()
                }
                Shape::Number => [rng.random_range(-4..=4), rng.random_range(-120..=200)].choose(rng).copied(),
            };
            (0..length).map(cell).collect()
        });
        Self { ruleset, cells: cells.collect() }
    }

    pub fn one_of<K: Kind>(&self, fact: usize) -> Option<K> {
        self.set_of(fact)?.iter().next()
    }

    pub fn set_of<K: Kind>(&self, fact: usize) -> Option<Set<K>> {
        let members = K::ALL.iter().copied().filter(|&value| self.count_of(fact, value) == Some(1));
        self.cells[fact].iter().all(Option::is_some).then(|| members.collect())
    }

    /// By name, because a shuffled build has its values in another order.
    pub fn count_of(&self, fact: usize, value: impl Kind) -> Option<u32> {
        let names = &self.ruleset.kinds[self.ruleset.facts[fact].shape.kind().unwrap()].values;
        let position = names.iter().position(|name| name == value.rule_name()).unwrap();
        self.cells[fact][position].map(|count| count.try_into().unwrap())
    }

    pub fn number_of(&self, fact: usize) -> Option<i32> {
        self.cells[fact][0].map(|number| number.try_into().unwrap())
    }
}

/// For a file that is not shuffled, so that positions agree.
impl interpreter::Facts for World<'_> {
    fn fact(&self, _: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        let cells = &self.cells[fact.0];
        let mut members = (0..cells.len()).filter(|&value| cells[value] == Some(1)).map(ValueId);
        match self.ruleset.facts[fact.0].shape {
            Shape::One(_) => members.next().map(Value::One),
            Shape::Set(_) => cells.iter().all(Option::is_some).then(|| Value::set(members)),
            Shape::Counts(_) => cells[keys[0].0].map(Value::whole),
            Shape::Number => cells[0].map(Value::whole),
            Shape::Flag => cells[0].map(|on| Value::Flag(on == 1)),
        }
    }
}

/// A target that knows facts and values by their rule names, and so needs nothing of the compiler.
pub trait NamedFacts {
    fn one(&self, fact: &str) -> Option<&str>;

    /// A set gives 1 for a value that it has, and 0 for any other or for none.
    fn number(&self, fact: &str, value: Option<&str>) -> Option<i64>;
}

/// Serves [`NamedFacts`] to the interpreter.
pub struct ByName<'a, F> {
    pub model: &'a Model,
    pub facts: &'a F,
}

impl<F: NamedFacts> interpreter::Facts for ByName<'_, F> {
    fn fact(&self, _: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        let (name, shape) = (&self.model[fact].name.rule_name, self.model.shape(fact));
        self.model.fact_from_numbers(fact, keys, |value| {
            let value = value.map(|value| &*self.model[shape.kind().unwrap()][value].rule_name);
            match shape {
                model::Shape::One(_) => self.facts.one(name).map(|one| (Some(one) == value).into()),
                _ => self.facts.number(name, value),
            }
        })
    }
}
