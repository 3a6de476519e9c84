//! The few expressions, other than tests, that a section file can say.

use effects_core::model::{Expr, ExprKind, Formula, Name, Operator, Ratio, Rounding, Sort, Type, Value};

/// A condition that others share, so that a chain of them does not grow exponentially.
pub fn named_condition(name: Name, body: Expr) -> Formula {
    Formula { name, parameters: Vec::new(), ty: Type::FLAG, body }
}

pub fn whole(number: i32) -> Expr {
    Expr::constant(Value::whole(number), Type::WHOLE)
}

pub fn from_thousandths(thousandths: i64) -> Expr {
    let number = Ratio::new(thousandths.into(), 1000);
    Expr::constant(Value::Number(number), if number.is_whole() { Type::WHOLE } else { Type::FRACTION })
}

/// `value` for each of `count`.
pub fn per(value: Expr, count: Expr) -> Expr {
    arithmetic(Operator::Multiply, vec![value, count])
}

/// `value * (setting + offset) * factor / 100`, cut to a whole number: one of Freeciv's multipliers.
pub fn multiplied(value: Expr, setting: Expr, offset: i32, factor: i32) -> Expr {
    let shifted = arithmetic(Operator::Add, vec![setting, whole(offset)]);
    let hundredths = per(per(value, shifted), whole(factor));
    let exact = arithmetic(Operator::Divide, vec![hundredths, whole(100)]);
    arithmetic(Operator::Round(Rounding::Trunc), vec![exact])
}

/// It is `none` while any operand is.
fn arithmetic(operator: Operator, operands: Vec<Expr>) -> Expr {
    let is_whole = |operand: &Expr| matches!(operand.ty().sort, Sort::Number(domain) if domain.is_whole);
    let stays_whole = operator != Operator::Divide && operands.iter().all(is_whole);
    let ty = if stays_whole || matches!(operator, Operator::Round(_)) { Type::WHOLE } else { Type::FRACTION };
    let is_optional = operands.iter().any(|operand| operand.ty().is_optional);
    Expr::new(ExprKind::Apply(operator, operands), Type { is_optional, ..ty }, None)
}
