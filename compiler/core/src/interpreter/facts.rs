//! What the interpreter asks of a game, and how the answers get their types.

use effects_runtime::support::Standing;
use effects_runtime::support::values::convert;

use crate::model::{FactId, Model, ModifierId, Sort, Type, Value, ValueId};

/// The actors of one query, by position. The game asked about actor 0.
pub trait Facts {
    /// `None` if the game does not say. The fact then has its default, or else the [`plainest`] value of its type.
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<Value>;

    /// The modifiers that are on an actor.
    fn instances(&self, _actor: usize) -> Vec<Instance> {
        Vec::new()
    }
}

/// One modifier on one actor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub modifier: ModifierId,
    pub stacks: i32,
    /// One for each of the modifier's parameters.
    pub arguments: Vec<Value>,
    /// Only explanations read this.
    pub standing: Standing,
}

/// A game that says nothing, for expressions that read no facts.
pub struct NoFacts;

impl Facts for NoFacts {
    fn fact(&self, _: usize, _: FactId, _: &[ValueId]) -> Option<Value> {
        None
    }
}

/// `none`, `false`, the empty set, the number nearest 0, or a kind's first value.
#[must_use]
pub fn plainest(model: &Model, ty: Type) -> Value {
    match ty.sort {
        _ if ty.is_optional => Value::None,
        Sort::Number(_) => convert(Value::whole(0), ty),
        Sort::Flag => Value::Flag(false),
        Sort::One(kind) => model[kind].value_ids().next().map_or(Value::None, Value::One),
        Sort::Set(_) => Value::set([]),
        Sort::Actor | Sort::Nothing | Sort::Error => Value::None,
    }
}
