//! Takes a test's steps.

use std::sync::Arc;

use super::outcome::{Expectation, Outcome, Side};
use super::scene::Scene;
use super::sides::sides;
use crate::interpreter::Interpreter;
use crate::model::{Expr, Run, Test, TestStep, Value};
use crate::source::Span;

/// Makes one of the runs of a test of the interpreter's model. A mistake in the model counts as `none`.
#[must_use]
pub fn run(interpreter: &Interpreter, test: &Test, run: &Run) -> Outcome {
    let mut runner = Runner { interpreter, test, scene: Arc::new(Scene::new(test, run)), expectations: Vec::new() };
    let refusal = test.steps.iter().find_map(|(step, span)| Some((*span, runner.take(step, *span).err()?)));
    Outcome { expectations: runner.expectations, refusal }
}

struct Runner<'a> {
    interpreter: &'a Interpreter,
    test: &'a Test,
    /// Expectations share it until a step changes it.
    scene: Arc<Scene>,
    expectations: Vec<Expectation>,
}

impl Runner<'_> {
    fn take(&mut self, step: &TestStep, span: Span) -> Result<(), String> {
        match step {
            TestStep::Given { actor, fact, keys, value } => {
                let key = |key| if let Value::One(key) = self.value(key) { Some(key) } else { None };
                let keys = keys.iter().map(key).collect::<Option<_>>().ok_or("an argument is `none`")?;
                let (actor, value) = (self.test.position_of(*actor), self.value(value));
                Arc::make_mut(&mut self.scene).give(self.interpreter.model(), actor, *fact, keys, value);
            }
            TestStep::Apply { .. } | TestStep::Remove { .. } | TestStep::RemoveTagged(_) | TestStep::Wait(_) => {
                return Err("modifiers do not run in tests".to_owned());
            }
            TestStep::Expect(condition) => self.expect(condition, span),
        }
        Ok(())
    }

    fn value(&self, expr: &Expr) -> Value {
        self.scene.evaluate(self.interpreter, expr)
    }

    fn expect(&mut self, condition: &Expr, span: Span) {
        let mut query = self.interpreter.query(&*self.scene);
        let mut value = |expr| query.evaluate(expr, 0, self.scene.bindings());
        let passed = value(condition) == Value::Flag(true);
        let sides = sides(condition).into_iter().map(|side| Side { expr: side.clone(), value: value(side) }).collect();
        self.expectations.push(Expectation { span, passed, sides, scene: Arc::clone(&self.scene) });
    }
}
