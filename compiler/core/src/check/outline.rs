//! What some expressions read, and what evaluating them takes.

use super::cut::node_of;
use crate::diagnostic::Problem;
use crate::limits::{MAX_TOTAL_NESTING, MAX_WORK};
use crate::model::{Expr, ExprKind, Item, Model, Node, Operator, Value, VariableId};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Outline {
    /// Without what the links lead to.
    own: Cost,
    pub(super) links: Vec<Link>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    nesting: usize,
    /// About how many parts of expressions are evaluated.
    work: u64,
}

/// One read of a formula or an effect.
pub(super) struct Link {
    pub(super) to: Node,
    /// The declaration or rule that holds it.
    pub(super) span: Option<Span>,
    nesting: usize,
    /// How often it is worked out. There is no count if it only hands its reader's parameters on, as `Power` does
    /// inside a `with`: all such reads of a node have one answer, which is remembered.
    times: Option<u64>,
}

/// Where a part of an expression stands.
#[derive(Clone, Copy)]
struct Context<'a> {
    model: &'a Model,
    span: Option<Span>,
    nesting: usize,
    times: u64,
    fold_variables: &'a [VariableId],
}

impl Outline {
    pub(super) fn add(&mut self, model: &Model, expr: &Expr, span: Option<Span>) {
        self.visit(expr, Context { model, span, nesting: 1, times: 1, fold_variables: &[] });
    }

    fn visit(&mut self, expr: &Expr, context: Context<'_>) {
        let Context { model, span, nesting, times, .. } = context;
        self.own = Cost { nesting: self.own.nesting.max(nesting), work: self.own.work.saturating_add(times) };
        let inner = Context { nesting: nesting + 1, ..context };
        if let ExprKind::Fold { variable, over, term, .. } = expr.kind() {
            self.visit(over, inner);
            let times = times.saturating_mul(most_members(model, over) as u64);
            let fold_variables = &[context.fold_variables, &[*variable]].concat();
            return self.visit(term, Context { times, fold_variables, ..inner });
        }
        if let ExprKind::Read { item, actor, arguments } = expr.kind()
            && let Some(to) = node_of(*item)
        {
            let is_remembered = actor.is_none() && context.hands_on(*item, arguments);
            self.links.push(Link { to, span, nesting, times: (!is_remembered).then_some(times) });
        }
        expr.each_child(|child| self.visit(child, inner));
    }

    /// The cost with all that it reads. `below` gives nothing for a link that is cut.
    pub(super) fn cost(&self, below: impl Fn(Node) -> Option<Cost>) -> Cost {
        let Cost { mut nesting, mut work } = self.own;
        // Remembered reads may share all their work, so adding them up would count it exponentially often.
        let mut greatest_remembered = 0;
        for link in &self.links {
            let Some(cost) = below(link.to) else { continue };
            nesting = nesting.max(link.nesting + cost.nesting);
            match link.times {
                Some(times) => work = work.saturating_add(times.saturating_mul(cost.work)),
                None => greatest_remembered = greatest_remembered.max(cost.work),
            }
        }
        Cost { nesting, work: work.saturating_add(greatest_remembered) }
    }
}

impl Context<'_> {
    fn hands_on(&self, item: Item, arguments: &[Expr]) -> bool {
        self.model.signature(item).0.iter().zip(arguments).all(|(&parameter, argument)| {
            matches!(argument.kind(), ExprKind::Variable(passed)
                if self.model[*passed].name == self.model[parameter].name && !self.fold_variables.contains(passed))
        })
    }
}

fn most_members(model: &Model, set: &Expr) -> usize {
    match set.kind() {
        ExprKind::Constant(Value::Set(members)) => members.len(),
        ExprKind::Apply(Operator::SetOf, members) => members.len(),
        _ => set.ty().kind().map_or(0, |kind| model[kind].values.len()),
    }
}

impl Cost {
    /// An error if it is past a limit.
    pub(super) fn excess(self, span: Option<Span>) -> Option<Problem> {
        if self.nesting > MAX_TOTAL_NESTING {
            let message = format!("with all that it reads, this nests deeper than the limit of {MAX_TOTAL_NESTING}");
            return Some(Problem::error(span, message).help("simplify the formulas that it reads"));
        }
        (self.work > MAX_WORK).then(|| {
            Problem::error(span, format!("working this out could pass the limit of {MAX_WORK} steps"))
                .note("a fold repeats its term for each member, and a formula is worked out for each of its arguments")
                .help("nest fewer folds and calls")
        })
    }
}
