//! How the rules that hold make an effect's value.

use std::cmp::Reverse;

use effects_runtime::Status;
use effects_runtime::support::values::{apply, convert, count, number, preference};
use effects_runtime::support::{Entry, INSTANCE_TERM_LIMIT, Line, TERM_LIMIT};

use super::lookup::look_up;
use crate::model::{Domain, Effect, GroupId, Model, Op, Operator, Ranking, Ratio, Rule, Sort, Value};

/// An effect's value, and how it came about.
#[derive(Clone, Debug)]
pub struct Account<'a> {
    pub base: Value,
    pub base_status: Status,
    /// In the order in which they apply.
    pub terms: Vec<Term<'a>>,
    /// The value before the effect's limits.
    pub unlimited: Value,
    pub value: Value,
}

/// A rule that holds and has a value. A modifier's rule gives one for each instance.
#[derive(Clone, Debug)]
pub struct Term<'a> {
    pub rule: &'a Rule,
    /// The rule's position among [`Interpreter::rules`](super::Interpreter::rules).
    pub position: usize,
    /// The instance's position among the actor's.
    pub instance: Option<usize>,
    /// What the rule's value works out to.
    pub value: Value,
    /// The same, once it is cut to six decimals and scaled by its rank.
    pub counted: Value,
    pub status: Status,
    /// The running total after it.
    pub total: Value,
}

impl<'a> Term<'a> {
    pub(super) fn new(rule: &'a Rule, position: usize, instance: Option<usize>, value: Value) -> Self {
        Self { rule, position, instance, counted: value.clone(), value, status: Status::Applied, total: Value::None }
    }
}

impl<'a> Account<'a> {
    pub(super) fn settle(model: &Model, effect: &Effect, base: Value, terms: Vec<Term<'a>>) -> Self {
        match effect.ty.sort {
            Sort::Number(domain) => Self::of_number(model, effect, domain, base, &terms),
            Sort::Set(_) => Self::of_set(base, terms),
            Sort::Flag | Sort::One(_) => Self::of_choice(base, terms),
            Sort::Actor | Sort::Nothing | Sort::Error => Self::of_choice(Value::None, Vec::new()),
        }
    }

    fn of_number(model: &Model, effect: &Effect, domain: Domain, base: Value, terms: &[Term<'a>]) -> Self {
        let entry = |(position, term)| Some(Entry::new(position, line(model, term)?));
        let mut entries: Vec<_> = terms.iter().enumerate().filter_map(entry).collect();
        let outcome = effect.steps(domain).settle(number(&base).unwrap_or_default(), &mut entries, |group, rank| {
            share(model, GroupId(group as usize), rank)
        });
        let exact = |millionths| Value::Number(Ratio::from_millionths(millionths));
        let terms = entries.iter().map(|entry| Term {
            counted: Value::Number(entry.line.operand.value()),
            status: entry.status,
            total: exact(entry.total),
            ..terms[entry.position].clone()
        });
        Self {
            base,
            base_status: outcome.base_status,
            terms: terms.collect(),
            unlimited: exact(outcome.rounded),
            value: exact(outcome.amount),
        }
    }

    /// Taking away comes last, and so it wins.
    fn of_set(base: Value, mut terms: Vec<Term<'a>>) -> Self {
        terms.sort_by_key(|term| term.rule.op == Op::Remove);
        let mut value = base.clone();
        for term in &mut terms {
            let operator = if term.rule.op == Op::Remove { Operator::Without } else { Operator::Union };
            value = apply(operator, &[value, term.value.clone()]);
            term.total = value.clone();
        }
        Self { base, base_status: Status::Applied, terms, unlimited: value.clone(), value }
    }

    /// The highest priority wins, and then `true` or the earlier value. `none` is last.
    fn of_choice(base: Value, mut terms: Vec<Term<'a>>) -> Self {
        terms.sort_by_key(|term| (Reverse(term.rule.priority), preference(&term.value)));
        let value = terms.first().map_or(&base, |winner| &winner.value).clone();
        for (place, term) in terms.iter_mut().enumerate() {
            term.status = if place == 0 { Status::Applied } else { Status::Overridden };
            term.total = value.clone();
        }
        let base_status = if terms.is_empty() { Status::Applied } else { Status::Overridden };
        Self { base, base_status, terms, unlimited: value.clone(), value }
    }
}

fn line(model: &Model, term: &Term<'_>) -> Option<Line> {
    let rule = term.rule;
    let group = rule.group.map(|group| model.contest(group));
    let limit = if rule.modifier.is_some() { INSTANCE_TERM_LIMIT } else { TERM_LIMIT };
    Some(Line { group, priority: rule.priority, ..Line::new(rule.op, number(&term.value)?, limit) })
}

/// A ranked group's entry for a rank.
fn share(model: &Model, group: GroupId, rank: usize) -> Option<Ratio> {
    let Ranking::Ranked(table) = model[group].ranking else { return None };
    let key = convert(count(rank), model[*model[table].keys.first()?].ty);
    number(&look_up(&model[table], &[key]))
}
