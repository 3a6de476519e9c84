//! Finds what in a rule could be a value of a kind, or a flag.

use std::collections::BTreeSet;

use effects_compiler::model::{Expr, ExprKind, Item, Model, Operator, Sort, Value, ValueId, VariableId};

use super::logic::constant;
use super::opening::Opener;

pub struct Slot {
    pub expr: Expr,
    /// The rule's two parts, with the `let`s that hold the slot opened.
    pub condition: Expr,
    pub value: Expr,
    /// The values that it is compared with.
    pub named: BTreeSet<ValueId>,
    /// Whether any other value could fare unlike `none`, as when an attribute is read.
    pub tells_others_apart: bool,
    /// Whether an attribute or a table is read by it.
    pub picks_rows: bool,
}

impl Slot {
    pub fn all(model: &Model, condition: &Expr, value: &Expr) -> Vec<Self> {
        let mut exprs = Vec::new();
        for part in [condition, value] {
            each_slot(&Opener::new(model).open(part, &|_| true), &mut |slot, _| {
                exprs.extend((!exprs.contains(slot)).then(|| slot.clone()));
            });
        }
        exprs.into_iter().map(|expr| Self::new(model, expr, condition, value)).collect()
    }

    fn new(model: &Model, expr: Expr, condition: &Expr, value: &Expr) -> Self {
        let holds_it = |body: &Expr| {
            let mut is_found = false;
            each_slot(body, &mut |slot, _| is_found |= *slot == expr);
            is_found
        };
        let [condition, value] = [condition, value].map(|part| Opener::new(model).open(part, &holds_it));
        let (mut named, mut tells_others_apart, mut picks_rows) = (BTreeSet::new(), false, false);
        for part in [&condition, &value] {
            each_slot(part, &mut |slot, holder| match compared_with(slot, holder) {
                _ if *slot != expr => {}
                Some(values) => named.extend(values),
                None if matches!(slot.ty().sort, Sort::Set(_)) => {
                    tells_others_apart |= holder.is_some_and(|holder| matches!(holder.kind(), ExprKind::Fold { .. }));
                }
                None => {
                    tells_others_apart = true;
                    picks_rows |=
                        matches!(holder.map(Expr::kind), Some(ExprKind::Attribute { .. } | ExprKind::Read { .. }));
                }
            });
        }
        Self { expr, condition, value, named, tells_others_apart, picks_rows }
    }
}

/// The constants beside a slot, if what holds it is a test that is false for all else, and for `none`.
fn compared_with<'a>(slot: &Expr, holder: Option<&'a Expr>) -> Option<&'a [ValueId]> {
    use Operator::{Equal, HasAll, HasAny, In, NotEqual};
    let ExprKind::Apply(Equal | NotEqual | In | HasAll | HasAny, sides) = holder?.kind() else { return None };
    match constant(sides.iter().find(|side| *side != slot)?)? {
        Value::One(value) => Some(std::slice::from_ref(value)),
        Value::Set(values) => Some(values),
        Value::None | Value::Number(_) | Value::Flag(_) | Value::Actor(_) => None,
    }
}

/// Calls `visit` with each slot, and what holds it.
fn each_slot(expr: &Expr, visit: &mut impl FnMut(&Expr, Option<&Expr>)) {
    search(expr, None, &mut Vec::new(), visit);
}

/// Gives whether `expr` reads a variable of a fold that is around it, and so is no one thing.
fn search(
    expr: &Expr,
    holder: Option<&Expr>,
    bound: &mut Vec<VariableId>,
    visit: &mut impl FnMut(&Expr, Option<&Expr>),
) -> bool {
    let outer = bound.len();
    let mut varies = false;
    let is_read = match expr.kind() {
        ExprKind::Variable(variable) => {
            varies = bound.contains(variable);
            expr.ty().kind().is_some()
        }
        ExprKind::Read { item, .. } => {
            expr.ty().kind().is_some() || (expr.ty().sort == Sort::Flag && !matches!(item, Item::Formula(_)))
        }
        ExprKind::Attribute { .. } => expr.ty().kind().is_some(),
        ExprKind::Fold { variable, .. } => {
            bound.push(*variable);
            false
        }
        ExprKind::Constant(_) | ExprKind::Asked | ExprKind::Apply(..) | ExprKind::If { .. } | ExprKind::Error => false,
    };
    expr.each_child(|child| varies |= search(child, Some(expr), bound, visit));
    bound.truncate(outer);
    if is_read && !varies && !holder.is_some_and(hides_arguments) {
        visit(expr, holder);
    }
    varies
}

/// What a fact, an effect or an unopened `let` makes of an argument is not known here.
pub fn hides_arguments(expr: &Expr) -> bool {
    matches!(expr.kind(), ExprKind::Read { item, .. } if !matches!(item, Item::Table(_)))
}
