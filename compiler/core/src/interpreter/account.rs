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
    /// In the order in which they apply.
    pub terms: Vec<Term<'a>>,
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
    pub status: Status,
}

impl<'a> Term<'a> {
    pub(super) fn new(rule: &'a Rule, position: usize, instance: Option<usize>, value: Value) -> Self {
        Self { rule, position, instance, value, status: Status::Applied }
    }
}

impl<'a> Account<'a> {
    pub(super) fn settle(model: &Model, effect: &Effect, base: Value, terms: Vec<Term<'a>>) -> Self {
        match effect.ty.sort {
            Sort::Number(domain) => Self::of_number(model, effect, domain, &base, &terms),
            Sort::Set(_) => Self::of_set(base, terms),
            Sort::Flag | Sort::One(_) => Self::of_choice(base, terms),
            Sort::Actor | Sort::Nothing | Sort::Error => Self::of_choice(Value::None, Vec::new()),
        }
    }

    fn of_number(model: &Model, effect: &Effect, domain: Domain, base: &Value, terms: &[Term<'a>]) -> Self {
        let entry = |(position, term)| Some(Entry::new(position, line(model, term)?));
        let mut entries: Vec<_> = terms.iter().enumerate().filter_map(entry).collect();
        let outcome = effect.steps(domain).settle(number(base).unwrap_or_default(), &mut entries, |group, rank| {
            share(model, GroupId(group as usize), rank)
        });
        let terms = entries.iter().map(|entry| Term { status: entry.status, ..terms[entry.position].clone() });
        Self { terms: terms.collect(), value: Value::Number(Ratio::from_millionths(outcome.amount)) }
    }

    /// Taking away comes last, and so it wins.
    fn of_set(base: Value, mut terms: Vec<Term<'a>>) -> Self {
        terms.sort_by_key(|term| term.rule.op == Op::Remove);
        let mut value = base;
        for term in &terms {
            let operator = if term.rule.op == Op::Remove { Operator::Without } else { Operator::Union };
            value = apply(operator, &[value, term.value.clone()]);
        }
        Self { terms, value }
    }

    /// The highest priority wins, and then `true` or the earlier value. `none` is last.
    fn of_choice(base: Value, mut terms: Vec<Term<'a>>) -> Self {
        terms.sort_by_key(|term| (Reverse(term.rule.priority), preference(&term.value)));
        let value = terms.first().map_or(base, |winner| winner.value.clone());
        for (place, term) in terms.iter_mut().enumerate() {
            term.status = if place == 0 { Status::Applied } else { Status::Overridden };
        }
        Self { terms, value }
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
