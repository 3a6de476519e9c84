//! The questions that lints ask, and what they may cost.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::guards::Guard;
use super::interval::Interval;
use super::knowledge::Knowledge;
use super::rewriting::{canonical, rewritten};
use crate::check::budget::Budget;
use crate::model::{Expr, ExprKind, Model, ModifierId, Rule, Sort, VariableId};

/// What one step costs in the budget's units, beside the search of what is known.
const STEP_COST: usize = 16;
/// How deep it follows formulas, branches and choices. This keeps it within any thread's stack.
const MAX_DEPTH: usize = 64;

/// Where ranges come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Trust {
    /// Only from what is declared, which stays true when rows and lines are added.
    Declarations,
    /// Also from the cells and the lines that there are today.
    Contents,
}

pub(in crate::check) struct Reasoner<'a> {
    pub(super) model: &'a Model,
    pub(super) trust: Trust,
    pub(super) lines: Vec<Vec<&'a Rule>>,
    /// Whose `stacks` a variable is.
    pub(super) stacks: HashMap<VariableId, ModifierId>,
    /// The ranges of effects, tables and attributes, by a read of each.
    remembered: RefCell<HashMap<Expr, Interval>>,
    budget: Budget,
    depth: Cell<usize>,
}

impl<'a> Reasoner<'a> {
    pub(in crate::check) fn new(model: &'a Model, trust: Trust) -> Self {
        Self {
            model,
            trust,
            lines: if trust == Trust::Contents { model.rules_by_effect() } else { Vec::new() },
            stacks: model.modifier_ids().map(|modifier| (model[modifier].stacks, modifier)).collect(),
            remembered: RefCell::default(),
            budget: Budget::new(2 * model.rules.len() + model.formulas.len() + model.effects.len()),
            depth: Cell::new(0),
        }
    }

    /// Starts on a new subject, which may cost as much as a rule with this many requirements.
    pub(in crate::check) fn start(&self, requirements: usize) {
        self.budget.start_rule(requirements);
    }

    /// Whether it gave up on the current subject, so that anything can hold.
    pub(in crate::check) fn is_spent(&self) -> bool {
        self.budget.is_spent()
    }

    /// Whether each condition can have the truth beside it.
    pub(in crate::check) fn can_hold(&self, goals: &[(&Expr, bool)]) -> bool {
        self.can_hold_with(goals, &|_| true)
    }

    /// Whether the guards can hold while `accepts` is true of what is then known. It is false if that is too hard.
    pub(in crate::check) fn finds(&self, guards: &[Guard<'_>], accepts: &dyn Fn(&Knowledge) -> bool) -> bool {
        /// The range of an effect is worked out from all of its lines.
        const WEIGHT: usize = 16;
        self.start(WEIGHT);
        let is_possible = !self.is_spent() && accepts(&Knowledge::default());
        is_possible
            && self.can_hold_with(&guards.iter().flat_map(|guard| guard.goals()).collect::<Vec<_>>(), accepts)
            && !self.is_spent()
    }

    fn can_hold_with(&self, goals: &[(&Expr, bool)], accepts: &dyn Fn(&Knowledge) -> bool) -> bool {
        let mut knowledge = Knowledge::default();
        let assume = |&(goal, truth): &(&Expr, bool)| {
            !self.pay_for(goal) || self.assume(&canonical(goal), truth, &mut knowledge)
        };
        (goals.iter().all(assume) && self.choose(knowledge, accepts)) || self.is_spent()
    }

    fn choose(&self, mut knowledge: Knowledge, accepts: &dyn Fn(&Knowledge) -> bool) -> bool {
        let Some((parts, truth)) = knowledge.choices.pop() else { return accepts(&knowledge) };
        parts.iter().any(|part| {
            self.step(&knowledge, true, || {
                let mut branch = knowledge.clone();
                self.assume(part, truth, &mut branch) && self.choose(branch, accepts)
            })
        })
    }

    /// Does `work` one level deeper. Past the budget or the depth, it gives up, and gives `otherwise`.
    pub(super) fn step<T>(&self, knowledge: &Knowledge, otherwise: T, work: impl FnOnce() -> T) -> T {
        self.step_over(knowledge.size(), otherwise, work)
    }

    pub(super) fn step_over<T>(&self, entries: usize, otherwise: T, work: impl FnOnce() -> T) -> T {
        let depth = self.depth.get();
        if !self.spend(if depth < MAX_DEPTH { STEP_COST + entries } else { usize::MAX }) {
            return otherwise;
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }

    /// Whether anything is left afterwards.
    pub(super) fn spend(&self, work: usize) -> bool {
        self.budget.spend(work)
    }

    /// Pays for copying or comparing `expr`.
    fn pay_for(&self, expr: &Expr) -> bool {
        let mut parts = 0;
        if !self.is_spent() {
            expr.walk(&mut |_| parts += 1);
        }
        self.spend(4 * parts)
    }

    pub(super) fn remember(&self, read: Expr, work: impl FnOnce() -> Interval) -> Interval {
        if let Some(&range) = self.remembered.borrow().get(&read) {
            return range;
        }
        let range = work();
        if !self.is_spent() {
            self.remembered.borrow_mut().insert(read, range);
        }
        range
    }

    /// The parameters whose arguments reach them unchanged, each with its argument.
    pub(super) fn bindings(&self, parameters: &[VariableId], arguments: &[Expr]) -> Vec<(VariableId, Expr)> {
        let arrives = |&(&parameter, argument): &(&VariableId, &Expr)| {
            let (wanted, given) = (self.model[parameter].ty, argument.ty());
            let is_constant = matches!(argument.kind(), ExprKind::Constant(_));
            let is_clamped = matches!(wanted.sort, Sort::Number(_)) && !is_constant && given.sort != wanted.sort;
            // The variable of a fold round the call could be taken for that of one within the formula.
            let mut reads_a_fold = false;
            argument.walk(&mut |part| {
                reads_a_fold |= matches!(part.kind(), ExprKind::Variable(id) if id.0 >= self.model.variables.len());
            });
            !is_clamped && !reads_a_fold && (wanted.is_optional || !given.is_optional)
        };
        parameters.iter().zip(arguments).filter(arrives).map(|(&id, argument)| (id, argument.clone())).collect()
    }

    /// `expr` with these arguments. It is an error node if that is too large.
    pub(super) fn instance(&self, expr: &Expr, bindings: &[(VariableId, Expr)]) -> Expr {
        let copy = self.pay_for(expr).then(|| rewritten(expr, &mut bindings.to_vec()));
        copy.filter(|copy| self.pay_for(copy)).unwrap_or_else(|| Expr::error(None))
    }
}
