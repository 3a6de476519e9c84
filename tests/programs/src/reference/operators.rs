//! What operators, functions and folds make of values.

use std::collections::BTreeSet;

use super::numbers::{Big, abs, of_millionths, round, sqrt, step, whole};
use crate::program::Value;

pub type Exact = Value<Big>;

pub fn exact(value: &Value) -> Exact {
    match value {
        Value::None => Value::None,
        Value::Number(millionths) => Value::Number(of_millionths(*millionths)),
        Value::Flag(flag) => Value::Flag(*flag),
        Value::One(value) => Value::One(*value),
        Value::Set(values) => Value::Set(values.clone()),
        Value::Actor(actor) => Value::Actor(*actor),
    }
}

pub fn holds(condition: &Exact) -> bool {
    *condition == Value::Flag(true)
}

pub fn number(value: &Exact) -> Option<&Big> {
    if let Value::Number(number) = value { Some(number) } else { None }
}

/// One value will do where a set is wanted.
pub fn members(value: &Exact) -> BTreeSet<usize> {
    match value {
        Value::One(value) => [*value].into(),
        Value::Set(values) => values.clone(),
        _ => BTreeSet::new(),
    }
}

pub fn binary(operator: &str, left: Exact, right: Exact) -> Exact {
    let are_there = left != Value::None && right != Value::None;
    match (operator, &left, &right) {
        ("otherwise", Value::None, _) => right,
        ("otherwise", ..) => left,
        ("and", ..) => Value::Flag(holds(&left) && holds(&right)),
        ("or", ..) => Value::Flag(holds(&left) || holds(&right)),
        ("=", ..) => Value::Flag(left == right),
        ("!=", ..) => Value::Flag(left != right),
        ("<", ..) => Value::Flag(are_there && left < right),
        ("<=", ..) => Value::Flag(are_there && left <= right),
        (">", ..) => Value::Flag(are_there && left > right),
        (">=", ..) => Value::Flag(are_there && left >= right),
        ("has", ..) => Value::Flag(are_there && members(&right).is_subset(&members(&left))),
        ("in", ..) => Value::Flag(are_there && members(&left).is_subset(&members(&right))),
        ("+", Value::Set(set), _) if are_there => Value::Set(set | &members(&right)),
        ("-", Value::Set(set), _) if are_there => Value::Set(set - &members(&right)),
        (_, Value::Number(a), Value::Number(b)) => Value::Number(step(operator, a, b)),
        _ => Value::None,
    }
}

pub fn call(name: &str, operands: &[Exact]) -> Exact {
    let numbers: Vec<_> = operands.iter().filter_map(number).collect();
    Value::Number(match (name, &numbers[..]) {
        ("not", _) => return Value::Flag(!holds(&operands[0])),
        ("[" | "as set", _) => return Value::Set(operands.iter().flat_map(members).collect()),
        _ if operands.contains(&Value::None) => return Value::None,
        ("count", _) => whole(members(&operands[0]).len()),
        ("min", _) => numbers.into_iter().min().unwrap().clone(),
        ("max", _) => numbers.into_iter().max().unwrap().clone(),
        ("clamp", &[number, low, high]) => number.max(low).min(high).clone(),
        ("-", &[number]) => -number,
        ("abs", &[number]) => abs(number),
        ("sqrt", &[number]) => sqrt(number),
        (_, &[number]) => round(number, name),
        _ => step(name, numbers[0], numbers[1]),
    })
}

/// `terms` has each member with its term, in their kind's order.
pub fn fold(fold: &str, mut terms: Vec<(usize, Exact)>) -> Exact {
    terms.retain(|(_, term)| *term != Value::None);
    let mut values = terms.iter().map(|(_, term)| term);
    let numbers = values.clone().filter_map(number);
    match fold {
        "sum" => Value::Number(numbers.fold(whole(0), |sum, term| step("+", &sum, term))),
        "product" => Value::Number(numbers.fold(whole(1), |product, term| step("*", &product, term))),
        "any" => Value::Flag(values.any(holds)),
        "all" => Value::Flag(values.all(holds)),
        "count" => Value::Number(whole(values.filter(|term| holds(term)).count())),
        "min" => values.min().cloned().unwrap_or(Value::None),
        "max" => values.max().cloned().unwrap_or(Value::None),
        _ => terms.iter().rev().max_by_key(|(_, term)| term).map_or(Value::None, |&(member, _)| Value::One(member)),
    }
}
