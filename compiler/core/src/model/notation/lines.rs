//! Lines.

use effects_runtime::Op;
use effects_runtime::support::Ratio;

use super::writer::{Binding, Writer};
use crate::model::{Expr, ExprKind, Item, Model, Operator, Rule, Symbol, Value, Wording};

impl Wording {
    /// `Damage +20% in Status when Level >= 10`. Its conditions include those of the rule that holds it.
    #[must_use]
    pub fn of_line(model: &Model, rule: &Rule) -> Self {
        Writer::wording(model, |writer| {
            writer.put(Symbol::Item(Item::Effect(rule.effect))).put(" ").change(rule.op, &rule.value);
            if let Some(group) = rule.group {
                writer.put(" in ").put(Symbol::Group(group));
            }
            if rule.priority != 0 {
                writer.put(" priority ").put(rule.priority.to_string());
            }
            let wanted = if rule.requirements.len() > 1 { Binding::And } else { Binding::If };
            for (position, requirement) in rule.requirements.iter().enumerate() {
                writer.put(if position == 0 { " when " } else { " and " }).condition(&requirement.condition, wanted);
            }
        })
    }
}

impl Writer<'_> {
    fn change(&mut self, op: Op, value: &Expr) -> &mut Self {
        let size = without_minus(value);
        let (sign, size) = size.as_ref().map_or(("+", value), |size| ("-", size));
        match op {
            Op::Add => self.put(sign).expr(size, Binding::Product),
            Op::Percent => self.put(sign).expr(size, Binding::Atom).put("%"),
            Op::Remove => self.put("-").expr(value, Binding::Product),
            Op::Multiply => self.put("*").expr(value, Binding::Product),
            Op::AtLeast => self.put("at least ").expr(value, Binding::Product),
            Op::AtMost => self.put("at most ").expr(value, Binding::Product),
            _ if matches!(value.kind(), ExprKind::If { .. }) => self.put("= ").expr(value, Binding::If),
            _ => self.put("= ").expr(value, Binding::Product),
        }
    }
}

/// `2 * Level` for `-2 * Level`.
fn without_minus(value: &Expr) -> Option<Expr> {
    let kind = match value.kind() {
        ExprKind::Constant(Value::Number(number)) if *number < Ratio::ZERO => {
            ExprKind::Constant(Value::Number(-*number))
        }
        ExprKind::Apply(Operator::Negate, operand) => return Some(operand[0].clone()),
        ExprKind::Apply(operator @ (Operator::Multiply | Operator::Divide), sides) => {
            ExprKind::Apply(*operator, vec![without_minus(&sides[0])?, sides[1].clone()])
        }
        _ => return None,
    };
    Some(Expr::new(kind, value.ty(), None))
}
