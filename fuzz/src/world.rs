//! Actors for any model, which the interpreter and the machine can both read.

use std::hash::{DefaultHasher, Hash, Hasher};

use effects_compiler::interpreter::{Facts, Instance, push_words};
use effects_compiler::machine::{Reader, Request};
use effects_compiler::model::{FactId, MILLION, Model, Ratio, Sort, Type, Value, ValueId, VariableId};
use effects_runtime::support::Standing;

/// Everything in it follows from the seed.
pub struct World<'a> {
    pub model: &'a Model,
    pub seed: u64,
}

impl World<'_> {
    /// `place` tells this list from others. The nth actor among them is actor n.
    pub fn arguments(&self, parameters: &[VariableId], place: impl Hash + Copy) -> Vec<Value> {
        let mut actors = 0;
        let argument = |&parameter: &VariableId| {
            let ty = self.model[parameter].ty;
            actors += usize::from(ty.sort == Sort::Actor);
            match self.value(ty, (place, parameter)) {
                Value::Actor(_) => Value::Actor(actors),
                value => value,
            }
        };
        parameters.iter().map(argument).collect()
    }

    pub fn words(&self, parameters: &[VariableId], arguments: &[Value]) -> Vec<i64> {
        let mut words = Vec::new();
        for (&parameter, argument) in parameters.iter().zip(arguments) {
            push_words(self.model, argument, self.model[parameter].ty, &mut words);
        }
        words
    }

    fn roll(&self, place: impl Hash) -> usize {
        let mut hasher = DefaultHasher::new();
        (self.seed, place).hash(&mut hasher);
        hasher.finish() as usize
    }

    fn value(&self, ty: Type, place: impl Hash + Copy) -> Value {
        let roll = self.roll(place);
        match ty.sort {
            _ if ty.is_optional && self.roll((place, "none")).is_multiple_of(4) => Value::None,
            Sort::Number(domain) => {
                let (least, greatest) = domain.limits.expect("a declared number has limits");
                let small = (roll / 4 % 16_000_000) as i64 - 4 * MILLION;
                let number = [least, greatest, small, small][roll % 4].clamp(least, greatest);
                let fraction = if domain.is_whole { number % MILLION } else { 0 };
                Value::Number(Ratio::from_millionths((number - fraction).into()))
            }
            Sort::Flag => Value::Flag(roll.is_multiple_of(2)),
            Sort::One(kind) => {
                roll.checked_rem(self.model[kind].values.len()).map_or(Value::None, |at| Value::One(ValueId(at)))
            }
            Sort::Set(kind) => Value::set(self.model[kind].value_ids().filter(|id| roll >> (id.0 % 32) & 1 == 1)),
            Sort::Actor => Value::Actor(0),
            Sort::Nothing | Sort::Error => Value::None,
        }
    }

    /// `key` counts through the ways to choose the fact's arguments.
    fn said(&self, actor: usize, fact: FactId, key: usize) -> Value {
        self.value(self.model[fact].ty, (actor, fact, key))
    }
}

impl Facts for World<'_> {
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        let count = |&parameter: &VariableId| self.model[self.model[parameter].ty.kind().unwrap()].values.len();
        let keys = self.model[fact].parameters.iter().map(count).zip(keys);
        Some(self.said(actor, fact, keys.fold(0, |key, (count, value)| key * count + value.0)))
    }

    fn instances(&self, actor: usize) -> Vec<Instance> {
        let copies = |modifier| (0..self.roll((actor, modifier)) % 3).map(move |copy| (modifier, copy));
        let instance = |(modifier, copy)| Instance {
            modifier,
            stacks: 1,
            arguments: self.arguments(&self.model[modifier].parameters, (actor, copy)),
            standing: Standing::default(),
        };
        self.model.modifier_ids().flat_map(copies).map(instance).collect()
    }
}

impl Reader for World<'_> {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        Request::each(requests, words, |request, words| {
            let (fact, mut said) = (FactId(request.fact), Vec::new());
            push_words(self.model, &self.said(request.actor, fact, request.key), self.model[fact].ty, &mut said);
            words.iter_mut().zip(said).for_each(|(word, said)| *word = said);
        });
    }

    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64])) {
        for Instance { modifier, stacks, arguments, .. } in self.instances(actor) {
            visit(modifier.0, stacks.into(), &self.words(&self.model[modifier].parameters, &arguments));
        }
    }
}
