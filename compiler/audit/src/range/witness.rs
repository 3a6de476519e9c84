//! Facts that reach an amount, and no more of them than it takes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use effects_core::interpreter::{Facts, Interpreter};
use effects_core::model::{EffectId, FactId, Input, Model, Shape, Value, ValueId};

use super::inclusions::Inclusions;

/// How many rules may be evaluated to find that a fact does not matter.
const MOST_TRIALS: usize = 200_000;

/// A fact that is not here is absent.
#[derive(Clone, Debug, Default)]
pub struct Witness(pub BTreeMap<Input, Value>);

impl Facts for Witness {
    fn fact(&self, _: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        self.0.get(&keys.first().map_or(Input::Fact(fact), |&key| Input::Entry(fact, key))).cloned()
    }
}

impl Witness {
    /// Gives each set what the narrower facts hold. No rule tests the members that this adds.
    pub(super) fn complete(&mut self, inclusions: &Inclusions) {
        for fact in self.whole_facts() {
            if let (Some(mut members), Some(Value::Set(own))) =
                (self.narrower_members(fact, inclusions), self.0.get(&Input::Fact(fact)))
            {
                members.extend(own.iter());
                self.0.insert(Input::Fact(fact), Value::set(members));
            }
        }
    }

    /// Leaves out the facts that say nothing, such as an empty set that no rule minds. The amount stays the same.
    pub(super) fn trim(&mut self, interpreter: &Interpreter, effect: EffectId, inclusions: &Inclusions) {
        let (model, rules) = (interpreter.model(), interpreter.rules(effect).count());
        let amount = interpreter.query(self).amount(effect);
        let keeps_amount = |witness: &Self, fact, value| {
            let mut trial = witness.clone();
            trial.0.insert(Input::Fact(fact), value);
            interpreter.query(&trial).amount(effect) == amount
        };
        let mut idle = self.whole_facts();
        idle.retain(|&fact| {
            let others = alternatives(model, fact, &self.0[&Input::Fact(fact)]);
            let others = others.filter(|others| others.len() * rules <= MOST_TRIALS);
            others.is_some_and(|others| others.into_iter().all(|other| keeps_amount(self, fact, other)))
        });
        // The narrow ones go first: a wide fact cannot be absent while a narrower one is there.
        idle.sort_by_key(|&fact| Reverse(inclusions.wider(fact).len()));
        for fact in idle {
            if self.narrower_members(fact, inclusions).is_none() && keeps_amount(self, fact, Value::None) {
                self.0.remove(&Input::Fact(fact));
            }
        }
    }

    /// The same without the sets that only repeat the narrower facts, since `explain` fills those in.
    #[must_use]
    pub fn without_repeats(&self, model: &Model) -> Self {
        let inclusions = Inclusions::new(model, &model.inclusions);
        let is_repeat = |input: Input, value: &Value| match input {
            Input::Fact(fact) => self.narrower_members(fact, &inclusions).is_some_and(|all| Value::set(all) == *value),
            Input::Entry(..) | Input::Effect(_) => false,
        };
        let mut kept = self.clone();
        kept.0.retain(|&input, value| !is_repeat(input, value));
        kept
    }

    fn whole_facts(&self) -> Vec<FactId> {
        self.0.keys().filter_map(|input| if let Input::Fact(fact) = input { Some(*fact) } else { None }).collect()
    }

    /// All that the facts within `wide` hold. `None` if they are all absent.
    fn narrower_members(&self, wide: FactId, inclusions: &Inclusions) -> Option<BTreeSet<ValueId>> {
        let mut members: Option<BTreeSet<_>> = None;
        for narrow in self.whole_facts().into_iter().filter(|&narrow| inclusions.wider(narrow).contains(&wide)) {
            match &self.0[&Input::Fact(narrow)] {
                Value::One(value) => members.get_or_insert_default().extend([*value]),
                Value::Set(values) => members.get_or_insert_default().extend(values.iter()),
                _ => {}
            }
        }
        members
    }
}

/// The other values that must give the same amount, for a fact not to matter. `None` if it plainly does.
fn alternatives(model: &Model, fact: FactId, value: &Value) -> Option<Vec<Value>> {
    match (model.shape(fact), value) {
        (Shape::One(kind), _) => Some(model[kind].value_ids().map(Value::One).collect()),
        (_, Value::Set(members)) if !members.is_empty() => None,
        _ => Some(Vec::new()),
    }
}
