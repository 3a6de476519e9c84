//! Interval arithmetic over the declared ranges, to prove that a period is above zero.

use effects_core::model::{Domain, Expr, ExprKind, Item, Model, Operator, Ratio, Sort, Type, Value, VariableId};

use super::fit::constant_number;
use crate::limits::MAX_DEPTH;

/// How many terms a proof looks at. Past that, and past the depth of one formula, a term may be any number.
const MOST_STEPS: usize = 10_000;

/// The least and the greatest. Fractions saturate, so no number is outside `ANY`.
type Interval = (Ratio, Ratio);
const ANY: Interval = (Ratio::whole(-i128::MAX), Ratio::whole(i128::MAX));

/// A number that `expr` is never below, unless it is `none`.
pub(super) fn least_of(model: &Model, expr: &Expr) -> Ratio {
    Proof { model, steps: 0 }.of(expr, &[], 0).0
}

struct Proof<'a> {
    model: &'a Model,
    steps: usize,
}

impl Proof<'_> {
    fn of(&mut self, expr: &Expr, bound: &[(VariableId, Interval)], depth: usize) -> Interval {
        self.steps += 1;
        if self.steps > MOST_STEPS || depth > MAX_DEPTH {
            return declared(expr.ty());
        }
        let mut of = |part: &Expr| self.of(part, bound, depth + 1);
        match expr.kind() {
            ExprKind::Constant(Value::Number(number)) => (*number, *number),
            ExprKind::Variable(variable) => {
                bound.iter().find(|(id, _)| id == variable).map_or_else(|| declared(expr.ty()), |found| found.1)
            }
            ExprKind::If { then, otherwise, .. } => hull(of(then), of(otherwise)),
            ExprKind::Apply(operator, operands) => {
                let operands: Vec<_> = operands.iter().map(of).collect();
                let found = apply(*operator, &operands);
                if found == ANY { constant_number(expr).map_or(ANY, |number| (number, number)) } else { found }
            }
            ExprKind::Read { item: Item::Formula(id), arguments, .. } => {
                let arguments: Vec<_> = arguments.iter().map(of).collect();
                let (model, formula) = (self.model, &self.model[*id]);
                let passed = |(&parameter, (least, greatest)): (&VariableId, Interval)| {
                    let (low, high) = declared(model[parameter].ty);
                    let convert = |end: Ratio| Ratio::from_millionths(end.clamp(low, high).millionths());
                    (parameter, (convert(least), convert(greatest)))
                };
                self.of(
                    &formula.body,
                    &formula.parameters.iter().zip(arguments).map(passed).collect::<Vec<_>>(),
                    depth + 1,
                )
            }
            ExprKind::Constant(_)
            | ExprKind::Asked
            | ExprKind::Read { .. }
            | ExprKind::Attribute { .. }
            | ExprKind::Fold { .. }
            | ExprKind::Error => declared(expr.ty()),
        }
    }
}

fn declared(ty: Type) -> Interval {
    match ty.sort {
        Sort::Number(Domain { limits: Some((least, greatest)), .. }) => {
            (Ratio::from_millionths(least.into()), Ratio::from_millionths(greatest.into()))
        }
        _ => ANY,
    }
}

fn hull(a: Interval, b: Interval) -> Interval {
    (a.0.min(b.0), a.1.max(b.1))
}

/// The bounds of an operation that only rises or only falls in each operand.
fn corners(a: Interval, b: Interval, operation: impl Fn(Ratio, Ratio) -> Ratio) -> Interval {
    let all = [operation(a.0, b.0), operation(a.0, b.1), operation(a.1, b.0), operation(a.1, b.1)];
    all.into_iter().fold((all[0], all[0]), |so_far, corner| hull(so_far, (corner, corner)))
}

fn apply(operator: Operator, operands: &[Interval]) -> Interval {
    let all =
        |pick: fn(Ratio, Ratio) -> Ratio| operands.iter().copied().reduce(|a, b| corners(a, b, pick)).unwrap_or(ANY);
    match (operator, operands) {
        (Operator::Add, &[a, b]) => corners(a, b, |a, b| a + b),
        (Operator::Subtract, &[a, b]) => corners(a, b, |a, b| a - b),
        (Operator::Multiply, &[a, b]) => corners(a, b, |a, b| a * b),
        (Operator::Divide, &[a, b]) if b.0 > Ratio::ZERO || b.1 < Ratio::ZERO => corners(a, b, |a, b| a / b),
        (Operator::Negate, &[a]) => (-a.1, -a.0),
        (Operator::Abs, &[a]) => (a.0.max(-a.1).max(Ratio::ZERO), a.1.max(-a.0)),
        (Operator::Sqrt, &[a]) => (a.0.sqrt(), a.1.sqrt()),
        (Operator::Round(rounding), &[a]) => (Ratio::whole(a.0.round(rounding)), Ratio::whole(a.1.round(rounding))),
        (Operator::Min, _) => all(Ratio::min),
        (Operator::Max, _) => all(Ratio::max),
        (Operator::Clamp, &[x, low, high]) => corners(corners(x, low, Ratio::max), high, Ratio::min),
        (Operator::Otherwise, &[a, b]) => hull(a, b),
        (Operator::Count, _) => (Ratio::ZERO, ANY.1),
        // Knowing nothing is sound for any operator.
        _ => ANY,
    }
}
