//! The actors of a test, between two steps.

use std::collections::BTreeMap;

use effects_runtime::Fixed;
use effects_runtime::support::{Happening, Store, short};

use crate::interpreter::{Facts, Instance, InterpretedModifiers, Interpreter, convert};
use crate::model::{ClockId, Expr, FactId, Model, Ratio, Run, Test, Value, ValueId, VariableId};

/// Actor 0 is `self`, and the test's other actors follow in order.
#[derive(Clone, Debug)]
pub struct Scene {
    given: BTreeMap<(usize, FactId), BTreeMap<Vec<ValueId>, Value>>,
    bindings: Vec<(VariableId, Value)>,
    /// For each actor, its modifiers as the engine keeps them, and as the interpreter reads them.
    modifiers: Vec<(Store, Vec<Instance>)>,
}

impl Scene {
    pub(super) fn new(test: &Test, run: &Run) -> Self {
        let arguments = test.parameters.iter().copied().zip(run.arguments.iter().cloned());
        let actors = test.actors.iter().copied().zip((1..).map(Value::Actor));
        let totals = test.pulsed.iter().map(|&(total, _)| (total, Value::whole(0)));
        let modifiers = vec![(Store::new(), Vec::new()); test.actors.len() + 1];
        Self { given: BTreeMap::new(), bindings: arguments.chain(actors).chain(totals).collect(), modifiers }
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

    /// Lets `change` change an actor's modifiers.
    pub(super) fn change(&mut self, model: &Model, actor: usize, change: impl FnOnce(&mut Store)) {
        let (store, instances) = &mut self.modifiers[actor];
        change(store);
        *instances = store.instances().map(|instance| Instance::of(model, instance)).collect();
    }

    /// Advances a clock for every actor, and adds up the pulses of `self`.
    pub(super) fn wait(
        &mut self,
        model: &Model,
        rules: &InterpretedModifiers<'_>,
        test: &Test,
        clock: ClockId,
        time: Fixed,
    ) {
        let mut pulses = Vec::new();
        for actor in 0..self.modifiers.len() {
            self.change(model, actor, |store| {
                store.advance(rules, short(clock.0), time.into(), |_, happening| {
                    if let (0, Happening::Pulse { value, millionths, count }) = (actor, happening) {
                        pulses.push((ValueId(value), millionths.saturating_mul(count.try_into().unwrap_or(i64::MAX))));
                    }
                });
            });
        }
        for &(variable, pulse) in &test.pulsed {
            if let Some((_, Value::Number(total))) = self.bindings.iter_mut().find(|(bound, _)| *bound == variable) {
                let amounts = pulses.iter().filter(|(value, _)| *value == pulse).map(|&(_, amount)| amount);
                let before = i64::try_from(total.millionths()).unwrap_or_default();
                *total = Ratio::from_millionths(amounts.fold(before, i64::saturating_add).into());
            }
        }
    }
}

impl Facts for Scene {
    fn fact(&self, actor: usize, fact: FactId, keys: &[ValueId]) -> Option<Value> {
        self.given.get(&(actor, fact))?.get(keys).cloned()
    }

    fn instances(&self, actor: usize) -> Vec<Instance> {
        self.modifiers.get(actor).map(|(_, instances)| instances.clone()).unwrap_or_default()
    }
}
