//! Reaches a model's expressions, to put error nodes in them.

use crate::model::{Expr, ExprKind, Item, Model, Node, Rule, TestStep};
use crate::source::Span;

/// Calls `visit` with each whole expression of a formula or an effect, its owner, and the place that holds it.
pub(super) fn each_owned(model: &mut Model, mut visit: impl FnMut(&mut Expr, Node, Option<Span>)) {
    for (id, formula) in model.formula_ids().zip(&mut model.formulas) {
        visit(&mut formula.body, Node::Formula(id), formula.name.span);
    }
    for (id, effect) in model.effect_ids().zip(&mut model.effects) {
        visit(&mut effect.base, Node::Effect(id), effect.name.span);
    }
    for Rule { effect, value, requirements, span, .. } in &mut model.rules {
        for requirement in requirements {
            visit(&mut requirement.condition, Node::Effect(*effect), Some(*span));
        }
        visit(value, Node::Effect(*effect), Some(*span));
    }
}

/// The same for the expressions of modifiers and tests, which nothing reads.
pub(super) fn each_unread(model: &mut Model, mut visit: impl FnMut(&mut Expr, Option<Span>)) {
    for modifier in &mut model.modifiers {
        let times = modifier.lasts.iter_mut().chain(&mut modifier.decay).map(|time| &mut time.amount);
        let pulses = modifier.pulses.iter_mut().flat_map(|pulse| [&mut pulse.period.amount, &mut pulse.amount]);
        for expr in times.chain(pulses).chain([&mut modifier.most_stacks, &mut modifier.adds]) {
            visit(expr, modifier.name.span);
        }
    }
    for (step, span) in model.tests.iter_mut().flat_map(|test| &mut test.steps) {
        let visit = |expr| visit(expr, Some(*span));
        match step {
            TestStep::Given { keys, value, .. } => keys.iter_mut().chain([value]).for_each(visit),
            TestStep::Apply { arguments, source, .. } => arguments.iter_mut().chain(source).for_each(visit),
            TestStep::Remove { source, .. } => source.iter_mut().for_each(visit),
            TestStep::Wait(time) => [&mut time.amount].into_iter().for_each(visit),
            TestStep::RemoveTagged(expr) | TestStep::Expect(expr) => [expr].into_iter().for_each(visit),
        }
    }
}

/// `expr`, with an error node for each read of a node that `is_cut`.
pub(super) fn without_reads(expr: &Expr, is_cut: &impl Fn(Node) -> bool) -> Expr {
    match expr.kind() {
        ExprKind::Read { item, .. } if node_of(*item).is_some_and(is_cut) => Expr::error(expr.span()),
        _ => expr.with_children(|part| without_reads(part, is_cut)),
    }
}

pub(super) fn node_of(item: Item) -> Option<Node> {
    match item {
        Item::Formula(formula) => Some(Node::Formula(formula)),
        Item::Effect(effect) => Some(Node::Effect(effect)),
        Item::Fact(_) | Item::Table(_) | Item::Modifier(_) => None,
    }
}
