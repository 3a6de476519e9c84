//! Puts arguments in place of parameters, and gives the variables of folds names that do not depend on the place.

use crate::model::{Expr, ExprKind, Sort, Type, VariableId};

/// A copy that equals any other that differs only in the variables of its folds. It cannot be worded.
pub(in crate::check) fn canonical(expr: &Expr) -> Expr {
    if folds_in(expr) == 0 { expr.clone() } else { rewritten(expr, &mut Vec::new()) }
}

/// A canonical copy, with each bound variable replaced.
pub(super) fn rewritten(expr: &Expr, bindings: &mut Vec<(VariableId, Expr)>) -> Expr {
    let mut copy = |part: &Expr| rewritten(part, bindings);
    let kind = match expr.kind() {
        ExprKind::Constant(_) | ExprKind::Asked | ExprKind::Error => return expr.clone(),
        ExprKind::Variable(variable) => {
            return bindings.iter().find(|(bound, _)| bound == variable).map_or(expr, |(_, value)| value).clone();
        }
        ExprKind::Read { item, actor, arguments } => ExprKind::Read {
            item: *item,
            actor: actor.as_ref().map(&mut copy).filter(|actor| *actor.kind() != ExprKind::Asked),
            arguments: arguments.iter().map(copy).collect(),
        },
        ExprKind::Attribute { of, attribute } => ExprKind::Attribute { of: copy(of), attribute: *attribute },
        ExprKind::Apply(operator, operands) => ExprKind::Apply(*operator, operands.iter().map(copy).collect()),
        ExprKind::If { condition, then, otherwise } => {
            ExprKind::If { condition: copy(condition), then: copy(then), otherwise: copy(otherwise) }
        }
        ExprKind::Fold { fold, variable, over, term } => {
            // A fold holds more folds than any within it does, so their variables differ.
            let (over, renamed) = (copy(over), VariableId(usize::MAX - folds_in(term)));
            let member = over.ty().kind().map_or(Type::ERROR, |kind| Type::of(Sort::One(kind)));
            bindings.push((*variable, Expr::new(ExprKind::Variable(renamed), member, None)));
            let term = rewritten(term, bindings);
            bindings.pop();
            ExprKind::Fold { fold: *fold, variable: renamed, over, term }
        }
    };
    Expr::new(kind, expr.ty(), expr.span())
}

fn folds_in(expr: &Expr) -> usize {
    let mut folds = 0;
    expr.walk(&mut |part| folds += usize::from(matches!(part.kind(), ExprKind::Fold { .. })));
    folds
}
