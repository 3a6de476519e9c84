//! Finds what some entries reach, and gives registers to what lasts for a whole query.
//!
//! From the lowest up, the registers hold: which reads have been made; the facts that were read, and the parameters;
//! what is remembered; and the functions' own values. No function calls itself, so each has a fixed place above
//! those that it calls.

use std::collections::{BTreeMap, BTreeSet};

use effects_runtime::support::Request;

use super::registers::Register;
use crate::model::{FactId, Model};
use crate::plan::{Entry, FunctionId, NodeId, Operation, ParameterId, Plan, Step, Width, word_count};

/// How many reads one word has bits for.
pub(super) const PAGE: usize = 64;

pub(super) struct Layout {
    /// Each function that is reached, with those that it calls itself.
    pub(super) callees: BTreeMap<FunctionId, BTreeSet<FunctionId>>,
    /// The reads whose keys are constant.
    pub(super) requests: Vec<Request>,
    /// Each of those nodes' position among them.
    pub(super) reads: BTreeMap<NodeId, usize>,
    pub(super) parameters: BTreeMap<ParameterId, Register>,
    /// The register that says whether a function is done. Its results follow.
    pub(super) remembered: BTreeMap<FunctionId, Register>,
    /// The first register that is left.
    pub(super) end: usize,
}

impl Layout {
    pub(super) fn new(model: &Model, plan: &Plan, entries: &[Entry]) -> Self {
        let (mut callees, mut constant_reads) = (BTreeMap::new(), Vec::new());
        let mut reads = BTreeMap::new();
        let mut waiting: Vec<_> = entries.iter().rev().map(|entry| entry.function).collect();
        while let Some(function) = waiting.pop() {
            if callees.contains_key(&function) {
                continue;
            }
            let mut called = BTreeSet::new();
            each_computed(&plan[function].body, &mut |node| {
                if let Operation::Call(callee) = plan[node].operation {
                    called.insert(callee);
                } else if let Some(read) = constant_read(plan, node) {
                    reads.entry(node).or_insert_with(|| {
                        constant_reads.push(read);
                        constant_reads.len() - 1
                    });
                }
            });
            waiting.extend(&called);
            callees.insert(function, called);
        }

        // A check that always passes looks at register 0, so there must be one.
        let mut end = constant_reads.len().div_ceil(PAGE).max(1);
        let mut take = |count| {
            end += count;
            Register(end - count)
        };
        let request = |(actor, fact, key): (usize, FactId, usize)| Request {
            actor,
            fact: fact.0,
            key,
            to: take(word_count(model, model[fact].ty)).0,
        };
        let requests = constant_reads.into_iter().map(request).collect();
        let parameters: BTreeSet<_> = entries.iter().flat_map(|entry| &entry.parameters).collect();
        let parameters = parameters.into_iter().map(|&parameter| (parameter, take(1))).collect();

        // One query may ask for a function both as an entry and through another.
        let asked: BTreeSet<_> = entries.iter().map(|entry| entry.function).collect();
        let called: BTreeSet<_> = callees.values().flatten().copied().collect();
        let kept = called.into_iter().filter(|&function| plan[function].is_remembered || asked.contains(&function));
        let size = |function: FunctionId| {
            plan[function].results.iter().map(|&node| register_count(plan[node].width)).sum::<usize>()
        };
        let remembered = kept.map(|function| (function, take(1 + size(function)))).collect();
        Self { callees, requests, reads, parameters, remembered, end }
    }
}

/// For one value.
pub(super) fn register_count(width: Width) -> usize {
    if width == Width::Fraction { 2 } else { 1 }
}

/// The actor, the fact and the key.
fn constant_read(plan: &Plan, node: NodeId) -> Option<(usize, FactId, usize)> {
    let Operation::Read { actor, fact, key } = plan[node].operation else { return None };
    let Some(key) = key else { return Some((actor, fact, 0)) };
    let Operation::Integer(key) = plan[key].operation else { return None };
    Some((actor, fact, key.try_into().ok()?))
}

fn each_computed(steps: &[Step], visit: &mut impl FnMut(NodeId)) {
    for step in steps {
        match step {
            Step::Compute(node) => visit(*node),
            Step::Feed(_) | Step::Offer { .. } => {}
            Step::Tally { body, .. }
            | Step::Guard { body, .. }
            | Step::Outlined(body)
            | Step::EachMember { body, .. } => each_computed(body, visit),
            Step::Branch { then: first, otherwise: second, .. } | Step::Sorted { offers: first, body: second, .. } => {
                each_computed(first, visit);
                each_computed(second, visit);
            }
            Step::Match { arms, .. } => arms.iter().for_each(|(_, body)| each_computed(body, visit)),
            Step::EachInstance { arms, .. } => arms.iter().for_each(|(_, _, body)| each_computed(body, visit)),
        }
    }
}
