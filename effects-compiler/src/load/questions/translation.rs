//! Shows a game's actors in the positions of a loaded file.

use std::sync::Arc;

use effects_runtime::support::{Reader, Request, Standing};

use super::binding::Binding;
use super::order::{Order, Side};
use super::words::Words;
use crate::model::{FactId, Model, Type, VariableId};

/// How a build and a loaded file differ in their order of things.
#[derive(Debug)]
pub(super) struct Translation {
    /// The order of each kind's values, by the loaded kind.
    values: Vec<Arc<Order>>,
    /// By the loaded position.
    facts: Vec<Fact>,
    /// By the build's position: the loaded one, and what rewrites the arguments.
    modifiers: Vec<(usize, Words)>,
    clocks: Order,
    /// Whether the game can be read as it is.
    is_idle: bool,
}

#[derive(Debug)]
struct Fact {
    built: usize,
    /// The orders of its parameters' kinds, or none if they are all the same on both sides.
    keys: Vec<Arc<Order>>,
    value: Words,
}

impl Translation {
    pub(super) fn new(model: &Model, binding: &Binding) -> Self {
        let values: Vec<_> = binding.values.iter().cloned().map(Arc::new).collect();
        let fact = |id: FactId| {
            let kinds = model[id].parameters.iter().filter_map(|&key| model[key].ty.kind());
            let keys: Vec<_> = kinds.map(|kind| values[kind.0].clone()).collect();
            Fact {
                built: binding.facts.to(Side::Built, id.0),
                keys: if keys.iter().all(|order| order.is_same()) { Vec::new() } else { keys },
                value: Words::new(model, &values, [model[id].ty]),
            }
        };
        let facts: Vec<_> = model.fact_ids().map(fact).collect();
        let is_idle = binding.facts.is_same() && facts.iter().all(|fact| fact.keys.is_empty() && fact.value.are_same());
        let modifier = |built| {
            let loaded = binding.modifiers.to(Side::Loaded, built);
            (loaded, Words::new(model, &values, model.modifiers[loaded].parameters.iter().map(|&id| model[id].ty)))
        };
        let modifiers: Vec<_> = (0..binding.modifiers.len()).map(modifier).collect();
        let is_idle = is_idle && binding.modifiers.is_same() && modifiers.iter().all(|(_, words)| words.are_same());
        Self { values, facts, modifiers, clocks: binding.clocks.clone(), is_idle: is_idle && binding.clocks.is_same() }
    }

    /// What rewrites the words of values of these types, one after another.
    pub(super) fn words(&self, model: &Model, types: impl IntoIterator<Item = Type>) -> Words {
        Words::new(model, &self.values, types)
    }

    /// The same, for the arguments of some parameters.
    pub(super) fn arguments(&self, model: &Model, parameters: &[VariableId]) -> Words {
        self.words(model, parameters.iter().map(|&parameter| model[parameter].ty))
    }

    /// Calls `work` with the game as the loaded file sees it.
    #[inline]
    pub(super) fn reading<T>(&self, game: &dyn Reader, work: impl FnOnce(&dyn Reader) -> T) -> T {
        let translated = Translated { translation: self, game };
        work(if self.is_idle { game } else { &translated })
    }
}

impl Fact {
    /// A key has a digit for each parameter, and the last changes fastest.
    fn built_key(&self, loaded: usize) -> usize {
        let (mut rest, mut built, mut stride) = (loaded, 0, 1);
        for order in self.keys.iter().rev() {
            built += order.to(Side::Built, rest % order.len()) * stride;
            rest /= order.len();
            stride *= order.len();
        }
        built + rest * stride
    }
}

struct Translated<'a> {
    translation: &'a Translation,
    game: &'a dyn Reader,
}

impl Reader for Translated<'_> {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        Request::each(requests, words, |request, words| {
            let fact = &self.translation.facts[request.fact];
            let built = Request { actor: request.actor, fact: fact.built, key: fact.built_key(request.key), to: 0 };
            self.game.read(&[built], words);
            fact.value.rewrite(Side::Loaded, words);
        });
    }

    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64])) {
        self.game.each_instance(actor, &mut |built, stacks, arguments| {
            let (loaded, words) = &self.translation.modifiers[built];
            words.passing(Side::Loaded, arguments, |arguments| visit(*loaded, stacks, arguments));
        });
    }

    fn each_standing(&self, actor: usize, visit: &mut dyn FnMut(Standing)) {
        self.game.each_standing(actor, &mut |mut standing| {
            for (clock, _) in &mut standing.time_left {
                *clock = self.translation.clocks.to(Side::Loaded, *clock);
            }
            visit(standing);
        });
    }
}
