//! Gives each node its place in a function: the innermost block that holds all its uses. The arms of a `Match`
//! each read and test facts for themselves, so that no arm pays for what only the others need. In the same way,
//! a call that is only needed on some sides of choices is made on each of them: the query remembers its results.
//!
//! Nodes have no side effects and cannot fail, so any place before their uses gives the same answer. This is also
//! where a choice becomes a branch or a select: it branches only if that skips costly work.

use std::collections::BTreeMap;
use std::mem::take;

use rustc_hash::FxHashMap;

use super::store::{COSTLY, Graph, TRUE};
use crate::plan::node::{FunctionId, NodeId, Operation};
use crate::plan::program::Plan;
use crate::plan::step::{Feed, Step};

/// A call that so many sides need will most likely be made, so it is made once, before them.
const MOST_REPEATS: usize = 4;

impl Graph {
    /// Writes the bodies of the functions that `entries` reach, and decides which of them a query remembers.
    pub(in crate::plan) fn finish(mut self, entries: &[FunctionId]) -> Plan {
        // How often one query could work each out, where more than once is enough to know.
        let mut runs = vec![0_usize; self.plan.functions.len()];
        let mut is_called = vec![false; runs.len()];
        for entry in entries {
            runs[entry.0] = 1;
        }
        for id in (0..runs.len()).rev() {
            if runs[id] == 0 {
                continue;
            }
            let roots = [&self.plan.functions[id].results[..], &self.traced[id]].concat();
            let body = Scheduler::schedule(&self, &roots, Vec::new());
            let parameters = self.plan.functions[id].parameters;
            self.each_call(&body, false, &mut |called, is_in_loop| {
                // One that depends on fewer parameters can outlive a change of the others.
                let is_repeated = is_in_loop || self.plan[called].parameters != parameters;
                runs[called.0] += 1 + usize::from(is_repeated);
                is_called[called.0] = true;
            });
            let function = &mut self.plan.functions[id];
            (function.body, function.is_used) = (body, true);
            function.is_remembered = is_called[id] && runs[id] > 1;
        }
        self.plan
    }

    fn each_call(&self, steps: &[Step], is_in_loop: bool, visit: &mut impl FnMut(FunctionId, bool)) {
        for step in steps {
            if let Step::Compute(node) = step {
                if let Operation::Call(function) = self[*node].operation {
                    visit(function, is_in_loop);
                }
                continue;
            }
            let is_loop = matches!(step, Step::EachMember { .. } | Step::EachInstance { .. } | Step::Sorted { .. });
            for body in step.bodies() {
                self.each_call(body, is_in_loop || is_loop, visit);
            }
        }
    }
}

struct Scheduler<'a> {
    graph: &'a Graph,
    blocks: Vec<Block>,
    /// The nodes that are needed and not yet placed, each with the blocks that hold its uses so far. There are
    /// several only if the node is to be repeated.
    needed: BTreeMap<NodeId, Vec<usize>>,
    /// For a select or a tally in a block, the first of its own blocks. The rest follow in the order of its steps.
    inner: FxHashMap<(NodeId, usize), usize>,
}

#[derive(Default)]
struct Block {
    parent: usize,
    depth: usize,
    /// For an arm of a `Match`, the block of the first arm.
    first_arm: Option<usize>,
    /// Whether it is a side of a select, or an arm.
    is_optional: bool,
    /// Users before their operands.
    nodes: Vec<NodeId>,
}

