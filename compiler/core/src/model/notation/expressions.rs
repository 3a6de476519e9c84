//! Expressions, with no more brackets than they need.

use effects_runtime::support::{Ratio, Rounding};

use super::writer::{Binding, Writer};
use crate::model::{Expr, ExprKind, Fold, Item, MILLION, Model, Operator, Sort, Symbol, Type, Value, Wording};

impl Wording {
    #[must_use]
    pub fn of_expr(model: &Model, expr: &Expr) -> Self {
        Writer::wording(model, |writer| _ = writer.expr(expr, Binding::If))
    }

    /// As it would stand after `when`.
    #[must_use]
    pub fn of_condition(model: &Model, condition: &Expr) -> Self {
        Writer::wording(model, |writer| _ = writer.condition(condition, Binding::If))
    }
}

impl Expr {
    /// The read of a modifier, if this only asks whether an actor has it: `Poisoned`, which is `Poisoned > 0`.
    #[must_use]
    pub fn as_test_of_modifier(&self) -> Option<&Self> {
        let ExprKind::Apply(Operator::Greater, sides) = self.kind() else { return None };
        let is_read = matches!(sides[0].kind(), ExprKind::Read { item: Item::Modifier(_), .. });
        (is_read && *sides[1].kind() == ExprKind::Constant(Value::whole(0))).then_some(&sides[0])
    }
}

