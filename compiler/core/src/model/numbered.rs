//! The facts of a section file, from a game that answers in numbers.

use effects_runtime::support::values::Value;

use super::formula::Shape;
use super::ids::{FactId, ValueId};
use super::ruleset::Model;

impl Model {
    /// What a fact that was added by [`Self::add_shaped_fact`] is for these `keys`.
    ///
    /// `number` takes a value of the fact's kind, if it has a kind. It gives 1 for a value that the fact is or has,
    /// and for a flag that is on. It gives `None` while the fact is absent.
    pub fn fact_from_numbers(
        &self,
        fact: FactId,
        keys: &[ValueId],
        number: impl Fn(Option<ValueId>) -> Option<i64>,
    ) -> Option<Value> {
        match self.shape(fact) {
            Shape::One(kind) => self[kind].value_ids().find(|&value| number(Some(value)) == Some(1)).map(Value::One),
            Shape::Set(kind) => {
                let member = |value| number(Some(value)).map(|has| (has == 1).then_some(value));
                Some(Value::set(self[kind].value_ids().map(member).collect::<Option<Vec<_>>>()?.into_iter().flatten()))
            }
            Shape::Counts(_) | Shape::Numbers(_) | Shape::Number => number(keys.first().copied()).map(Value::whole),
            Shape::Flag => number(None).map(|on| Value::Flag(on == 1)),
        }
    }
}
