//! Takes a test's steps.

use std::sync::Arc;

use effects_runtime::Fixed;
use effects_runtime::support::Store;

use super::outcome::{Expectation, Outcome, Side};
use super::scene::Scene;
use super::sides::sides;
use crate::interpreter::{InterpretedModifiers, Interpreter};
use crate::model::{Domain, Expr, Run, Test, TestStep, Time, Value, VariableId};
use crate::source::Span;

/// Makes one of the runs of a test of the interpreter's model. A mistake in the model counts as `none`.
#[must_use]
pub fn run(interpreter: &Interpreter, test: &Test, run: &Run) -> Outcome {
    let scene = Arc::new(Scene::new(test, run));
    let mut runner = Runner { interpreter, test, scene, expectations: Vec::new() };
    test.steps.iter().for_each(|(step, span)| runner.take(step, *span));
    Outcome { expectations: runner.expectations }
}

struct Runner<'a> {
    interpreter: &'a Interpreter,
    test: &'a Test,
    /// Expectations share it until a step changes it.
    scene: Arc<Scene>,
    expectations: Vec<Expectation>,
}

impl Runner<'_> {
    fn take(&mut self, step: &TestStep, span: Span) {
        match step {
            TestStep::Given { actor, fact, keys, value } => {
                let key = |key| if let Value::One(key) = self.value(key) { Some(key) } else { None };
                let Some(keys) = keys.iter().map(key).collect() else { return };
                let (actor, value) = (self.test.position_of(*actor), self.value(value));
                Arc::make_mut(&mut self.scene).give(self.interpreter.model(), actor, *fact, keys, value);
            }
            TestStep::Apply { actor, modifier, arguments, source } => {
                let arguments: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
                let source = source.as_ref().map_or(0, |source| self.source(source));
                self.change(*actor, |rules, store| _ = rules.apply(store, *modifier, &arguments, source));
            }
            TestStep::Remove { actor, modifier, source } => {
                let source = source.as_ref().map(|source| self.source(source));
                self.change(*actor, |_, store| {
                    store.remove_if(|instance| {
                        instance.modifier() == modifier.0 && source.is_none_or(|source| source == instance.source())
                    });
                });
            }
            TestStep::RemoveTagged(tag) => {
                let Value::One(tag) = self.value(tag) else { return };
                self.change(None, |rules, store| _ = store.remove_tagged(rules, tag.0));
            }
            TestStep::Wait(Time { amount, clock }) => {
                let time = Fixed::from_millionths(self.word(amount, Domain::DECIMAL));
                let rules = &InterpretedModifiers::new(self.interpreter);
                Arc::make_mut(&mut self.scene).wait(self.interpreter.model(), rules, self.test, *clock, time);
            }
            TestStep::Expect(condition) => self.expect(condition, span),
        }
    }

    fn value(&self, expr: &Expr) -> Value {
        self.scene.evaluate(self.interpreter, expr)
    }

    fn word(&self, expr: &Expr, domain: Domain) -> i64 {
        if let Value::Number(number) = self.value(expr) { domain.word(number) } else { 0 }
    }

    fn source(&self, source: &Expr) -> u64 {
        self.word(source, Domain::I32).cast_unsigned()
    }

    fn change(&mut self, actor: Option<VariableId>, change: impl FnOnce(&InterpretedModifiers<'_>, &mut Store)) {
        let rules = &InterpretedModifiers::new(self.interpreter);
        let (model, actor) = (self.interpreter.model(), self.test.position_of(actor));
        Arc::make_mut(&mut self.scene).change(model, actor, |store| change(rules, store));
    }

    fn expect(&mut self, condition: &Expr, span: Span) {
        let mut query = self.interpreter.query(&*self.scene);
        let mut value = |expr| query.evaluate(expr, 0, self.scene.bindings());
        let passed = value(condition) == Value::Flag(true);
        let sides = sides(condition).into_iter().map(|side| Side { expr: side.clone(), value: value(side) }).collect();
        self.expectations.push(Expectation { span, passed, sides, scene: Arc::clone(&self.scene) });
    }
}