impl Writer<'_> {
    pub(super) fn condition(&mut self, condition: &Expr, wanted: Binding) -> &mut Self {
        self.expr(condition.as_test_of_modifier().unwrap_or(condition), wanted)
    }

    pub(super) fn expr(&mut self, expr: &Expr, wanted: Binding) -> &mut Self {
        match expr.kind() {
            ExprKind::Constant(value) => self.bound(binding_of(value), wanted, |writer| writer.value(value, expr.ty())),
            ExprKind::Variable(variable) => self.put(Symbol::Variable(*variable)),
            ExprKind::Asked => self.put("self"),
            ExprKind::Read { item, actor, arguments } => {
                if let Some(actor) = actor {
                    self.expr(actor, Binding::Atom).put(".");
                }
                self.put(Symbol::Item(*item));
                if arguments.is_empty() { self } else { self.put("(").list(arguments).put(")") }
            }
            ExprKind::Attribute { of, attribute } => match of.ty().kind() {
                Some(kind) => self.expr(of, Binding::Atom).put(".").put(Symbol::Attribute(kind, *attribute)),
                None => self.put("..."),
            },
            ExprKind::Apply(operator, operands) => self.operation(*operator, operands, wanted),
            ExprKind::If { condition, then, otherwise } => self.bound(Binding::If, wanted, |writer| {
                writer.put("if ").condition(condition, Binding::Otherwise);
                writer.put(" then ").expr(then, Binding::Otherwise).put(" else ").expr(otherwise, Binding::If)
            }),
            ExprKind::Fold { fold, variable, over, term } => {
                self.put(fold_name(*fold)).put("(for ").put(Symbol::Variable(*variable)).put(" in ");
                self.members(over).put(": ");
                let tests = matches!(fold, Fold::Any | Fold::All | Fold::Count);
                if tests { self.condition(term, Binding::If) } else { self.expr(term, Binding::If) }.put(")")
            }
            ExprKind::Error => self.put("..."),
        }
    }

    fn list(&mut self, exprs: &[Expr]) -> &mut Self {
        self.joined(", ", exprs, |writer, expr| writer.expr(expr, Binding::If))
    }

    /// What a fold goes over. A whole kind is its name.
    fn members(&mut self, over: &Expr) -> &mut Self {
        match (over.kind(), over.ty().kind()) {
            (ExprKind::Constant(Value::Set(values)), Some(kind)) if values.len() == self.model[kind].values.len() => {
                self.put(Symbol::Kind(kind))
            }
            _ => self.expr(over, Binding::Otherwise),
        }
    }

    fn operation(&mut self, operator: Operator, operands: &[Expr], wanted: Binding) -> &mut Self {
        use Binding::{And, Atom, Comparison, Not, Or, Otherwise, Product, Sign, Sum};
        // The word, how it binds, and what it wants on its left and on its right.
        let (word, own, left, right) = match operator {
            Operator::Add | Operator::Union => (" + ", Sum, Sum, Product),
            Operator::Subtract | Operator::Without => (" - ", Sum, Sum, Product),
            Operator::Multiply => (" * ", Product, Product, Sign),
            Operator::Divide => (" / ", Product, Product, Sign),
            Operator::Otherwise => (" otherwise ", Otherwise, Otherwise, Or),
            Operator::Equal => (" = ", Comparison, Sum, Sum),
            Operator::NotEqual => (" != ", Comparison, Sum, Sum),
            Operator::Less => (" < ", Comparison, Sum, Sum),
            Operator::AtMost => (" <= ", Comparison, Sum, Sum),
            Operator::Greater => (" > ", Comparison, Sum, Sum),
            Operator::AtLeast => (" >= ", Comparison, Sum, Sum),
            Operator::HasAll => (" has ", Comparison, Sum, Sum),
            Operator::In if is_list(&operands[1]) => (" in ", Comparison, Sum, Sum),
            Operator::In => return self.has(&operands[1], &operands[0], wanted),
            Operator::HasAny => return self.has_any(&operands[0], &operands[1], wanted),
            Operator::All => return self.junction(" and ", And, operands, wanted),
            Operator::Any => return self.junction(" or ", Or, operands, wanted),
            Operator::Not => return self.bound(Not, wanted, |writer| writer.put("not ").condition(&operands[0], Not)),
            Operator::Negate => return self.bound(Sign, wanted, |writer| writer.put("-").expr(&operands[0], Atom)),
            Operator::SetOf => return self.put("[").list(operands).put("]"),
            Operator::Abs => return self.call("abs", operands),
            Operator::Min => return self.call("min", operands),
            Operator::Max => return self.call("max", operands),
            Operator::Clamp => return self.call("clamp", operands),
            Operator::Sqrt => return self.call("sqrt", operands),
            Operator::Pow => return self.call("pow", operands),
            Operator::Mod => return self.call("mod", operands),
            Operator::Count => return self.call("count", operands),
            Operator::Round(rounding) => return self.call(rounding_name(rounding), operands),
        };
        self.bound(own, wanted, |writer| writer.expr(&operands[0], left).put(word).expr(&operands[1], right))
    }

    fn call(&mut self, function: &'static str, arguments: &[Expr]) -> &mut Self {
        self.put(function).put("(").list(arguments).put(")")
    }

    fn junction(&mut self, word: &'static str, own: Binding, parts: &[Expr], wanted: Binding) -> &mut Self {
        match parts {
            [] => self.put(if own == Binding::And { "true" } else { "false" }),
            [only] => self.condition(only, wanted),
            _ => {
                self.bound(own, wanted, |writer| writer.joined(word, parts, |writer, part| writer.condition(part, own)))
            }
        }
    }

    fn has(&mut self, set: &Expr, member: &Expr, wanted: Binding) -> &mut Self {
        self.bound(Binding::Comparison, wanted, |writer| {
            writer.expr(set, Binding::Sum).put(" has ").expr(member, Binding::Sum)
        })
    }

    /// There is no word for it, so each member of the list has a test.
    fn has_any(&mut self, set: &Expr, list: &Expr, wanted: Binding) -> &mut Self {
        let members = match (list.kind(), list.ty().kind()) {
            (ExprKind::Constant(Value::Set(values)), Some(kind)) => {
                values.iter().map(|&value| Expr::constant(Value::One(value), Type::of(Sort::One(kind)))).collect()
            }
            (ExprKind::Apply(Operator::SetOf, members), _) => members.clone(),
            _ => {
                self.put("any(for member in ").members(list).put(": ");
                return self.expr(set, Binding::Sum).put(" has member)");
            }
        };
        let test = |member| Expr::new(ExprKind::Apply(Operator::In, vec![member, set.clone()]), Type::FLAG, None);
        self.junction(" or ", Binding::Or, &members.into_iter().map(test).collect::<Vec<_>>(), wanted)
    }
}

fn is_list(set: &Expr) -> bool {
    matches!(set.kind(), ExprKind::Constant(_) | ExprKind::Apply(Operator::SetOf, _))
}

fn binding_of(value: &Value) -> Binding {
    match value {
        // With more than six decimals, it is shown as a quotient.
        Value::Number(number) if i128::from(MILLION) % number.denominator() != 0 => Binding::Product,
        Value::Number(number) if *number < Ratio::ZERO => Binding::Sign,
        _ => Binding::Atom,
    }
}

#[must_use]
pub fn rounding_name(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Floor => "floor",
        Rounding::Ceil => "ceil",
        Rounding::Trunc => "trunc",
        Rounding::Round => "round",
        Rounding::RoundHalfDown => "round_half_down",
    }
}

#[must_use]
pub fn fold_name(fold: Fold) -> &'static str {
    match fold {
        Fold::Sum => "sum",
        Fold::Product => "product",
        Fold::Any => "any",
        Fold::All => "all",
        Fold::Count => "count",
        Fold::Min => "min",
        Fold::Max => "max",
        Fold::Best => "best",
    }
}
