//! What is read through formulas and effects.
//!
//! Many readers share one graph, so what lies below each node is worked out once. It is kept as bits,
//! because thousands of nodes may each reach thousands of names.

use std::cell::OnceCell;

use super::dependencies::{Node, Reads};
use super::ids::{EffectId, FactId, KindId, ValueId};
use super::ruleset::Model;

/// The model must be free of cycles.
pub struct Closures<'a> {
    model: &'a Model,
    /// What each effect's rules read themselves.
    direct: Vec<Reads>,
    /// The first bit of each kind's values. The facts come before them, and then the effects.
    first_bits: Vec<usize>,
    /// The effects, then the formulas.
    below: Vec<OnceCell<Bits>>,
}

impl<'a> Closures<'a> {
    #[must_use]
    pub fn new(model: &'a Model) -> Self {
        Self::with(model, model.direct_reads())
    }

    /// These follow formulas only, as if no effect had rules.
    #[must_use]
    pub fn stopping_at_effects(model: &'a Model) -> Self {
        Self::with(model, vec![Reads::default(); model.effects.len()])
    }

    fn with(model: &'a Model, direct: Vec<Reads>) -> Self {
        let first_bits = model.kinds.iter().scan(model.facts.len() + model.effects.len(), |next, kind| {
            Some(std::mem::replace(next, *next + kind.values.len()))
        });
        let below = vec![OnceCell::new(); model.effects.len() + model.formulas.len()];
        Self { model, direct, first_bits: first_bits.collect(), below }
    }

    /// All that an effect reads. Its `nodes` are the effects among that.
    #[must_use]
    pub fn of_effect(&self, effect: EffectId) -> Reads {
        self.follow(&self.direct[effect.0])
    }

    /// `reads`, with all that is read through its nodes. Of the nodes, only the effects are given.
    #[must_use]
    pub fn follow(&self, reads: &Reads) -> Reads {
        if reads.nodes.is_empty() {
            return reads.clone();
        }
        let (mut facts, mut nodes, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for bit in self.bits(reads).ones() {
            if let Some(kind) = self.first_bits.partition_point(|&first| first <= bit).checked_sub(1) {
                values.push((KindId(kind), ValueId(bit - self.first_bits[kind])));
            } else if let Some(effect) = bit.checked_sub(self.model.facts.len()) {
                nodes.push(Node::Effect(EffectId(effect)));
            } else {
                facts.push(FactId(bit));
            }
        }
        Reads {
            facts: facts.into_iter().collect(),
            values: values.into_iter().collect(),
            nodes: nodes.into_iter().collect(),
        }
    }

    fn bits(&self, reads: &Reads) -> Bits {
        let mut bits = Bits::default();
        for fact in &reads.facts {
            bits.insert(fact.0);
        }
        for (kind, value) in &reads.values {
            bits.insert(self.first_bits[kind.0] + value.0);
        }
        for &node in &reads.nodes {
            let slot = match node {
                Node::Effect(effect) => {
                    bits.insert(self.model.facts.len() + effect.0);
                    effect.0
                }
                Node::Formula(named) => self.model.effects.len() + named.0,
            };
            bits.add_all(self.below[slot].get_or_init(|| self.bits(&self.model.reads_of(node, &self.direct))));
        }
        bits
    }
}

impl Model {
    /// What each effect reads, through formulas and other effects too.
    #[must_use]
    pub fn reads(&self) -> Vec<Reads> {
        let closures = Closures::new(self);
        self.effect_ids().map(|effect| closures.of_effect(effect)).collect()
    }
}

#[derive(Clone, Default)]
struct Bits(Vec<u64>);

impl Bits {
    fn insert(&mut self, bit: usize) {
        self.0.resize(self.0.len().max(bit / 64 + 1), 0);
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    fn add_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (word, added) in self.0.iter_mut().zip(&other.0) {
            *word |= added;
        }
    }

    fn ones(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate().filter(|&(_, &word)| word != 0);
        words.flat_map(|(index, word)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| index * 64 + bit))
    }
}
