//! Groups rules under the tests that they share, and cuts the result into small functions.

use std::collections::BTreeMap;

use super::Logic;
use crate::model::{FactId, ValueId};

/// rustc's time and memory grow much faster than a function's size.
const MOST_RULES_IN_A_FUNCTION: usize = 64;
/// A branch can be mispredicted, so it must skip enough tests to pay for that.
const FEWEST_RULES_IN_A_MATCH: usize = 3;
const FEWEST_RULES_IN_A_GUARD: usize = 3;
/// Keeps the blocks shallow enough for rustc's stack.
const DEEPEST_NESTING: usize = 8;

#[derive(Debug)]
pub(in crate::emit) enum Step {
    /// Applies the rule at this position if `test` passes.
    Rule {
        index: usize,
        test: Logic,
    },
    Guard {
        test: Logic,
        body: Vec<Step>,
    },
    Match {
        fact: FactId,
        arms: Vec<(ValueId, Vec<Step>)>,
    },
    /// Steps that go in a function of their own.
    Outlined(Vec<Step>),
}

/// A rule's position, and the tests that no enclosing step has made yet.
type Pending = (usize, Vec<Logic>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Shared {
    Guard(Logic),
    /// After `Guard`, so that it wins a tie.
    Match(FactId),
}

/// Plans rules with these conditions.
pub(in crate::emit) fn plan(conditions: impl Iterator<Item = Logic>) -> Vec<Step> {
    let possible = conditions.enumerate().filter(|(_, condition)| *condition != Logic::FALSE);
    group(possible.map(|(index, condition)| (index, condition.into_conjuncts())).collect(), 0)
}

/// Gives each rule to the most widely shared of its tests. One pass for each level keeps it linear.
fn group(rules: Vec<Pending>, depth: usize) -> Vec<Step> {
    let mut counts = BTreeMap::<Shared, usize>::new();
    for test in rules.iter().flat_map(|(_, tests)| tests).filter(|_| depth < DEEPEST_NESTING) {
        *counts.entry(shared(test)).or_default() += 1;
    }
    let mut groups = BTreeMap::<Option<Shared>, Vec<Pending>>::new();
    for rule in rules {
        let candidates = rule.1.iter().map(shared).filter_map(|key| Some((*counts.get(&key)?, key)));
        let best = candidates.filter(|(count, key)| *count >= key.fewest_rules()).max();
        groups.entry(best.map(|(_, key)| key)).or_default().push(rule);
    }
    let mut steps = Vec::new();
    for (key, members) in groups {
        match key.filter(|key| members.len() >= key.fewest_rules()) {
            Some(Shared::Match(fact)) => steps.extend(matches(fact, members, depth)),
            Some(Shared::Guard(test)) => {
                let rest = members
                    .into_iter()
                    .map(|(index, tests)| (index, tests.into_iter().filter(|other| *other != test).collect()));
                let body = group(rest.collect(), depth + 1);
                steps.push(Step::Guard { test, body });
            }
            None => steps.extend(
                members.into_iter().map(|(index, tests)| Step::Rule { index, test: Logic::from_parts(tests, true) }),
            ),
        }
    }
    while weight(&steps) > MOST_RULES_IN_A_FUNCTION {
        steps = batches(steps, Step::weight).into_iter().map(Step::Outlined).collect();
    }
    steps
}

fn matches(fact: FactId, members: Vec<Pending>, depth: usize) -> impl Iterator<Item = Step> {
    let mut by_position = BTreeMap::<usize, Vec<Pending>>::new();
    for (index, mut tests) in members {
        let matched = tests.extract_if(.., |test| shared(test) == Shared::Match(fact)).next();
        if let Some(Logic::Among { positions, .. }) = matched {
            by_position.entry(positions.into_iter().sum()).or_default().push((index, tests));
        }
    }
    let arms = by_position.into_iter().map(|(position, rules)| (ValueId(position), group(rules, depth + 1))).collect();
    batches(arms, |(_, body)| weight(body)).into_iter().map(move |arms| Step::Match { fact, arms })
}

fn shared(test: &Logic) -> Shared {
    match test {
        Logic::Among { fact, positions } if positions.len() == 1 => Shared::Match(*fact),
        _ => Shared::Guard(test.clone()),
    }
}

impl Shared {
    fn fewest_rules(&self) -> usize {
        match self {
            Self::Match(_) => FEWEST_RULES_IN_A_MATCH,
            Self::Guard(_) => FEWEST_RULES_IN_A_GUARD,
        }
    }
}

impl Step {
    /// How many rules and calls it puts in its function.
    fn weight(&self) -> usize {
        match self {
            Self::Rule { .. } | Self::Outlined(_) => 1,
            Self::Guard { body, .. } => weight(body),
            Self::Match { arms, .. } => arms.iter().map(|(_, body)| weight(body)).sum(),
        }
    }
}

fn weight(steps: &[Step]) -> usize {
    steps.iter().map(Step::weight).sum()
}

/// Cuts `items` into runs that each fit in a function.
fn batches<T>(items: Vec<T>, weight: impl Fn(&T) -> usize) -> Vec<Vec<T>> {
    let mut batches: Vec<Vec<T>> = Vec::new();
    let mut room = 0;
    for item in items {
        if weight(&item) > room {
            batches.push(Vec::new());
            room = MOST_RULES_IN_A_FUNCTION;
        }
        room = room.saturating_sub(weight(&item));
        batches.last_mut().expect("every item has a weight").push(item);
    }
    batches
}
