//! Plans the effects that are plain sums as one circuit of shared gates, for batches.

use std::collections::BTreeMap;

use effects_runtime::support::Formula;

use super::{Logic, Simplifier};
use effects_core::model::{ConditionId, EffectId, FactId, Input, Model, Node, Op, Reads, Rule, Shape};

/// A batch keeps 11 bytes on its stack for each wire. Effects that do not fit are worked out one target at a time.
const MOST_WIRES: usize = 4096;

/// A bit that is read from a target.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tap {
    /// Whether a set has the value at this position. The one after the last value means "the set is there".
    Member(FactId, usize),
    /// A test of a fact that is not a set.
    Answer(Input, Logic),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wire {
    Tap(Tap),
    /// On where all these are. They come before it.
    Gate(Vec<Signal>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Signal {
    pub(crate) wire: usize,
    pub(crate) is_opposite: bool,
}

impl Signal {
    fn opposite_if(self, is_opposite: bool) -> Self {
        Self { is_opposite: self.is_opposite != is_opposite, ..self }
    }
}

pub(crate) struct Circuit {
    pub(crate) wires: Vec<Wire>,
    /// By effect, what each signal adds. Empty for an effect that is left out.
    pub(crate) terms: Vec<BTreeMap<Signal, i64>>,
}

/// `rules` and `reads` are by effect.
pub(crate) fn circuit(model: &Model, simplifier: &Simplifier<'_>, rules: &[Vec<&Rule>], reads: &[Reads]) -> Circuit {
    let mut wiring = Wiring { model, simplifier, wires: Vec::new(), known: BTreeMap::new(), named: BTreeMap::new() };
    let terms = model.effect_ids().map(|effect| {
        let terms = is_plain_sum(model, effect, &rules[effect.0], &reads[effect.0]);
        terms.then(|| wiring.all_or_nothing(model[effect].base, &rules[effect.0])).flatten().unwrap_or_default()
    });
    Circuit { terms: terms.collect(), wires: wiring.wires }
}

fn is_plain_sum(model: &Model, effect: EffectId, rules: &[&Rule], reads: &Reads) -> bool {
    let formula = model[effect].formula();
    let values = || rules.iter().map(|rule| rule.value).chain([formula.base]);
    (formula.stacking, formula.limits) == (Formula::SUM.stacking, Formula::SUM.limits)
        && rules.iter().all(|rule| rule.op == Op::Add && rule.scale.is_none() && rule.group.is_none())
        && values().all(|value| value % 1000 == 0)
        && values().map(|value| (value / 1000).abs()).sum::<i64>() <= i32::MAX.into()
        && !reads.nodes.iter().any(|node| matches!(node, Node::Effect(_)))
}

struct Wiring<'a> {
    model: &'a Model,
    simplifier: &'a Simplifier<'a>,
    wires: Vec<Wire>,
    known: BTreeMap<Wire, usize>,
    named: BTreeMap<ConditionId, Signal>,
}

/// Each method gives `None` once there is no room for another wire.
impl Wiring<'_> {
    /// An effect that does not fit gives back the room that it took.
    fn all_or_nothing(&mut self, base: i64, rules: &[&Rule]) -> Option<BTreeMap<Signal, i64>> {
        let kept = self.wires.len();
        let terms = self.terms(base, rules);
        if terms.is_none() {
            for wire in self.wires.drain(kept..) {
                self.known.remove(&wire);
            }
            self.named.retain(|_, signal| signal.wire < kept);
        }
        terms
    }

    fn terms(&mut self, base: i64, rules: &[&Rule]) -> Option<BTreeMap<Signal, i64>> {
        let mut terms = BTreeMap::new();
        if base != 0 {
            terms.insert(self.signal(&Logic::TRUE)?, base / 1000);
        }
        for rule in rules {
            *terms.entry(self.signal(&self.simplifier.simplify(&rule.condition()))?).or_default() += rule.value / 1000;
        }
        Some(terms)
    }

    fn signal(&mut self, logic: &Logic) -> Option<Signal> {
        let answer = |input, test| Wire::Tap(Tap::Answer(input, test));
        Some(match *logic {
            Logic::Among { fact, .. } => self.wire(answer(Input::Fact(fact), logic.clone()))?,
            Logic::AtLeast { input, least, wanted } => {
                self.wire(answer(input, Logic::AtLeast { input, least, wanted: true }))?.opposite_if(!wanted)
            }
            Logic::Known { input, wanted } => {
                let wire = if let Input::Fact(fact) = input
                    && let Shape::Set(kind) = self.model[fact].shape
                {
                    Wire::Tap(Tap::Member(fact, self.model[kind].values.len()))
                } else {
                    answer(input, Logic::Known { input, wanted: true })
                };
                self.wire(wire)?.opposite_if(!wanted)
            }
            Logic::Meets { fact, ref values, wanted } => {
                let members = values.iter().map(|&value| self.wire(Wire::Tap(Tap::Member(fact, value))));
                let members = members.collect::<Option<_>>()?;
                self.gate(members, false)?.opposite_if(!wanted)
            }
            Logic::All(ref parts) | Logic::Any(ref parts) => {
                let inputs = parts.iter().map(|part| self.signal(part)).collect::<Option<_>>()?;
                self.gate(inputs, matches!(logic, Logic::All(_)))?
            }
            Logic::Call { condition, wanted } => {
                if !self.named.contains_key(&condition) {
                    let signal = self.signal(self.simplifier.named(condition, true))?;
                    self.named.insert(condition, signal);
                }
                self.named[&condition].opposite_if(!wanted)
            }
        })
    }

    /// "Any" is the opposite of "all of the opposites".
    fn gate(&mut self, inputs: Vec<Signal>, is_all: bool) -> Option<Signal> {
        if let [only] = inputs[..] {
            return Some(only);
        }
        let inputs = inputs.into_iter().map(|input| input.opposite_if(!is_all)).collect();
        Some(self.wire(Wire::Gate(inputs))?.opposite_if(!is_all))
    }

    fn wire(&mut self, wire: Wire) -> Option<Signal> {
        let position = match self.known.get(&wire) {
            Some(&position) => position,
            None if self.wires.len() == MOST_WIRES => return None,
            None => {
                self.known.insert(wire.clone(), self.wires.len());
                self.wires.push(wire);
                self.wires.len() - 1
            }
        };
        Some(Signal { wire: position, is_opposite: false })
    }
}
