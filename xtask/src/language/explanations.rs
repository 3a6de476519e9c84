//! Checks the explanation of everything that a ruleset's tests compare.

use effects_compiler::explaining::Explainer;
use effects_compiler::interpreter::Interpreter;
use effects_compiler::model::{Model, Type, Value};
use effects_compiler::source::Sources;
use effects_compiler::testing;
use effects_runtime::Fixed;
use effects_runtime::explain::{self, Node, Role};

/// How many explanations were checked, or the first that is wrong. `show` prints the tooltips of each test's first run.
pub fn check(model: &Model, sources: &Sources, show: bool) -> Result<usize, String> {
    let (interpreter, explainer, mut count) = (Interpreter::new(model.clone()), Explainer::new(model, sources), 0);
    for test in &model.tests {
        for (position, run) in test.runs.iter().enumerate() {
            for expectation in testing::run(&interpreter, test, run).expectations {
                for side in &expectation.sides {
                    let (scene, text) = (&*expectation.scene, side.expr.span().map_or("", |span| sources.text(span)));
                    let tree = explainer.expression(scene, &side.expr, text, scene.bindings());
                    let root = tree.everything();
                    if !is_same(model, root.value(), &side.value, side.expr.ty()) {
                        return Err(format!("the interpreter has {:?} for\n{tree:#}", side.value));
                    }
                    if !adds_up(root) || !adds_up(tree.tooltip()) {
                        return Err(format!("the steps do not add up in\n{tree:#}\nor in\n{tree}"));
                    }
                    if show && position == 0 && root.role() == Role::Effect {
                        println!("{tree}\n");
                    }
                    count += usize::from(!root.children().is_empty());
                }
            }
        }
    }
    Ok(count)
}

fn is_same(model: &Model, explained: &explain::Value, interpreted: &Value, ty: Type) -> bool {
    let key =
        |value| ty.kind().map(|kind| format!("value.{}.{}", model[kind].name.rule_name, model[kind][value].rule_name));
    let own_key = |label: &explain::Label| Some(label.key().to_owned());
    match (explained, interpreted) {
        (explain::Value::Number(own), Value::Number(number)) => {
            i128::from(own.millionths()) == number.millionths().clamp(i64::MIN.into(), i64::MAX.into())
        }
        (explain::Value::Flag(own), Value::Flag(flag)) => own == flag,
        (explain::Value::One(own), Value::One(value)) => own_key(own) == key(*value),
        (explain::Value::Set(own), Value::Set(values)) => own.iter().map(own_key).eq(values.iter().copied().map(key)),
        (explain::Value::None, Value::None) | (explain::Value::Actor(_), Value::Actor(_)) => true,
        _ => false,
    }
}

fn adds_up(node: &Node) -> bool {
    let sum = node.children().iter().filter_map(Node::moved).map(Fixed::millionths).reduce(|sum, moved| sum + moved);
    sum.is_none_or(|sum| *node.value() == explain::Value::Number(Fixed::from_millionths(sum)))
        && node.children().iter().all(adds_up)
}
