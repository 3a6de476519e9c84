//! Works an expression out as far as it can be, given one thing about one slot.

use effects_compiler::interpreter::{apply, fold};
use effects_compiler::model::{Expr, ExprKind, Fold, Item, Model, Operator, Type, Value, ValueId, VariableId};

use super::logic::{constant, flag, junction, truth};
use super::possible::{Possible, may_be_none};
use super::slots::hides_arguments;

pub struct Supposing<'a> {
    pub model: &'a Model,
    pub possible: &'a Possible<'a>,
    pub slot: &'a Expr,
    pub supposed: Supposed,
}

pub enum Supposed {
    Is(Value),
    /// Whether a set has one member. Nothing is supposed of the others.
    Has(ValueId, bool),
}

impl Supposing<'_> {
    pub fn rest_of(&self, expr: &Expr) -> Expr {
        self.changed(expr).unwrap_or_else(|| expr.clone())
    }

    /// `None` if it stays as it is.
    fn changed(&self, expr: &Expr) -> Option<Expr> {
        match &self.supposed {
            Supposed::Is(value) if expr == self.slot => return Some(Expr::constant(value.clone(), expr.ty())),
            &Supposed::Has(member, has) => {
                if let Some(rest) = self.membership(expr, member, has) {
                    return Some(rest);
                }
            }
            Supposed::Is(_) => {}
        }
        let mut children = Vec::new();
        expr.each_child(|child| {
            children.push(if hides_arguments(expr) && child == self.slot { None } else { self.changed(child) });
        });
        children.iter().any(Option::is_some).then(|| {
            let mut children = children.into_iter();
            let rebuilt = expr.with_children(|child| children.next().flatten().unwrap_or_else(|| child.clone()));
            self.simpler(&rebuilt).unwrap_or(rebuilt)
        })
    }

    /// What is left of a test of the slot, which is a set.
    fn membership(&self, expr: &Expr, member: ValueId, has: bool) -> Option<Expr> {
        match expr.kind() {
            ExprKind::Apply(Operator::In, sides) if sides[1] == *self.slot => {
                (constant(&sides[0]) == Some(&Value::One(member))).then(|| flag(has))
            }
            ExprKind::Apply(operator @ (Operator::HasAll | Operator::HasAny), sides) if sides[0] == *self.slot => {
                let Some(Value::Set(listed)) = constant(&sides[1]) else { return None };
                let others: Vec<_> = listed.iter().copied().filter(|&other| other != member).collect();
                if others.len() == listed.len() {
                    return None;
                }
                if others.is_empty() || has == (*operator == Operator::HasAny) {
                    return Some(flag(has));
                }
                let sides = vec![sides[0].clone(), Expr::constant(Value::set(others), sides[1].ty())];
                Some(Expr::new(ExprKind::Apply(*operator, sides), Type::FLAG, None))
            }
            ExprKind::Fold { fold, variable, over, term } if has && over == self.slot => {
                Some(junction(joining(*fold)?, [self.term(term, *variable, member), expr.clone()]))
            }
            _ => None,
        }
    }

    /// What an expression comes to, now that more of its parts are known.
    fn simpler(&self, expr: &Expr) -> Option<Expr> {
        let known = |value| Expr::constant(value, expr.ty());
        match expr.kind() {
            ExprKind::Apply(operator, operands) => self.operation(*operator, operands, expr.ty()),
            ExprKind::If { condition, then, otherwise } => {
                Some(if truth(condition)? { then } else { otherwise }.clone())
            }
            ExprKind::Attribute { of, attribute } => Some(known(match (constant(of)?, of.ty().kind()) {
                (Value::One(row), Some(kind)) => self.model[kind].attributes[attribute.0].cells[row.0].clone(),
                _ => Value::None,
            })),
            ExprKind::Read { item, arguments, .. } => {
                let mut passed = self.model.signature(*item).0.iter().zip(arguments);
                if passed.any(|(&parameter, argument)| is_none(argument) && !self.model[parameter].ty.is_optional) {
                    return Some(known(Value::None));
                }
                let Item::Table(table) = item else { return None };
                self.possible.only_result(*table, arguments).map(known)
            }
            ExprKind::Fold { fold: Fold::Any, term, .. } if truth(term) == Some(false) => Some(flag(false)),
            ExprKind::Fold { fold: how, variable, over, term } => {
                let Value::Set(members) = constant(over)? else { return Some(known(Value::None)) };
                let terms: Vec<_> = members.iter().map(|&member| self.term(term, *variable, member)).collect();
                if let Some(operator) = joining(*how) {
                    return Some(junction(operator, terms));
                }
                let terms = members.iter().zip(&terms).map(|(&member, term)| Some((member, constant(term)?.clone())));
                Some(known(fold(*how, &terms.collect::<Option<Vec<_>>>()?)))
            }
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Asked | ExprKind::Error => None,
        }
    }

    fn operation(&self, operator: Operator, operands: &[Expr], ty: Type) -> Option<Expr> {
        if let Some(values) = operands.iter().map(|operand| constant(operand).cloned()).collect::<Option<Vec<_>>>() {
            return Some(Expr::constant(apply(operator, &values), ty));
        }
        match operator {
            Operator::All | Operator::Any => Some(junction(operator, operands.iter().cloned())),
            Operator::Otherwise if is_none(&operands[0]) => Some(operands[1].clone()),
            Operator::Otherwise => (!may_be_none(&operands[0])).then(|| operands[0].clone()),
            Operator::Equal | Operator::NotEqual => {
                let (open, known) = if constant(&operands[0]).is_some() { (1, 0) } else { (0, 1) };
                let (open, known) = (&operands[open], &operands[known]);
                Some(if self.possible.may_be(open, constant(known)?) {
                    Expr::new(ExprKind::Apply(operator, vec![open.clone(), known.clone()]), ty, None)
                } else {
                    flag(operator == Operator::NotEqual)
                })
            }
            Operator::In if constant(&operands[1]) == Some(&Value::set([])) => Some(flag(false)),
            Operator::SetOf => None,
            // The rest give the same for one `none` as for all.
            _ => {
                let nones = || vec![Value::None; operands.len()];
                operands.iter().any(is_none).then(|| Expr::constant(apply(operator, &nones()), ty))
            }
        }
    }

    /// A fold's term for one member.
    fn term(&self, term: &Expr, variable: VariableId, member: ValueId) -> Expr {
        fn bind(expr: &Expr, variable: VariableId, member: ValueId, supposing: &Supposing<'_>) -> Expr {
            if *expr.kind() == ExprKind::Variable(variable) {
                return Expr::constant(Value::One(member), expr.ty());
            }
            let bound = expr.with_children(|child| bind(child, variable, member, supposing));
            if bound == *expr { bound } else { supposing.simpler(&bound).unwrap_or(bound) }
        }
        bind(term, variable, member, self)
    }
}

fn joining(fold: Fold) -> Option<Operator> {
    match fold {
        Fold::Any => Some(Operator::Any),
        Fold::All => Some(Operator::All),
        Fold::Sum | Fold::Product | Fold::Count | Fold::Min | Fold::Max | Fold::Best => None,
    }
}

fn is_none(expr: &Expr) -> bool {
    constant(expr) == Some(&Value::None)
}
