//! What each operator and fold makes of values. An operand of the wrong sort, which only a mistake leaves, is `none`.

use alloc::vec::Vec;
use core::ops::{Add, Mul};

use super::operator::{Fold, Operator};
use super::value::{Value, ValueId};
use crate::exact::Ratio;

#[must_use]
pub fn apply(operator: Operator, operands: &[Value]) -> Value {
    try_apply(operator, operands).unwrap_or(Value::None)
}

fn try_apply(operator: Operator, operands: &[Value]) -> Option<Value> {
    let number = |index: usize| number(operands.get(index)?);
    let set = |index: usize| members(operands.get(index)?);
    let numbers = || operands.iter().map(self::number).collect::<Option<Vec<_>>>();
    let compare = |holds: fn(&Ratio, &Ratio) -> bool| number(0).zip(number(1)).is_some_and(|(a, b)| holds(&a, &b));
    let has = |set: &[ValueId], value: &ValueId| set.binary_search(value).is_ok();
    Some(match operator {
        Operator::Add => Value::Number(number(0)? + number(1)?),
        Operator::Subtract => Value::Number(number(0)? - number(1)?),
        Operator::Multiply => Value::Number(number(0)? * number(1)?),
        Operator::Divide => Value::Number(number(0)? / number(1)?),
        Operator::Negate => Value::Number(-number(0)?),
        Operator::Abs => Value::Number(number(0)?.abs()),
        Operator::Min => Value::Number(numbers()?.into_iter().min()?),
        Operator::Max => Value::Number(numbers()?.into_iter().max()?),
        Operator::Clamp => Value::Number(number(0)?.max(number(1)?).min(number(2)?)),
        Operator::Sqrt => Value::Number(number(0)?.sqrt()),
        Operator::Pow => Value::Number(number(0)?.pow(number(1)?)),
        Operator::Mod => Value::Number(number(0)?.modulo(number(1)?)),
        Operator::Round(rounding) => Value::whole(number(0)?.round(rounding)),

        Operator::Equal => Value::Flag(operands.first() == operands.get(1)),
        Operator::NotEqual => Value::Flag(operands.first() != operands.get(1)),
        Operator::Less => Value::Flag(compare(Ratio::lt)),
        Operator::AtMost => Value::Flag(compare(Ratio::le)),
        Operator::Greater => Value::Flag(compare(Ratio::gt)),
        Operator::AtLeast => Value::Flag(compare(Ratio::ge)),
        Operator::In => Value::Flag(matches!(operands, [Value::One(value), Value::Set(set)] if has(set, value))),
        Operator::HasAll => Value::Flag(set(0).zip(set(1)).is_some_and(|(a, b)| b.iter().all(|value| has(a, value)))),
        Operator::HasAny => Value::Flag(set(0).zip(set(1)).is_some_and(|(a, b)| b.iter().any(|value| has(a, value)))),

        Operator::SetOf => Value::set(operands.iter().filter_map(one)),
        Operator::Union => Value::set(set(0)?.iter().chain(set(1)?).copied()),
        Operator::Without => {
            let taken = set(1)?;
            Value::set(set(0)?.iter().copied().filter(|value| !has(taken, value)))
        }
        Operator::Count => count(set(0)?.len()),

        Operator::Not => Value::Flag(!is_true(operands.first()?)),
        Operator::All => Value::Flag(operands.iter().all(is_true)),
        Operator::Any => Value::Flag(operands.iter().any(is_true)),
        Operator::Otherwise => operands.iter().find(|&value| *value != Value::None)?.clone(),
    })
}

/// `terms` has each member with its term, in their kind's order.
#[must_use]
pub fn fold(fold: Fold, terms: &[(ValueId, Value)]) -> Value {
    let present = terms.iter().map(|(_, term)| term).filter(|&term| *term != Value::None);
    let numbers = present.clone().filter_map(number);
    match fold {
        Fold::Sum => Value::Number(numbers.fold(Ratio::ZERO, Ratio::add)),
        Fold::Product => Value::Number(numbers.fold(Ratio::ONE, Ratio::mul)),
        Fold::Any => Value::Flag(present.clone().any(is_true)),
        Fold::All => Value::Flag(present.clone().all(is_true)),
        Fold::Count => count(present.filter(|term| is_true(term)).count()),
        Fold::Min => numbers.min().map_or(Value::None, Value::Number),
        Fold::Max => numbers.max().map_or(Value::None, Value::Number),
        Fold::Best => {
            let greatest = numbers.max().map(Value::Number);
            let best = terms.iter().find(|(_, term)| Some(term) == greatest.as_ref());
            best.map_or(Value::None, |&(member, _)| Value::One(member))
        }
    }
}

#[must_use]
pub fn is_true(value: &Value) -> bool {
    matches!(value, Value::Flag(true))
}

#[must_use]
pub fn number(value: &Value) -> Option<Ratio> {
    if let Value::Number(number) = value { Some(*number) } else { None }
}

#[must_use]
pub fn one(value: &Value) -> Option<ValueId> {
    if let Value::One(value) = value { Some(*value) } else { None }
}

fn members(value: &Value) -> Option<&[ValueId]> {
    if let Value::Set(members) = value { Some(members) } else { None }
}

#[must_use]
pub fn count(count: usize) -> Value {
    Value::whole(count as u64)
}

/// Of overrides that are no numbers and have one priority, the lowest wins: `true`, or the earlier value. `none` is last.
#[must_use]
pub fn preference(value: &Value) -> usize {
    match value {
        Value::Flag(flag) => usize::from(!flag),
        Value::One(value) => value.0,
        Value::None | Value::Number(_) | Value::Set(_) | Value::Actor(_) => usize::MAX,
    }
}
