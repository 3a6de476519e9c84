//! Gives a build's facts in the positions of a loaded model.
//!
//! Where several of the build's facts or values have become one, sets are joined, counts add up, and a flag holds if
//! any does. Of single values and numbers, the first that is there counts.

use effects_runtime::support::{Reader, Request};

use super::binding::{Binding, Positions, owners};
use crate::limits::MAX_VALUES;
use crate::model::{FactId, Model, Shape};

pub(super) struct Translation {
    /// By the model's position, each with its positions in the build.
    facts: Vec<(Shape, Vec<usize>)>,
    kinds: Vec<Values>,
}

struct Values {
    to_build: Positions,
    to_model: Vec<usize>,
    are_in_place: bool,
}

impl Translation {
    /// There is none if the model and the build agree on all positions.
    pub(super) fn new(model: &Model, binding: &Binding) -> Option<Self> {
        let values = |to_build: &Positions| {
            let count = to_build.iter().flatten().max().map_or(0, |last| last + 1);
            Values {
                to_build: to_build.clone(),
                to_model: owners(to_build, count).into_iter().flatten().collect(),
                are_in_place: to_build.iter().enumerate().all(|(position, built)| *built == [position]),
            }
        };
        let translation = Self {
            facts: model.fact_ids().map(|fact| model.shape(fact)).zip(binding.facts.iter().cloned()).collect(),
            kinds: binding.values.iter().map(values).collect(),
        };
        // No rule reads a fact that the build lacks, unless it is optional.
        let is_unread = |fact: FactId| binding.facts[fact.0].is_empty() && !model.optional_facts.contains(&fact);
        let is_in_place = |fact: FactId| is_unread(fact) || translation.as_it_is(fact.0) == Some(fact.0);
        (!model.fact_ids().all(is_in_place)).then_some(translation)
    }

    /// The build's fact whose words are just those of the model's.
    fn as_it_is(&self, fact: usize) -> Option<usize> {
        let (shape, built) = &self.facts[fact];
        let &[built] = &built[..] else { return None };
        shape.kind().is_none_or(|kind| self.kinds[kind.0].are_in_place).then_some(built)
    }
}

/// The game, as the model sees it.
pub(super) struct Translated<'a> {
    pub(super) translation: &'a Translation,
    pub(super) game: &'a dyn Reader,
}

impl Reader for Translated<'_> {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        for request in requests {
            self.translate(request, &mut words[request.to..]);
        }
    }

    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64])) {
        self.game.each_instance(actor, visit);
    }
}

impl Translated<'_> {
    fn translate(&self, request: &Request, words: &mut [i64]) {
        if let Some(fact) = self.translation.as_it_is(request.fact) {
            return self.game.read(&[Request { fact, to: 0, ..*request }], words);
        }
        let (shape, facts) = &self.translation.facts[request.fact];
        let (kinds, actor) = (&self.translation.kinds, request.actor);
        let numbers = |keys| self.numbers(actor, facts, keys);
        let number = match *shape {
            Shape::One(kind) => {
                return words[0] = self.one(actor, facts, &kinds[kind.0]).try_into().unwrap_or(i64::MAX);
            }
            Shape::Set(kind) => return self.set(actor, facts, &kinds[kind.0], words),
            Shape::Counts(kind) => {
                let sum = numbers(&kinds[kind.0].to_build[request.key]).reduce(|sum, count| sum + count);
                sum.map(|sum| sum.min(u32::MAX.into()))
            }
            Shape::Numbers(kind) => numbers(&kinds[kind.0].to_build[request.key]).next(),
            Shape::Number => numbers(&[0]).next(),
            Shape::Flag => numbers(&[0]).max(),
        };
        effects_runtime::support::write_number(number, words);
    }

    fn words<const COUNT: usize>(&self, actor: usize, fact: usize, key: usize) -> [i64; COUNT] {
        let mut words = [0; COUNT];
        self.game.read(&[Request { actor, fact, key, to: 0 }], &mut words);
        words
    }

    /// Those that are there.
    fn numbers(&self, actor: usize, facts: &[usize], keys: &[usize]) -> impl Iterator<Item = i64> {
        let all = facts.iter().flat_map(move |&fact| keys.iter().map(move |&key| self.words(actor, fact, key)));
        all.filter_map(|[is_there, number]| (is_there != 0).then_some(number))
    }

    fn one(&self, actor: usize, facts: &[usize], values: &Values) -> usize {
        let value = |&fact: &usize| values.to_model.get(usize::try_from(self.words::<1>(actor, fact, 0)[0]).ok()?);
        facts.iter().find_map(value).copied().unwrap_or(values.to_build.len())
    }

    fn set(&self, actor: usize, facts: &[usize], values: &Values, words: &mut [i64]) {
        let words = &mut words[..=values.to_build.len().div_ceil(64)];
        words.fill(0);
        for &fact in facts {
            let [is_there, members @ ..] = &self.words::<{ 1 + MAX_VALUES / 64 }>(actor, fact, 0);
            words[0] |= is_there;
            for (&word, to_model) in members.iter().zip(values.to_model.chunks(64)) {
                let mut rest = word.cast_unsigned();
                while let Some(position) = to_model.get(rest.trailing_zeros() as usize) {
                    words[1 + position / 64] |= 1 << (position % 64);
                    rest &= rest - 1;
                }
            }
        }
    }
}
