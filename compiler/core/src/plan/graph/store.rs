//! Keeps each node once, with what the planner needs to know of it.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::ModifierId;
use crate::plan::node::{ArrayId, Binary, FunctionId, LoopId, Node, NodeId, Operation, Unary, Width};
use crate::plan::program::{Function, Plan};
use crate::plan::range::Range;
use crate::plan::step::{How, Step, Trace};
use crate::source::Span;

pub(in crate::plan) const FALSE: NodeId = NodeId(0);
pub(in crate::plan) const TRUE: NodeId = NodeId(1);
pub(in crate::plan) const ZERO: NodeId = NodeId(2);
pub(in crate::plan) const ONE: NodeId = NodeId(3);

/// Work of this many simple operations is worth a branch, which may be mispredicted, or a function of its own.
pub(super) const COSTLY: u32 = 24;

const WORD_BITS: usize = 64;

pub(in crate::plan) struct Graph {
    pub(in crate::plan) plan: Plan,
    ids: FxHashMap<Operation, NodeId>,
    pub(super) traits: Vec<Traits>,
    /// The range of each array's cells.
    pub(super) array_ranges: Vec<Range>,
    array_ids: FxHashMap<Arc<[i64]>, ArrayId>,
    pub(super) tallies: Vec<Tally>,
    pub(super) loops: Vec<Loop>,
    /// By function, what it works out beside its results, for the sake of their traces.
    pub(super) traced: Vec<Vec<NodeId>>,
    /// For the position of an optional fact of a kind, the number that stands for `none`.
    pub(in crate::plan) absent_positions: FxHashMap<NodeId, usize>,
    /// How many loops are around the nodes that are being built.
    pub(in crate::plan) depth: u32,
    /// How many more operations it may work out, to fill tables.
    pub(in crate::plan) table_budget: usize,
}

/// What is true of a node together with all that it is made from.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// Simple operations, with a shared one counted each time. A call is small, whatever it calls.
    pub(super) size: u32,
    /// Whether any one operation is costly.
    pub(super) is_costly: bool,
    /// The loops whose variables it reads: one bit for each depth.
    pub(super) loops: u32,
    pub(super) parameters: u64,
    /// How many of its own bits can be set at once, if it is a word.
    pub(super) members: usize,
}

/// A tally before its nodes are given their places.
pub(super) struct Tally {
    pub(super) width: Width,
    pub(super) initial: Vec<NodeId>,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone)]
pub(in crate::plan) enum Loop {
    Members { words: Vec<NodeId>, most: usize },
    Instances { actor: usize, modifier: ModifierId },
    Sorted { width: Width, offers: Vec<Pending> },
}

/// Something for a tally to do, before it is grouped with others under the tests that they share.
#[derive(Clone)]
pub(in crate::plan) struct Pending {
    pub(in crate::plan) within: Option<LoopId>,
    pub(in crate::plan) test: NodeId,
    pub(in crate::plan) value: NodeId,
    pub(in crate::plan) action: Action,
}

#[derive(Clone, Copy)]
pub(in crate::plan) enum Action {
    Feed { slot: usize, how: How, trace: Option<Trace>, span: Option<Span> },
    Offer { to: LoopId, major: NodeId, minor: NodeId },
}

impl Graph {
    pub(in crate::plan) fn new() -> Self {
        let (ids, traits, array_ranges, array_ids, tallies, loops, traced, absent_positions) = Default::default();
        let plan = Plan { actors: 1, ..Plan::default() };
        let mut graph = Self {
            plan,
            ids,
            traits,
            array_ranges,
            array_ids,
            tallies,
            loops,
            traced,
            absent_positions,
            depth: 0,
            table_budget: 0,
        };
        let constants = [
            graph.node(Operation::Flag(false), Width::Flag, Range::just(0)),
            graph.node(Operation::Flag(true), Width::Flag, Range::just(1)),
            graph.integer(0),
            graph.integer(1),
        ];
        assert_eq!(constants, [FALSE, TRUE, ZERO, ONE]);
        graph
    }

    pub(super) fn node(&mut self, operation: Operation, width: Width, range: Range) -> NodeId {
        if let Some(&known) = self.ids.get(&operation) {
            return known;
        }
        let mut traits = Traits::default();
        operation.each_operand(|operand| traits.add(self.traits[operand.0]));
        let cost = self.cost(&operation, width);
        traits.is_costly |= cost >= COSTLY;
        match operation {
            Operation::Parameter(parameter) => traits.parameters = 1 << (parameter.0 % 64),
            Operation::Variable(..) => traits.loops = 1 << self.depth.min(u32::BITS - 1),
            Operation::Call(function) => (traits.size, traits.parameters) = (2, self.plan[function].parameters),
            _ => traits.size = traits.size.saturating_add(cost),
        }
        traits.members = match operation {
            Operation::Integer(word) => word.count_ones() as usize,
            Operation::Unary(Unary::Bit(_), _) => 1,
            Operation::Binary(Binary::Or, left, right) => self.most_members(left) + self.most_members(right),
            Operation::Binary(Binary::AndNot, left, _) => self.most_members(left),
            Operation::Select { then, otherwise, .. } => self.most_members(then).max(self.most_members(otherwise)),
            Operation::Part(whole, position) => match self[whole].operation {
                Operation::Call(function) => self.most_members(self.plan[function].results[position]),
                _ => WORD_BITS,
            },
            _ => WORD_BITS,
        };
        let id = NodeId(self.traits.len());
        self.traits.push(traits);
        self.plan.nodes.push(Node { operation: operation.clone(), width, range });
        self.ids.insert(operation, id);
        id
    }

