//! The actors of a test, between two steps.

use std::collections::BTreeMap;

use crate::interpreter::{Facts, Interpreter, convert};
use crate::model::{Expr, FactId, Model, Run, Test, Value, ValueId, VariableId};

/// Actor 0 is `self`, and the test's other actors follow in order.
#[derive(Clone, Debug)]
pub struct Scene {
    given: BTreeMap<(usize, FactId), BTreeMap<Vec<ValueId>, Value>>,
    bindings: Vec<(VariableId, Value)>,
}

impl Scene {
    pub(super) fn new(test: &Test, run: &Run) -> Self {
        let arguments = test.parameters.iter().copied().zip(run.arguments.iter().cloned());
        let actors = test.actors.iter().copied().zip((1..).map(Value::Actor));
        let totals = test.pulsed.iter().map(|&(total, _)| (total, Value::whole(0)));
        Self { given: BTreeMap::new(), bindings: arguments.chain(actors).chain(totals).collect() }
    }

    /// What the test's parameters, actors and totals of pulses hold.
    #[must_use]
    pub fn bindings(&self) -> &[(VariableId, Value)] {
        &self.bindings
    }

    /// The value of one of the test's expressions.
    #[must_use]
    pub fn evaluate(&self, interpreter: &Interpreter, expr: &Expr) -> Value {
        interpreter.query(self).evaluate(expr, 0, &self.bindings)
    }

    pub(super) fn give(&mut self, model: &Model, actor: usize, fact: FactId, keys: Vec<ValueId>, value: Value) {
        self.given.entry((actor, fact)).or_default().insert(keys, convert(value, model[fact].ty));
    }
}

impl Facts for Scene {
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        self.given.get(&(actor, fact))?.get(keys).cloned()
    }
}
