//! Expressions, taken by their shape alone.

use std::collections::HashSet;

use effects_compiler::model::{Expr, ExprKind, Operator, Type, Value};

pub fn flag(holds: bool) -> Expr {
    Expr::constant(Value::Flag(holds), Type::FLAG)
}

pub fn constant(expr: &Expr) -> Option<&Value> {
    if let ExprKind::Constant(value) = expr.kind() { Some(value) } else { None }
}

pub fn size(expr: &Expr) -> usize {
    let mut parts = 0;
    expr.walk(&mut |_| parts += 1);
    parts
}

/// Whether a condition holds, if it is a constant.
pub fn truth(condition: &Expr) -> Option<bool> {
    constant(condition).map(|value| *value == Value::Flag(true))
}

/// `All` or `Any` of the parts, without those that are settled.
pub fn junction(operator: Operator, parts: impl IntoIterator<Item = Expr>) -> Expr {
    let decisive = operator == Operator::Any;
    let mut open = Vec::new();
    for part in parts {
        match (truth(&part), part.kind()) {
            (Some(holds), _) if holds == decisive => return flag(decisive),
            (Some(_), _) => {}
            (None, ExprKind::Apply(inner, parts)) if *inner == operator => open.extend(parts.iter().cloned()),
            (None, _) => open.push(part),
        }
    }
    open.dedup();
    let unequal: HashSet<_> = open.iter().filter_map(|part| operands(part, Operator::NotEqual)).collect();
    if open.iter().filter_map(|part| operands(part, Operator::Equal)).any(|sides| unequal.contains(sides)) {
        return flag(decisive);
    }
    match &open[..] {
        [] => flag(!decisive),
        [only] => only.clone(),
        _ => Expr::new(ExprKind::Apply(operator, open), Type::FLAG, None),
    }
}

/// Whether `given` plainly makes `wanted` hold. It may say no where the answer is yes, but never the other way round.
pub fn implies(given: &Expr, wanted: &Expr) -> bool {
    let mut steps_left = 10_000;
    follows(given, wanted, &mut steps_left)
}

fn follows(given: &Expr, wanted: &Expr, steps_left: &mut u32) -> bool {
    if given == wanted || truth(given) == Some(false) || truth(wanted) == Some(true) {
        return true;
    }
    let Some(fewer) = steps_left.checked_sub(1) else { return false };
    *steps_left = fewer;
    let mut follows = |given, wanted| follows(given, wanted, steps_left);
    if let Some(parts) = operands(wanted, Operator::All) {
        return parts.iter().all(|part| follows(given, part));
    }
    if let Some(parts) = operands(given, Operator::Any) {
        return parts.iter().all(|part| follows(part, wanted));
    }
    if let (Some([given]), Some([wanted])) = (operands(given, Operator::Not), operands(wanted, Operator::Not)) {
        return follows(wanted, given);
    }
    operands(given, Operator::All).into_iter().flatten().any(|part| follows(part, wanted))
        || operands(wanted, Operator::Any).into_iter().flatten().any(|part| follows(given, part))
}

fn operands(expr: &Expr, wanted: Operator) -> Option<&[Expr]> {
    match expr.kind() {
        ExprKind::Apply(operator, operands) if *operator == wanted => Some(operands),
        _ => None,
    }
}
