//! Finds the values of a function that are used only once, and so need no register.

use std::collections::HashMap;

use crate::plan::{Function, NodeId, Operation, Plan, Step};

/// A node, or one part of it.
pub(super) type Key = (NodeId, Option<usize>);

/// A `Part` is known by its whole, which works it out.
pub(super) fn key(plan: &Plan, node: NodeId) -> Key {
    if let Operation::Part(whole, position) = plan[node].operation { (whole, Some(position)) } else { (node, None) }
}

#[derive(Default)]
pub(super) struct Uses {
    counts: HashMap<Key, usize>,
    /// How many loops were around each node where it was last worked out.
    depths: HashMap<NodeId, usize>,
}

impl Uses {
    pub(super) fn of(plan: &Plan, function: &Function) -> Self {
        let mut uses = Self::default();
        uses.add_steps(plan, &function.body, 0);
        function.results.iter().for_each(|&node| uses.add(plan, node, 0));
        uses
    }

    pub(super) fn is_once(&self, key: Key) -> bool {
        self.counts.get(&key).is_none_or(|&count| count <= 1)
    }

    fn add_steps(&mut self, plan: &Plan, steps: &[Step], depth: usize) {
        for step in steps {
            step.each_operand(|node| self.add(plan, node, depth));
            let loops = matches!(step, Step::EachMember { .. } | Step::EachInstance { .. } | Step::Sorted { .. });
            step.bodies().into_iter().for_each(|body| self.add_steps(plan, body, depth + usize::from(loops)));
            if let Step::Compute(node) | Step::Branch { node, .. } | Step::Tally { node, .. } = *step {
                plan[node].operation.each_operand(|operand| self.add(plan, operand, depth));
                self.depths.insert(node, depth);
            }
        }
    }

    /// What a loop uses from outside, it uses many times.
    fn add(&mut self, plan: &Plan, node: NodeId, depth: usize) {
        let key = key(plan, node);
        *self.counts.entry(key).or_default() += if self.depths.get(&key.0) == Some(&depth) { 1 } else { 2 };
    }
}
