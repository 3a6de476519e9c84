//! Finds what some entries reach, and gives registers to what lasts for a whole query.
//!
//! From the lowest up, the registers hold: 0; a bit for each function that is remembered; the facts whose keys are
//! constant; the parameters; the results of calls; and the functions' own values. No function calls itself, so each has
//! a fixed place above those that it calls.

use std::collections::{BTreeMap, BTreeSet};

use effects_runtime::support::Request;

use super::registers::{Bit, Register, register_count};
use crate::model::Model;
use crate::plan::{Entry, FunctionId, NodeId, Operation, ParameterId, Plan, Step, word_count};

/// A call to the game costs as much as several reads. So up to this many are made together, before a function runs,
/// though it may not need them all.
const MOST_READS_AHEAD: usize = 128;

pub(super) struct Layout {
    pub(super) functions: BTreeMap<FunctionId, Reached>,
    /// The reads whose keys are constant.
    pub(super) requests: BTreeMap<NodeId, Request>,
    pub(super) parameters: BTreeMap<ParameterId, Register>,
    /// The bit that says whether a function is done.
    pub(super) remembered: BTreeMap<FunctionId, Bit>,
    /// For each function that is called, the first register of its results.
    pub(super) results: BTreeMap<FunctionId, Register>,
    /// The first register that is left.
    pub(super) end: usize,
}

pub(super) struct Reached {
    pub(super) callees: BTreeSet<FunctionId>,
    /// The constant reads of the function and of all that it calls, if they are few. Its caller then makes them.
    /// Otherwise each of its blocks makes its own.
    pub(super) reads_ahead: Option<BTreeSet<NodeId>>,
}

impl Layout {
    pub(super) fn new(model: &Model, plan: &Plan, entries: &[Entry]) -> Self {
        let reached = reads_and_calls(plan, entries);
        let callee =
            |&node: &NodeId| if let Operation::Call(callee) = plan[node].operation { Some(callee) } else { None };
        let called: BTreeSet<_> = reached.values().flatten().filter_map(callee).collect();
        let mut end = 1;
        let mut take = |count| {
            end += count;
            Register::ZERO.plus(end - count)
        };

        // One query may ask for a function both as an entry and through another.
        let asked: BTreeSet<_> = entries.iter().map(|entry| entry.function).collect();
        let kept: Vec<_> = called.iter().filter(|&&id| plan[id].is_remembered || asked.contains(&id)).collect();
        let bits = take(kept.len().div_ceil(64).max(1));
        let bit = |position: usize| Bit { register: bits.plus(position / 64), mask: 1 << (position % 64) };
        let remembered = kept.iter().enumerate().map(|(position, &&function)| (function, bit(position))).collect();

        let (mut functions, mut requests) = (BTreeMap::<_, Reached>::new(), BTreeMap::new());
        for (function, nodes) in reached {
            let (mut callees, mut reads, mut are_few) = (BTreeSet::new(), BTreeSet::new(), true);
            for node in nodes {
                if let Operation::Call(callee) = plan[node].operation {
                    callees.insert(callee);
                    reads.extend(functions[&callee].reads_ahead.iter().flatten());
                    are_few &= functions[&callee].reads_ahead.is_some();
                } else if let Operation::Read { actor, fact, key } = plan[node].operation
                    && let Some(key) = key.map_or(Some(0), |key| constant(plan, key))
                {
                    reads.insert(node);
                    let count = word_count(model, model[fact].ty);
                    requests.entry(node).or_insert_with(|| Request {
                        actor,
                        fact: fact.0,
                        key,
                        to: take(count).index(),
                    });
                }
            }
            let reads_ahead = (are_few && reads.len() <= MOST_READS_AHEAD).then_some(reads);
            functions.insert(function, Reached { callees, reads_ahead });
        }
        let parameters: BTreeSet<_> = entries.iter().flat_map(|entry| &entry.parameters).collect();
        let parameters = parameters.into_iter().map(|&parameter| (parameter, take(1))).collect();
        let size = |function: FunctionId| {
            plan[function].results.iter().map(|&node| register_count(plan[node].width)).sum::<usize>()
        };
        let results = called.into_iter().map(|function| (function, take(size(function)))).collect();
        Self { functions, requests, parameters, remembered, results, end }
    }

    /// The bits of the functions that a change of parameter `p` undoes, given `p % 64`.
    pub(super) fn undone_by(&self, plan: &Plan, parameter: usize) -> Vec<Bit> {
        let mut undone = Vec::<Bit>::new();
        for (_, &bit) in self.remembered.iter().filter(|&(&id, _)| plan[id].parameters >> parameter & 1 == 1) {
            match undone.last_mut() {
                Some(last) if last.register == bit.register => last.mask |= bit.mask,
                _ => undone.push(bit),
            }
        }
        undone
    }

    /// What to ask of the game for these reads.
    pub(super) fn requests_for<'a>(&self, reads: impl IntoIterator<Item = &'a NodeId>) -> Vec<Request> {
        let mut requests: Vec<_> = reads.into_iter().map(|read| self.requests[read]).collect();
        requests.sort_by_key(|request| (request.actor, request.fact, request.key));
        requests
    }
}

fn constant(plan: &Plan, node: NodeId) -> Option<usize> {
    if let Operation::Integer(key) = plan[node].operation { key.try_into().ok() } else { None }
}

/// Those that each function makes itself, for all the functions that the entries reach.
fn reads_and_calls(plan: &Plan, entries: &[Entry]) -> BTreeMap<FunctionId, BTreeSet<NodeId>> {
    let mut found = BTreeMap::new();
    let mut waiting: Vec<_> = entries.iter().map(|entry| entry.function).collect();
    while let Some(function) = waiting.pop() {
        found.entry(function).or_insert_with(|| {
            let (mut nodes, mut bodies) = (BTreeSet::new(), vec![&plan[function].body[..]]);
            while let Some(steps) = bodies.pop() {
                for step in steps {
                    bodies.extend(step.bodies());
                    let Step::Compute(node) = *step else { continue };
                    if let Operation::Call(callee) = plan[node].operation {
                        waiting.push(callee);
                    }
                    nodes.extend(
                        matches!(plan[node].operation, Operation::Call(_) | Operation::Read { .. }).then_some(node),
                    );
                }
            }
            nodes
        });
    }
    found
}
