//! Groups rules under the tests that they share, and cuts the result into small functions.

use std::collections::BTreeMap;

use super::{Logic, Simplifier};
use effects_core::model::{Condition, FactId, Input, ValueId};

/// rustc's time and memory grow much faster than a function's size.
const MOST_RULES_IN_A_FUNCTION: usize = 64;
/// A branch can be mispredicted, so it must skip enough tests to pay for that.
const FEWEST_RULES_UNDER_A_TEST: usize = 3;
const MOST_RULES_WORTH_NO_JUMP: usize = 5;
/// Keeps the blocks shallow enough for rustc's stack.
const DEEPEST_NESTING: usize = 8;

#[derive(Debug)]
pub(crate) enum Step {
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

/// A rule that is not yet placed.
struct Pending {
    index: usize,
    /// Those that no enclosing step has made.
    tests: Vec<Logic>,
    /// Tests that need not be made, but that can skip many rules at once: most queries have no unit.
    implied: Vec<Logic>,
    /// The slot that it changes, if it changes one by a constant.
    slot: Option<usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Shared {
    Guard(Logic),
    /// After `Guard`, so that it wins a tie.
    Match(FactId),
}

/// Plans rules, given each one's condition, and its slot if it changes one by a constant.
pub(crate) fn plan<'a>(
    simplifier: &Simplifier<'_>,
    rules: impl Iterator<Item = (&'a Condition, Option<usize>)>,
) -> Vec<Step> {
    let possible = rules.enumerate().filter_map(|(index, (condition, slot))| {
        let tests = Some(simplifier.simplify(condition)).filter(|logic| *logic != Logic::FALSE)?.into_conjuncts();
        let implied = tests.iter().filter_map(|test| simplifier.implied_presence(test)).collect();
        Some(Pending { index, tests, implied, slot })
    });
    group(possible.collect(), 0)
}

/// Gives each rule to the most widely shared of its tests. One pass for each level keeps it linear.
fn group(rules: Vec<Pending>, depth: usize) -> Vec<Step> {
    let mut counts = BTreeMap::<Shared, usize>::new();
    for test in rules.iter().flat_map(Pending::shareable).filter(|_| depth < DEEPEST_NESTING) {
        *counts.entry(shared(test)).or_default() += 1;
    }
    let mut groups = BTreeMap::<Option<Shared>, Vec<Pending>>::new();
    for rule in rules {
        let candidates = rule.shareable().map(shared).filter_map(|key| Some((*counts.get(&key)?, key)));
        let best = candidates.filter(|&(count, _)| count >= FEWEST_RULES_UNDER_A_TEST).max();
        groups.entry(best.map(|(_, key)| key)).or_default().push(rule);
    }
    let mut steps = Vec::new();
    for (key, mut members) in groups {
        match key.filter(|_| members.len() >= FEWEST_RULES_UNDER_A_TEST) {
            Some(Shared::Match(fact)) => steps.extend(tables_or_matches(fact, members, depth)),
            Some(Shared::Guard(test)) => {
                for member in &mut members {
                    member.tests.retain(|other| *other != test);
                    member.implied.retain(|other| *other != test);
                }
                steps.push(Step::Guard { test, body: group(members, depth + 1) });
            }
            None => steps.extend(members.into_iter().map(Pending::into_step)),
        }
    }
    while weight(&steps) > MOST_RULES_IN_A_FUNCTION {
        steps = batches(steps, Step::weight).into_iter().map(Step::Outlined).collect();
    }
    steps
}

/// A `match` whose arms only change one slot by constants is written as a lookup table. Any other
/// compiles to a jump, so a few rules that would spoil a table are tested on their own.
fn tables_or_matches(fact: FactId, members: Vec<Pending>, depth: usize) -> Vec<Step> {
    let table_of = |rule: &Pending| rule.slot.filter(|_| rule.tests.len() == 1);
    let mut sizes = BTreeMap::<Option<usize>, usize>::new();
    for member in &members {
        *sizes.entry(table_of(member)).or_default() += 1;
    }
    let table_of = |rule: &Pending| table_of(rule).filter(|&slot| sizes[&Some(slot)] >= FEWEST_RULES_UNDER_A_TEST);
    if members.iter().filter(|rule| table_of(rule).is_none()).count() > MOST_RULES_WORTH_NO_JUMP {
        return matches(fact, members, depth).collect();
    }
    let (mut tables, mut steps) = (BTreeMap::<usize, Vec<Pending>>::new(), Vec::new());
    for member in members {
        match table_of(&member) {
            Some(slot) => tables.entry(slot).or_default().push(member),
            None => steps.push(member.into_step()),
        }
    }
    steps.extend(tables.into_values().flat_map(|table| matches(fact, table, depth)));
    steps
}

fn matches(fact: FactId, members: Vec<Pending>, depth: usize) -> impl Iterator<Item = Step> {
    let mut by_position = BTreeMap::<usize, Vec<Pending>>::new();
    for mut member in members {
        let matched = member.tests.extract_if(.., |test| shared(test) == Shared::Match(fact)).next();
        if let Some(Logic::Among { positions, .. }) = matched {
            member.implied.retain(|test| test.input() != Some(Input::Fact(fact)));
            by_position.entry(positions.into_iter().sum()).or_default().push(member);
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

impl Pending {
    fn shareable(&self) -> impl Iterator<Item = &Logic> {
        self.tests.iter().chain(&self.implied)
    }

    fn into_step(self) -> Step {
        Step::Rule { index: self.index, test: Logic::from_parts(self.tests, true) }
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