impl Scheduler<'_> {
    /// `steps`, after the steps that work out `roots` and all else that is needed.
    fn schedule(graph: &Graph, roots: &[NodeId], steps: Vec<Step>) -> Vec<Step> {
        let (needed, inner) = Default::default();
        let mut scheduler = Scheduler { graph, blocks: vec![Block::default()], needed, inner };
        for &root in roots {
            scheduler.need(root, 0);
        }
        scheduler.need_steps(&steps, 0);
        // A node comes after its operands, so by its turn all its uses are known.
        while let Some((node, blocks)) = scheduler.needed.pop_last() {
            for block in blocks {
                scheduler.place(node, block);
            }
        }
        scheduler.assemble(0, steps, &mut 1)
    }

    fn need(&mut self, node: NodeId, mut block: usize) {
        let operation = &self.graph[node].operation;
        if operation.is_at_hand() {
            return;
        }
        let may_repeat = matches!(
            operation,
            Operation::Read { .. } | Operation::Part(..) | Operation::Bits { .. } | Operation::Among { .. }
        );
        // Its size rules out any costly operation but a call.
        let traits = self.graph.traits[node.0];
        let follows_calls = traits.is_costly && traits.size < COSTLY;
        let (blocks, holders) = (&self.blocks, self.needed.entry(node).or_default());
        let may_repeat_calls = follows_calls && holders.len() < MOST_REPEATS;
        // Joining one holder can lift the block around another, so it goes on until none joins.
        loop {
            let before = block;
            holders.retain(|&holder| {
                let Meeting { common, are_in_different_arms, are_optional } = meeting(blocks, holder, block);
                let stays_apart = (may_repeat && are_in_different_arms) || (may_repeat_calls && are_optional);
                if !stays_apart {
                    block = common;
                }
                stays_apart
            });
            if block == before {
                break holders.push(block);
            }
        }
    }

    fn open(&mut self, parent: usize) -> usize {
        self.blocks.push(Block { parent, depth: self.blocks[parent].depth + 1, ..Block::default() });
        self.blocks.len() - 1
    }

    fn place(&mut self, node: NodeId, block: usize) {
        self.blocks[block].nodes.push(node);
        let graph = self.graph;
        match graph[node].operation {
            Operation::Select { test, then, otherwise } if self.may_be_costly(&[then, otherwise]) => {
                self.inner.insert((node, block), self.blocks.len());
                self.need(test, block);
                for side in [then, otherwise] {
                    let own = self.open(block);
                    self.blocks[own].is_optional = true;
                    self.need(side, own);
                }
            }
            Operation::Tally(tally) => {
                self.inner.insert((node, block), self.blocks.len());
                for &slot in &graph.tallies[tally.0].initial {
                    self.need(slot, block);
                }
                let own = self.open(block);
                self.need_steps(&graph.tallies[tally.0].steps, own);
            }
            ref operation => operation.each_operand(|operand| self.need(operand, block)),
        }
    }

    fn need_steps(&mut self, steps: &[Step], block: usize) {
        for step in steps {
            if let Some(test) = self.skippable(step) {
                self.need(test, block);
                let own = self.open(block);
                step.each_operand(|operand| self.need(operand, own));
            } else if !matches!(step, Step::Outlined(_)) {
                step.each_operand(|operand| self.need(operand, block));
                let first_arm = matches!(step, Step::Match { .. }).then_some(self.blocks.len());
                for body in step.bodies() {
                    let own = self.open(block);
                    (self.blocks[own].first_arm, self.blocks[own].is_optional) = (first_arm, first_arm.is_some());
                    self.need_steps(body, own);
                }
            }
        }
    }

    /// The test of a step, if working out its value may be worth skipping.
    fn skippable(&self, step: &Step) -> Option<NodeId> {
        let (Step::Feed(Feed { test, value, .. }) | Step::Offer { test, value, .. }) = *step else { return None };
        (test != TRUE && self.may_be_costly(&[value])).then_some(test)
    }

    fn may_be_costly(&self, nodes: &[NodeId]) -> bool {
        let traits = self.graph.traits_of(nodes);
        traits.is_costly || traits.size >= COSTLY
    }

    fn is_costly(&self, steps: &[Step]) -> bool {
        let cost = |step: &Step| match *step {
            Step::Compute(node) => self.graph.cost(&self.graph[node].operation, self.graph[node].width),
            _ => COSTLY,
        };
        steps.iter().map(cost).sum::<u32>() >= COSTLY
    }

    /// The steps that work out a block's nodes, and then `steps`. `next` is the first block within those.
    fn assemble(&mut self, block: usize, steps: Vec<Step>, next: &mut usize) -> Vec<Step> {
        let mut assembled = self.computations(block);
        for mut step in steps {
            if let Some(test) = self.skippable(&step) {
                let mut body = self.computations(take_next(next));
                if self.is_costly(&body) {
                    if let Step::Feed(Feed { test, .. }) | Step::Offer { test, .. } = &mut step {
                        *test = TRUE;
                    }
                    body.push(step);
                    step = Step::Guard { test, body };
                } else {
                    assembled.append(&mut body);
                }
            } else if let Step::Outlined(body) = &mut step {
                *body = Self::schedule(self.graph, &[], take(body));
            } else {
                for body in step.bodies_mut() {
                    *body = self.assemble(take_next(next), take(body), next);
                }
            }
            assembled.push(step);
        }
        assembled
    }

    fn computations(&mut self, block: usize) -> Vec<Step> {
        let (mut steps, mut nodes) = (Vec::new(), take(&mut self.blocks[block].nodes));
        // The reads go first. A game's own code for one may need the registers that earlier results would be in.
        nodes.sort_by_key(|&node| matches!(self.graph[node].operation, Operation::Read { key: None, .. }));
        for node in nodes.into_iter().rev() {
            match (&self.graph[node].operation, self.inner.get(&(node, block)).copied()) {
                (Operation::Tally(tally), Some(first)) => {
                    let tally = &self.graph.tallies[tally.0];
                    let body = self.assemble(first, tally.steps.clone(), &mut (first + 1));
                    steps.push(Step::Tally { node, width: tally.width, initial: tally.initial.clone(), body });
                }
                (_, Some(first)) => {
                    let (then, otherwise) = (self.computations(first), self.computations(first + 1));
                    if self.is_costly(&then) || self.is_costly(&otherwise) {
                        steps.push(Step::Branch { node, then, otherwise });
                    } else {
                        steps.extend(then.into_iter().chain(otherwise).chain([Step::Compute(node)]));
                    }
                }
                (_, None) => steps.push(Step::Compute(node)),
            }
        }
        steps
    }
}

/// How two blocks lie.
struct Meeting {
    /// The innermost block that holds both.
    common: usize,
    /// Of one of its `Match`es.
    are_in_different_arms: bool,
    /// Whether it can run without the one, and without the other.
    are_optional: bool,
}

fn meeting(blocks: &[Block], left: usize, right: usize) -> Meeting {
    let (mut ends, mut optional) = ([left, right], [false; 2]);
    while ends[0] != ends[1] {
        let [left, right] = ends.map(|end| &blocks[end]);
        if left.first_arm.is_some() && left.first_arm == right.first_arm {
            return Meeting { common: left.parent, are_in_different_arms: true, are_optional: true };
        }
        let deeper = usize::from(left.depth <= right.depth);
        optional[deeper] |= blocks[ends[deeper]].is_optional;
        ends[deeper] = blocks[ends[deeper]].parent;
    }
    Meeting { common: ends[0], are_in_different_arms: false, are_optional: optional == [true; 2] }
}

fn take_next(next: &mut usize) -> usize {
    std::mem::replace(next, *next + 1)
}