    /// The most members that a word of a set can have.
    pub(in crate::plan) fn most_members(&self, word: NodeId) -> usize {
        self.traits[word.0].members.min(WORD_BITS)
    }

    /// What one operation takes, in simple ones.
    pub(super) fn cost(&self, operation: &Operation, width: Width) -> u32 {
        match operation {
            _ if operation.is_at_hand() => 0,
            Operation::Part(..) | Operation::Not(_) | Operation::Binary(Binary::OverUnreduced, ..) => 0,
            Operation::Call(_)
            | Operation::Tally(_)
            | Operation::Scale { .. }
            | Operation::Unary(Unary::Round(_) | Unary::Millionths, _) => COSTLY,
            _ if width == Width::Fraction => COSTLY,
            Operation::Binary(Binary::Divide(_), _, divisor) if self.constant(*divisor).is_none() => COSTLY / 2,
            Operation::Binary(Binary::Divide(_), ..) | Operation::Band(..) => 4,
            _ => 1,
        }
    }

    pub(in crate::plan) fn integer(&mut self, number: i128) -> NodeId {
        let range = Range::just(number);
        self.node(Operation::Integer(number), Width::holding(range), range)
    }

    /// An operation that gives an integer of this range. If that is one number, it is that number.
    pub(in crate::plan) fn ranged(&mut self, operation: Operation, range: Range) -> NodeId {
        match range.only() {
            Some(number) => self.integer(number),
            None => self.node(operation, Width::holding(range), range),
        }
    }

    /// An operation that gives a flag.
    pub(in crate::plan) fn test(&mut self, operation: Operation) -> NodeId {
        self.node(operation, Width::Flag, Range::FLAG)
    }

    /// An operation that gives a fraction.
    pub(in crate::plan) fn fractional(&mut self, operation: Operation) -> NodeId {
        self.node(operation, Width::Fraction, Range::ANY)
    }

    /// An operation that gives several values.
    pub(in crate::plan) fn several(&mut self, operation: Operation) -> NodeId {
        self.node(operation, Width::Several, Range::ANY)
    }

    /// Records that a node is always within a range that its operands do not prove.
    pub(in crate::plan) fn narrow(&mut self, node: NodeId, range: Range) {
        let node = &mut self.plan.nodes[node.0];
        node.range = Range::new(node.range.least.max(range.least), node.range.greatest.min(range.greatest));
        if node.width != Width::Fraction {
            node.width = Width::holding(node.range);
        }
    }

    pub(in crate::plan) fn constant(&self, node: NodeId) -> Option<i128> {
        if let Operation::Integer(number) = self[node].operation { Some(number) } else { None }
    }

    pub(in crate::plan) fn array(&mut self, cells: Vec<i64>) -> ArrayId {
        let cells: Arc<[i64]> = cells.into();
        *self.array_ids.entry(cells.clone()).or_insert_with(|| {
            let (least, greatest) = (cells.iter().min().unwrap_or(&0), cells.iter().max().unwrap_or(&0));
            self.array_ranges.push(Range::new((*least).into(), (*greatest).into()));
            self.plan.arrays.push(cells);
            ArrayId(self.plan.arrays.len() - 1)
        })
    }

    /// The id that the next loop will have.
    pub(in crate::plan) fn next_loop(&self) -> LoopId {
        LoopId(self.loops.len())
    }

    pub(in crate::plan) fn add_loop(&mut self, over: Loop) -> LoopId {
        self.loops.push(over);
        LoopId(self.loops.len() - 1)
    }

    /// Whether these nodes are too much to work out again wherever they are needed, and could be a function's results.
    pub(in crate::plan) fn are_worth_a_function(&self, nodes: &[NodeId]) -> bool {
        let traits = self.traits_of(nodes);
        traits.loops == 0 && traits.size >= COSTLY
    }

    /// Whether `node` stays the same through a change of some parameter that `other` depends on.
    pub(in crate::plan) fn outlives(&self, node: NodeId, other: NodeId) -> bool {
        self.traits[other.0].parameters & !self.traits[node.0].parameters != 0
    }

    /// `traced` are tallies that it must run even if its results do not need them.
    pub(in crate::plan) fn function(&mut self, name: String, results: &[NodeId], traced: Vec<NodeId>) -> FunctionId {
        let results: Vec<_> = results.iter().map(|&result| self.lazily(result)).collect();
        let parameters = self.traits_of(&results).parameters;
        let (is_used, is_remembered, is_traced) = (false, false, !traced.is_empty());
        let function = Function { name, body: Vec::new(), results, is_used, is_remembered, is_traced, parameters };
        self.plan.functions.push(function);
        self.traced.push(traced);
        FunctionId(self.plan.functions.len() - 1)
    }

    /// The nodes that stand for a function's results where it is called.
    pub(in crate::plan) fn call(&mut self, function: FunctionId) -> Vec<NodeId> {
        let call = self.several(Operation::Call(function));
        let results = self.plan[function].results.clone().into_iter().enumerate();
        let part = |(position, result): (usize, NodeId)| match self[result] {
            Node { ref operation, .. } if operation.is_at_hand() => result,
            Node { width, range, .. } => self.node(Operation::Part(call, position), width, range),
        };
        results.map(part).collect()
    }

    pub(super) fn traits_of(&self, nodes: &[NodeId]) -> Traits {
        let mut traits = Traits::default();
        for node in nodes {
            traits.add(self.traits[node.0]);
        }
        traits
    }
}

impl Traits {
    pub(super) fn add(&mut self, other: Self) {
        self.size = self.size.saturating_add(other.size);
        self.is_costly |= other.is_costly;
        self.loops |= other.loops;
        self.parameters |= other.parameters;
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.plan.nodes[node.0]
    }
}
