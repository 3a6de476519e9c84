//! Each kind of expression.

use super::planner::{Limit, Planner};
use super::values::{Data, Lowered};
use crate::limits::{MAX_LOOP_DEPTH, MAX_PLAN_DEPTH, MAX_UNROLLED};
use crate::model::{Expr, ExprKind, VariableId};
use crate::plan::graph::{FALSE, TRUE};
use crate::plan::node::NodeId;

impl Planner<'_> {
    pub(super) fn lower(&mut self, expr: &Expr) -> Lowered {
        let mut value = self.with_shortcut(expr);
        if value.shortcut.is_some() {
            value = Lowered::new(value.known, Data::Number(self.graph.shortest(&value, None)));
        }
        value
    }

    /// The same, but a shortcut is not yet taken, so that more work can go behind it.
    pub(super) fn with_shortcut(&mut self, expr: &Expr) -> Lowered {
        if !self.can_afford(expr) {
            return Lowered::NONE;
        }
        self.budget.depth += 1;
        let lowered = match expr.kind() {
            ExprKind::Constant(value) => self.graph.value(self.model, value, expr.ty()),
            ExprKind::Variable(variable) => self.variable(*variable),
            ExprKind::Asked => Lowered::certain(Data::Actor(self.actor)),
            ExprKind::Read { item, actor, arguments } => self.read(*item, actor.as_ref(), arguments),
            ExprKind::Attribute { of, attribute } => self.attribute(of, *attribute),
            ExprKind::Apply(operator, operands) => self.apply(*operator, operands, expr.ty()),
            ExprKind::If { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            ExprKind::Fold { fold, variable, over, term } => self.fold(*fold, *variable, over, term),
            ExprKind::Error => Lowered::NONE,
        };
        self.budget.depth -= 1;
        lowered
    }

    pub(super) fn variable(&self, variable: VariableId) -> Lowered {
        self.variables.iter().rfind(|(id, _)| *id == variable).map_or(Lowered::NONE, |(_, value)| value.clone())
    }

    /// Whether a flag is true, and not false or `none`.
    pub(super) fn holds(&mut self, condition: &Expr) -> NodeId {
        let flag = self.lower(condition);
        self.graph.truth(&flag)
    }

    fn conditional(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Lowered {
        match self.holds(condition) {
            TRUE => self.lower(then),
            FALSE => self.lower(otherwise),
            test => {
                let (then, otherwise) = (self.lower(then), self.lower(otherwise));
                self.graph.choose(test, then, otherwise)
            }
        }
    }

    fn can_afford(&mut self, expr: &Expr) -> bool {
        let budget = &mut self.budget;
        budget.unrolled += usize::from(budget.unrolling > 0);
        let passed = if budget.unrolled > MAX_UNROLLED {
            Some(Limit::Size)
        } else if budget.depth > MAX_PLAN_DEPTH {
            Some(Limit::Depth)
        } else {
            (self.graph.depth > MAX_LOOP_DEPTH).then_some(Limit::Loops)
        };
        budget.passed = budget.passed.or(passed.map(|limit| (limit, expr.span())));
        budget.passed.is_none()
    }
}
