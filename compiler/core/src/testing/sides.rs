//! The values that tell why an `expect` failed.

use crate::model::{Expr, ExprKind, Model, Operator, Test, Type, Value};

/// What a condition compares, in the order of the text: `Damage`, `5` and `Flies` for `Damage > 5 and not Flies`.
#[must_use]
pub fn sides(condition: &Expr) -> Vec<&Expr> {
    let mut sides = Vec::new();
    collect(condition, &mut sides);
    sides.retain(|side| side.span().is_some());
    sides.sort_by_key(|side| side.span());
    sides
}

fn collect<'a>(condition: &'a Expr, sides: &mut Vec<&'a Expr>) {
    use Operator::{All, Any, AtLeast, AtMost, Equal, Greater, HasAll, HasAny, In, Less, Not, NotEqual};
    match condition.kind() {
        ExprKind::Apply(Not | All | Any, parts) => parts.iter().for_each(|part| collect(part, sides)),
        ExprKind::Apply(Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | HasAll | HasAny, operands) => {
            sides.extend(operands);
        }
        _ => sides.push(condition),
    }
}

/// A value as `test` would write it.
#[must_use]
pub fn written(model: &Model, test: &Test, value: &Value, ty: Type) -> String {
    let name = |value| ty.kind().map_or("", |kind| model[kind][value].in_rules());
    match value {
        Value::None => "none".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::One(value) => name(*value).to_owned(),
        Value::Set(values) => format!("[{}]", values.iter().copied().map(name).collect::<Vec<_>>().join(", ")),
        Value::Actor(0) => "self".to_owned(),
        Value::Actor(position) => model[test.actors[position - 1]].name.clone(),
    }
}
