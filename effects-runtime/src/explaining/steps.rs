//! An effect's steps, from its base and the lines that hold.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem::{replace, take};

use super::trace::{Input, Step, Trace, What};
use crate::arithmetic::{self, Contest, Entry, INSTANCE_TERM_LIMIT, Steps, TERM_LIMIT};
use crate::book::{At, Line};
use crate::exact::Ratio;
use crate::explain::Role;
use crate::values::{Operator, Sort, Type, Value, apply, number, preference};
use crate::{Fixed, Op, Status};

/// A running total is taken to be within this many millionths, so that the distance between two is a `Fixed`.
/// Every amount is well within it, so the steps still add up.
const GREATEST_TOTAL: i64 = i64::MAX / 2;

/// A line that holds and has a value. A modifier's line gives one for each instance.
pub(super) struct Term {
    pub(super) line: At<Line>,
    pub(super) op: Op,
    pub(super) group: Option<Contest>,
    pub(super) priority: i32,
    pub(super) instance: Option<usize>,
    pub(super) value: Value,
    pub(super) inputs: Vec<Input>,
}

/// A value, and what it came from.
type Worked = (Value, Vec<Input>);

/// One effect, whose steps go into the trace.
pub(super) struct Settling<'a> {
    pub(super) trace: &'a mut Trace,
    pub(super) actor: usize,
    pub(super) ty: Type,
    /// The steps so far.
    pub(super) inputs: Vec<Input>,
}

impl Settling<'_> {
    pub(super) fn settle(
        mut self,
        steps: Option<Steps>,
        base: Worked,
        terms: Vec<Term>,
        share: impl Fn(u32, usize) -> Option<Ratio>,
    ) -> Worked {
        let value = match (steps, self.ty.sort) {
            (Some(steps), _) => self.number(steps, base, terms, share),
            (None, Sort::Set(_)) => self.set(base, terms),
            (None, _) => self.choice(base, terms),
        };
        (value, self.inputs)
    }

    fn number(
        &mut self,
        steps: Steps,
        (base, base_inputs): Worked,
        mut terms: Vec<Term>,
        share: impl Fn(u32, usize) -> Option<Ratio>,
    ) -> Value {
        let entry = |(position, term): (usize, &Term)| {
            let limit = if term.instance.is_some() { INSTANCE_TERM_LIMIT } else { TERM_LIMIT };
            let line = arithmetic::Line::new(term.op, number(&term.value)?, limit);
            Some(Entry::new(position, arithmetic::Line { group: term.group, priority: term.priority, ..line }))
        };
        let mut entries: Vec<_> = terms.iter().enumerate().filter_map(entry).collect();
        let base = number(&base).unwrap_or_default();
        let outcome = steps.settle(base, &mut entries, share);

        let mut total = 0;
        let mut move_to = |new: i128| {
            let new = i64::try_from(new.clamp((-GREATEST_TOTAL).into(), GREATEST_TOTAL.into())).unwrap_or_default();
            Some(Fixed::from_millionths(new - replace(&mut total, new)))
        };
        let exact = |millionths| Value::Number(Ratio::from_millionths(millionths));
        let mut unrounded = if outcome.base_status == Status::Applied { base.millionths() } else { 0 };
        let step = Step { moved: move_to(unrounded), ..self.step(Role::Base, Op::Base, outcome.base_status) };
        self.add(step, Value::Number(base), base_inputs);
        for entry in &entries {
            let term = &mut terms[entry.position];
            let step = Step { moved: move_to(entry.total), rank: entry.rank, ..self.line(term, entry.status) };
            self.add(step, Value::Number(entry.line.operand.value()), take(&mut term.inputs));
            unrounded = entry.total;
        }
        if outcome.rounded != unrounded {
            let step = Step { moved: move_to(outcome.rounded), ..self.step(Role::Rounding, Op::Add, Status::Applied) };
            self.add(step, exact(outcome.rounded.saturating_sub(unrounded)), Vec::new());
        }
        if outcome.amount != outcome.rounded {
            let op = if outcome.amount < outcome.rounded { Op::AtMost } else { Op::AtLeast };
            let step = Step { moved: move_to(outcome.amount), ..self.step(Role::Limit, op, Status::Limited) };
            self.add(step, exact(outcome.amount), Vec::new());
        }
        exact(outcome.amount)
    }

    /// Taking away comes last, and so it wins.
    fn set(&mut self, (mut value, base_inputs): Worked, mut terms: Vec<Term>) -> Value {
        terms.sort_by_key(|term| term.op == Op::Remove);
        self.add(self.step(Role::Base, Op::Base, Status::Applied), value.clone(), base_inputs);
        for term in terms {
            let operator = if term.op == Op::Remove { Operator::Without } else { Operator::Union };
            value = apply(operator, &[value, term.value.clone()]);
            self.add(self.line(&term, Status::Applied), term.value, term.inputs);
        }
        value
    }

    fn choice(&mut self, (base, base_inputs): Worked, mut terms: Vec<Term>) -> Value {
        terms.sort_by_key(|term| (Reverse(term.priority), preference(&term.value)));
        let value = terms.first().map_or(&base, |winner| &winner.value).clone();
        let status = |wins| if wins { Status::Applied } else { Status::Overridden };
        self.add(self.step(Role::Base, Op::Base, status(terms.is_empty())), base, base_inputs);
        for (place, term) in terms.into_iter().enumerate() {
            self.add(self.line(&term, status(place == 0)), term.value, term.inputs);
        }
        value
    }

    fn step(&self, role: Role, op: Op, status: Status) -> Step {
        Step { role, ty: self.ty, op, status, moved: None, rank: None, line: None, instance: None }
    }

    fn line(&self, term: &Term, status: Status) -> Step {
        Step { line: Some(term.line), instance: term.instance, ..self.step(Role::Line, term.op, status) }
    }

    fn add(&mut self, step: Step, value: Value, inputs: Vec<Input>) {
        self.inputs.push(Input::value(self.trace.add(What::Step(step), self.actor, value, inputs)));
    }
}
