//! A short way to write a plan, and a game to run it on.

use std::cell::Cell;

use effects_core::machine::{Machine, Reader, Request};
use effects_core::model::{FactId, Model, Name, Ratio, Shape};
use effects_core::plan::{
    Entry, Feed, Function, FunctionId, How, Node, NodeId, Operation, ParameterId, Plan, Range, Step, TallyId, Width,
};

#[derive(Default)]
pub struct Sketch {
    pub model: Model,
    pub plan: Plan,
    /// The steps of the block under way.
    pub steps: Vec<Step>,
}

impl Sketch {
    /// Adds a node that no step works out.
    pub fn node(&mut self, width: Width, operation: Operation) -> NodeId {
        self.plan.nodes.push(Node { operation, width, range: Range::ANY });
        NodeId(self.plan.nodes.len() - 1)
    }

    pub fn compute(&mut self, width: Width, operation: Operation) -> NodeId {
        let node = self.node(width, operation);
        self.steps.push(Step::Compute(node));
        node
    }

    pub fn integer(&mut self, number: i128) -> NodeId {
        self.node(Width::holding(Range::just(number)), Operation::Integer(number))
    }

    pub fn fraction(&mut self, numerator: i128, denominator: i128) -> NodeId {
        self.node(Width::Fraction, Operation::Fraction(Ratio::new(numerator, denominator)))
    }

    pub fn always(&mut self) -> NodeId {
        self.node(Width::Flag, Operation::Flag(true))
    }

    pub fn parameter(&mut self, position: usize) -> NodeId {
        self.node(Width::I64, Operation::Parameter(ParameterId(position)))
    }

    /// The number of a new fact.
    pub fn read(&mut self, actor: usize, key: Option<NodeId>) -> NodeId {
        let fact: FactId = self.model.add_shaped_fact(Name::new("Fact", None), Shape::Number);
        let words = self.compute(Width::Several, Operation::Read { actor, fact, key });
        self.compute(Width::I64, Operation::Part(words, 1))
    }

    pub fn block(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Step> {
        let outer = std::mem::take(&mut self.steps);
        write(self);
        std::mem::replace(&mut self.steps, outer)
    }

    /// The one slot of a tally.
    pub fn tally(&mut self, width: Width, initial: NodeId, write: impl FnOnce(&mut Self)) -> NodeId {
        let body = self.block(write);
        let node = self.node(Width::Several, Operation::Tally(TallyId(self.plan.nodes.len())));
        self.steps.push(Step::Tally { node, width, initial: vec![initial], body });
        self.compute(width, Operation::Part(node, 0))
    }

    pub fn feed(&mut self, test: NodeId, how: How, value: NodeId) {
        self.steps.push(Step::Feed(Feed { test, slot: 0, how, value, trace: None, span: None }));
    }

    /// Makes a function of the steps so far.
    pub fn function(&mut self, results: &[NodeId], is_remembered: bool, parameters: u64) -> FunctionId {
        let (name, body, results) = (String::new(), std::mem::take(&mut self.steps), results.to_vec());
        let function = Function { name, body, results, is_used: true, is_remembered, is_traced: false, parameters };
        self.plan.functions.push(function);
        FunctionId(self.plan.functions.len() - 1)
    }

    /// Its one entry is the steps so far, and has two parameters.
    pub fn machine(&mut self, results: &[NodeId]) -> Machine {
        let function = self.function(results, false, 0b11);
        Machine::new(&self.model, &self.plan, &[Entry { function, parameters: vec![ParameterId(0), ParameterId(1)] }])
    }
}

/// Each fact is 100 times the actor, plus 10 times the fact, plus the key.
#[derive(Default)]
pub struct Game {
    /// Those of actor 1: the modifier, the stacks and the arguments.
    pub instances: Vec<(usize, i64, Vec<i64>)>,
    pub reads: Cell<usize>,
}

impl Game {
    pub fn ask<const WORDS: usize>(&self, machine: &Machine, arguments: [i64; 2]) -> [i64; WORDS] {
        let mut answer = [0; WORDS];
        machine.query(self, |query| query.ask(0, &arguments, &mut answer));
        answer
    }
}

impl Reader for Game {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        for request in requests {
            self.reads.set(self.reads.get() + 1);
            let number = request.actor * 100 + request.fact * 10 + request.key;
            words[request.to..][..2].copy_from_slice(&[1, number.try_into().unwrap()]);
        }
    }

    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64])) {
        for (modifier, stacks, arguments) in self.instances.iter().filter(|_| actor == 1) {
            visit(*modifier, *stacks, arguments);
        }
    }
}
