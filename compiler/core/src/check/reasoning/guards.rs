//! Visits each part of a ruleset's formulas, with the conditions under which it matters.

use std::ptr;

use crate::model::{Expr, ExprKind, Model, Operator, Place, Requirement};

/// Conditions that stand round a part. The order of an `and` means nothing, so each of its parts guards the others.
#[derive(Clone, Copy)]
pub(in crate::check) enum Guard<'a> {
    /// All of these have this truth, except the one that holds the part.
    Others(&'a [Expr], &'a Expr, bool),
    /// The same, for those of a line.
    Requirements(&'a [Requirement], &'a Expr),
    One(&'a Expr, bool),
}

impl<'a> Guard<'a> {
    pub(super) fn goals(self) -> Vec<(&'a Expr, bool)> {
        match self {
            Self::Others(parts, own, truth) => {
                parts.iter().filter(|&part| !ptr::eq(part, own)).map(|part| (part, truth)).collect()
            }
            Self::Requirements(all, own) => {
                all.iter().map(|each| (&each.condition, true)).filter(|&(part, _)| !ptr::eq(part, own)).collect()
            }
            Self::One(condition, truth) => vec![(condition, truth)],
        }
    }
}

/// It leaves out tests, which show what odd cases come to, and whatever has a mistake in it.
pub(in crate::check) fn each_guarded<'a>(
    model: &'a Model,
    has_errors: bool,
    mut visit: impl FnMut(&'a Expr, &[Guard<'a>]),
) {
    model.each_expr(|place, expr| match place {
        Place::Item(_) if !(has_errors && expr.has_error()) => walk(expr, &mut Vec::new(), &mut visit),
        Place::Rule(rule) if !(has_errors && model.rules[rule].is_broken()) => {
            walk(expr, &mut vec![Guard::Requirements(&model.rules[rule].requirements, expr)], &mut visit);
        }
        Place::Item(_) | Place::Rule(_) | Place::Test(_) => {}
    });
}

fn walk<'a>(expr: &'a Expr, guards: &mut Vec<Guard<'a>>, visit: &mut impl FnMut(&'a Expr, &[Guard<'a>])) {
    visit(expr, guards);
    expr.each_child(|child| {
        let depth = guards.len();
        match expr.kind() {
            ExprKind::Apply(Operator::All, parts) => guards.push(Guard::Others(parts, child, true)),
            ExprKind::Apply(Operator::Any, parts) => guards.push(Guard::Others(parts, child, false)),
            ExprKind::If { condition, then, .. } if !ptr::eq(child, condition) => {
                guards.push(Guard::One(condition, ptr::eq(child, then)));
            }
            _ => {}
        }
        walk(child, guards, visit);
        guards.truncate(depth);
    });
}
