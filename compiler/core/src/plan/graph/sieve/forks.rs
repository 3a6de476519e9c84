//! Chooses the one branch, if any, that is worth taking before a sieve.
//!
//! Every value of a kind is taken to be as likely as any other. So "only for Food" is both well predicted and skips
//! often, while "unless for Food" saves nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::costs::COST_OF_A_TEST;
use super::inputs::Subject;
use crate::plan::graph::Graph;
use crate::plan::node::{NodeId, Operation};

// Costs, in instructions.
/// Half of what one takes, since a game's loops are often regular enough to be learnt.
const COST_OF_A_MISPREDICTION: usize = 30;
/// Reading a fact, and one lookup.
const COST_OF_A_SUBJECT: usize = 7;
/// The costs are rough, and values are not equally likely, so a close call goes against the branch.
const LEAST_SAVING: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::plan::graph) enum Fork {
    Guard(NodeId),
    /// On a position. It comes after `Guard`, so that it wins a tie in how many feeds it has.
    Match(NodeId),
}

/// A rule, by its tests.
type Rule<'a> = &'a [NodeId];

impl Graph {
    pub(in crate::plan::graph) fn best_fork(&mut self, rules: &[Rule<'_>]) -> Option<Fork> {
        let mut by_position = BTreeMap::<NodeId, Vec<NodeId>>::new();
        for &test in rules.iter().copied().flatten() {
            if let Operation::Among { position, .. } = self[test].operation {
                by_position.entry(position).or_default().push(test);
            }
        }
        // What few rules test cannot save much.
        by_position.retain(|_, tests| tests.len() * 4 >= rules.len());
        let mut costs = Vec::new();
        for (position, tests) in by_position {
            let guard = self.any(&tests);
            costs.extend(self.cost_with_guard(guard, rules).map(|cost| (cost, Fork::Guard(guard))));
            costs.push((self.cost_with_match(position, rules), Fork::Match(position)));
        }
        let (cost, fork) = costs.into_iter().min()?;
        (cost + LEAST_SAVING <= self.rough_cost(rules)).then_some(fork)
    }

    /// Whether a branch that is well predicted should part `skipped` from `others`. It does not pay for one lookup,
    /// nor if the two would then both look at one thing.
    pub(in crate::plan::graph) fn are_worth_skipping(&self, skipped: &[Rule<'_>], others: &[Rule<'_>]) -> bool {
        let (of_skipped, mut of_others) = (self.subjects(skipped), self.subjects(others).into_iter());
        let shares = of_others.any(|subject| subject != Subject::Other && of_skipped.binary_search(&subject).is_ok());
        !shares && of_skipped.first() != of_skipped.last() && skipped.len() > 1
    }

    /// Whether a rule can only hold if `guard`, a test of a position, passes.
    pub(in crate::plan::graph) fn needs(&self, rule: Rule<'_>, guard: NodeId) -> bool {
        let Operation::Among { position, mask: allowed } = &self[guard].operation else { return false };
        rule.iter().any(|&test| match &self[test].operation {
            Operation::Among { position: of, mask } if of == position => {
                mask.iter().zip(allowed.iter()).all(|(word, allowed)| word & !allowed == 0)
            }
            _ => false,
        })
    }

    /// The arm of a `Match` on `position` that a rule belongs in.
    pub(in crate::plan::graph) fn arm(&self, rule: Rule<'_>, position: NodeId) -> Option<usize> {
        rule.iter().find_map(|&test| self.only_position(test).filter(|&(of, _)| of == position)).map(|(_, arm)| arm)
    }

    fn cost_with_guard(&self, guard: NodeId, rules: &[Rule<'_>]) -> Option<usize> {
        let Operation::Among { position, ref mask } = self[guard].operation else { return None };
        let (count, passing) = (self.value_count(position), mask.iter().map(|word| word.count_ones() as usize).sum());
        let (inside, outside): (Vec<_>, Vec<_>) = rules.iter().partition(|rule| self.needs(rule, guard));
        let missed = usize::min(passing, count - passing);
        let for_all_values = passing * self.rough_cost(&inside) + missed * COST_OF_A_MISPREDICTION;
        Some(COST_OF_A_TEST + self.rough_cost(&outside) + for_all_values / count)
    }

    fn cost_with_match(&self, position: NodeId, rules: &[Rule<'_>]) -> usize {
        let mut arms = BTreeMap::<Option<usize>, Vec<Rule<'_>>>::new();
        for &rule in rules {
            arms.entry(self.arm(rule, position)).or_default().push(rule);
        }
        let outside = arms.remove(&None).unwrap_or_default();
        let for_all_values: usize = arms.values().map(|arm| self.rough_cost(arm) + COST_OF_A_MISPREDICTION).sum();
        COST_OF_A_TEST + arms.len() + self.rough_cost(&outside) + for_all_values / self.value_count(position)
    }

    /// What some rules take in a sieve, without the work of making one.
    fn rough_cost(&self, rules: &[Rule<'_>]) -> usize {
        let cost = |tests: &[Subject]| match tests[0] {
            Subject::Position(_) | Subject::Number(_) => COST_OF_A_SUBJECT,
            // Every few of them need another window.
            Subject::Word(_) => COST_OF_A_SUBJECT + 2 * (tests.len() - 1),
            Subject::Other => COST_OF_A_TEST * tests.len(),
        };
        self.subjects(rules).chunk_by(Subject::eq).map(cost).sum::<usize>() + rules.len() / 2
    }

    /// That of each different test, in order.
    fn subjects(&self, rules: &[Rule<'_>]) -> Vec<Subject> {
        let tests: BTreeSet<_> = rules.iter().copied().flatten().collect();
        let mut subjects: Vec<_> = tests.into_iter().map(|&test| self.subject(test)).collect();
        subjects.sort_unstable();
        subjects
    }

    /// How many values a position can have, counted from 0.
    pub(in crate::plan::graph) fn value_count(&self, position: NodeId) -> usize {
        usize::try_from(self[position].range.greatest).unwrap_or(0) + 1
    }
}
