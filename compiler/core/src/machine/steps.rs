//! Assembles a plan's functions and their steps.

use std::mem;

use super::assembler::{Assembled, Assembler, Place, Waiting};
use super::feeds::Feeds;
use super::instruction::{Code, Instruction, Routine};
use super::layout::register_count;
use super::registers::Register;
use crate::model::ModifierId;
use crate::plan::{Binary, Feed, FunctionId, How, LoopId, NodeId, Operation, Step, Width, word_count};

impl Assembler<'_> {
    /// Those that it calls must have been assembled. The routines are numbered in the order in which they are.
    pub(super) fn function(&mut self, id: FunctionId) -> Routine {
        let plan = self.plan;
        let ends = self.layout.callees[&id].iter().map(|callee| self.functions[callee].end);
        self.free = ends.max().unwrap_or(self.layout.end);
        self.end = self.free;
        let is_done = self.layout.remembered.get(&id).copied();
        let mut results = Vec::new();
        let code = self.block(|this| {
            this.steps(&plan[id].body);
            let mut memory = is_done.map(|is_done| is_done.plus(1));
            for &node in &plan[id].results {
                let (place, width) = (this.place(node), plan[node].width);
                results.push(if let Some(to) = memory {
                    this.copy(to, width, &place);
                    memory = Some(to.plus(register_count(width)));
                    Place::at(to, width)
                } else if width == Width::Fraction {
                    place
                } else {
                    Place::Integer(this.integer_at(&place))
                });
            }
        });
        self.functions.insert(id, Assembled { routine: self.functions.len(), results: results.into(), end: self.end });
        Routine { code, is_done }
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            self.step(step);
        }
    }

    fn step(&mut self, step: &Step) {
        match *step {
            // Outlined steps may work out a node again. Here they share the registers, so there is no need.
            Step::Compute(node) | Step::Branch { node, .. } | Step::Tally { node, .. } if self.is_placed(node) => {}
            Step::Compute(node) => {
                let place = self.compute(node);
                self.set_place(node, place);
            }
            Step::Branch { node, ref then, ref otherwise } => self.branch(node, then, otherwise),
            Step::Tally { node, width, ref initial, ref body } => self.tally(node, width, initial, body),
            Step::Feed(ref feed) => self.feed(feed),
            Step::Guard { test, ref body } => {
                let (check, then) = (self.check(test), self.body(body));
                self.emit(Instruction::Branch { check, then, otherwise: Code::default() });
            }
            Step::Match { position, ref arms } => {
                let position = self.integer(position);
                let arms = arms.iter().map(|(position, body)| (*position, self.body(body))).collect();
                self.emit(Instruction::Match { position, arms });
            }
            Step::Outlined(ref body) => self.scope(|this| this.steps(body)),
            Step::EachMember { id, ref words, ref body } => {
                let words = words.iter().map(|&word| self.integer(word)).collect();
                let variable = self.take_registers(1);
                self.variables.insert(id, vec![Place::at(variable, Width::I32)]);
                let body = self.body(body);
                self.emit(Instruction::EachMember { variable, words, body });
            }
            Step::EachInstance { actor, ref arms } => self.each_instance(actor, arms),
            Step::Sorted { id, width, ref offers, ref body } => {
                let variables = self.take_registers(5);
                let places = [(0, Width::I32), (1, width), (3, Width::I32), (4, Width::I64)];
                self.variables
                    .insert(id, places.map(|(offset, width)| Place::at(variables.plus(offset), width)).into());
                let (offers, body) = (self.body(offers), self.body(body));
                self.emit(Instruction::Sorted { id, variables, offers, body });
            }
            Step::Offer { to, test, major, value, minor } => self.if_set(test, |this| {
                let (major, value, minor) = (this.integer(major), this.fraction(value), this.integer(minor));
                Instruction::Offer { to, major, value, minor }
            }),
        }
    }

    /// A block that may feed the tally, whose slots must therefore be up to date.
    fn body(&mut self, steps: &[Step]) -> Code {
        self.emit_waiting();
        self.block(|this| this.steps(steps))
    }

    fn if_set(&mut self, test: NodeId, instruction: impl FnOnce(&mut Self) -> Instruction) {
        let free = self.free;
        let instruction = instruction(self);
        if self.plan[test].operation == Operation::Flag(true) {
            self.emit(instruction);
        } else {
            let check = self.check(test);
            self.emit(Instruction::Branch { check, then: [instruction].into(), otherwise: Code::default() });
        }
        self.free = free;
    }

    fn branch(&mut self, node: NodeId, then_steps: &[Step], other_steps: &[Step]) {
        let Operation::Select { test, then, otherwise } = self.plan[node].operation else {
            unreachable!("a branch works out a `Select`")
        };
        let (check, width) = (self.check(test), self.plan[node].width);
        let to = self.take_registers(register_count(width));
        let [then, otherwise] = [(then_steps, then), (other_steps, otherwise)].map(|(steps, side)| {
            self.block(|this| {
                this.steps(steps);
                let place = this.place(side);
                this.copy(to, width, &place);
            })
        });
        self.emit(Instruction::Branch { check, then, otherwise });
        self.set_place(node, Place::at(to, width));
    }

    fn tally(&mut self, node: NodeId, width: Width, initial: &[NodeId], body: &[Step]) {
        let first = self.take_registers(initial.len() * register_count(width));
        let outer = (mem::replace(&mut self.tally, (first, width)), mem::take(&mut self.waiting));
        self.scope(|this| {
            let places: Vec<_> = initial.iter().map(|&value| this.place(value)).collect();
            let operands: Vec<_> = places.iter().flat_map(|place| this.operands_at(place, width)).collect();
            for (slot, from) in (first.0..).zip(operands) {
                this.waiting.insert(slot, Waiting { how: How::Add, from, feeds: Feeds::default() });
            }
            this.steps(body);
        });
        (self.tally, self.waiting) = outer;
        self.set_place(node, Place::Several(Place::row(first, width, initial.len()).collect()));
    }

    fn feed(&mut self, feed: &Feed) {
        let (first, width) = self.tally;
        let slot = first.plus(feed.slot * register_count(width));
        let operation = match feed.how {
            How::Add => Binary::Add,
            How::Raise => Binary::Max,
            How::Lower => Binary::Min,
            How::Join => Binary::Or,
            How::Multiply => Binary::Multiply,
            How::Scale { rounding, unit } => {
                self.emit_waiting();
                return self.if_set(feed.test, |this| {
                    let factor = this.fraction(feed.value);
                    Instruction::Scale { to: slot, amount: slot.into(), factor, rounding, unit }
                });
            }
        };
        if width == Width::Fraction {
            self.emit_waiting();
            self.if_set(feed.test, |this| {
                Instruction::OfFractions(slot, operation, slot.pair(), this.fraction(feed.value))
            });
        } else {
            self.let_wait(slot, feed);
        }
    }

    /// Nothing reads a slot before its tally ends, so feeds that work alike can be put off and done together.
    fn let_wait(&mut self, slot: Register, feed: &Feed) {
        let fresh = |from| Waiting { how: feed.how, from, feeds: Feeds::default() };
        let mut waiting = match self.waiting.remove(&slot.0) {
            Some(waiting) if waiting.how == feed.how => waiting,
            Some(waiting) if waiting.feeds.is_empty() => fresh(waiting.from),
            Some(waiting) => {
                self.emit_feeds(slot, waiting);
                fresh(slot.into())
            }
            None => fresh(slot.into()),
        };
        let constant = match self.plan[feed.value].operation {
            Operation::Integer(number) => i32::try_from(number).ok(),
            _ => None,
        };
        match (self.place(feed.test), constant) {
            (Place::Both(checks), Some(constant)) => waiting.feeds.with_two_checks.push((checks, constant)),
            (_, Some(constant)) => waiting.feeds.with_one_check.push((self.check(feed.test), constant)),
            (_, None) => waiting.feeds.others.push((self.check(feed.test), self.integer(feed.value))),
        }
        self.waiting.insert(slot.0, waiting);
    }

    fn each_instance(&mut self, actor: usize, arms: &[(ModifierId, LoopId, Vec<Step>)]) {
        let model = self.model;
        let count = |modifier: ModifierId| {
            1 + model[modifier]
                .parameters
                .iter()
                .map(|&parameter| word_count(model, model[parameter].ty))
                .sum::<usize>()
        };
        let variables = self.take_registers(arms.iter().map(|arm| count(arm.0)).max().unwrap_or(0));
        let arms = arms.iter().map(|(modifier, id, body)| {
            self.variables.insert(*id, Place::row(variables, Width::I64, count(*modifier)).collect());
            (modifier.0, self.body(body))
        });
        let mut arms: Box<[_]> = arms.collect();
        arms.sort_by_key(|&(modifier, _)| modifier);
        self.emit(Instruction::EachInstance { actor, variables, arms });
    }
}
