//! Assembles a plan's functions and their steps.

use std::mem;
use std::sync::Arc;

use super::addend::Addend;
use super::arithmetic::Chain;
use super::assembler::{Assembled, Assembler, Place};
use super::check::Check;
use super::instruction::{Arm, Code, General, Instances, Instruction, Routine, Total};
use super::registers::{Offset, Operand, Register, Target, register_count};
use super::sum::Sum;
use crate::model::ModifierId;
use crate::plan::{Binary, Feed, FunctionId, How, LoopId, NodeId, Operation, Step, Width, word_count};

impl Assembler<'_> {
    pub(super) fn function(mut self, id: FunctionId) -> Assembled {
        let (plan, is_done) = (self.plan, self.layout.remembered.get(&id).copied());
        let mut results = Vec::new();
        let code = self.block(|this| {
            let mut memory = this.layout.results.get(&id).copied();
            if let (&[only], Some(first)) = (&plan[id].results[..], memory) {
                this.want(only, Target { first, width: plan[only].width });
            }
            this.steps(&plan[id].body);
            for &node in &plan[id].results {
                let (place, width) = (this.place(node), plan[node].width);
                results.push(match memory {
                    Some(first) => {
                        this.store(Target { first, width }, place);
                        memory = Some(first.plus(register_count(width)));
                        Target { first, width }.into()
                    }
                    None if width == Width::Fraction => place,
                    None => Place::Integer(this.operand(place)),
                });
            }
        });
        Assembled { routine: Routine { code: code.into(), is_done }, results, end: self.end }
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            self.step(step);
        }
    }

    fn step(&mut self, step: &Step) {
        match *step {
            // A part has its place with its whole, and outlined steps may work out a node again.
            Step::Compute(node) | Step::Branch { node, .. } | Step::Tally { node, .. } if self.is_placed(node) => {}
            Step::Compute(node) => {
                let place = self.compute(node);
                self.set_place((node, None), place);
            }
            Step::Branch { node, ref then, ref otherwise } => {
                let place = self.branch(node, then, otherwise);
                self.set_place((node, None), place);
            }
            Step::Tally { node, width, ref initial, ref body } => {
                let place = self.tally(node, width, initial, body);
                self.set_place((node, None), place);
            }
            Step::Feed(ref feed) => self.feed(feed),
            Step::Sieve { .. } => unreachable!("only a plan that traces has a sieve"),
            Step::Guard { test, ref body } => {
                let (checks, body) = (self.using(test, Self::checks), self.body(body));
                self.guarded(&checks, body);
            }
            Step::Match { position, ref arms } => self.arms(position, arms),
            Step::Outlined(ref body) => self.scope(|this| this.steps(body)),
            Step::EachMember { id, ref words, ref body } => {
                let words = words.iter().map(|&word| self.using(word, Self::register)).collect();
                let variable = self.take(1, Width::I32);
                self.variables.insert(id, vec![variable]);
                let body = self.body(body);
                self.emit(General::EachMember { variable: variable.first, words, body });
            }
            Step::EachInstance { actor, ref arms } => self.each_instance(actor, arms),
            Step::Sorted { id, width, ref offers, ref body } => {
                let variables = [Width::I32, width, Width::I32, Width::I64].map(|width| self.take(1, width));
                self.variables.insert(id, variables.into());
                let (offers, body) = (self.body(offers), self.body(body));
                self.emit(General::Sorted { id, variables, offers, body });
            }
            Step::Offer { to, test, major, value, minor } => self.if_set(test, |this| {
                let (major, minor) = (this.using(major, Self::operand), this.using(minor, Self::operand));
                let value = this.using(value, Self::fraction);
                this.emit(General::Offer { to, major, value, minor });
            }),
        }
    }

    /// A block that may feed the tally, whose slots must therefore be up to date.
    fn body(&mut self, steps: &[Step]) -> Code {
        self.store_slots();
        self.block(|this| this.steps(steps))
    }

    fn guarded(&mut self, checks: &[Check], body: Code) {
        match *checks {
            [] => {}
            [only] => self.code.push(Instruction::Unless(only, body.len())),
            _ => self.code.push(Instruction::UnlessAll(checks.into(), body.len())),
        }
        self.code.extend(body);
    }

    /// The arms lie one after another, and each ends by skipping the rest.
    fn arms(&mut self, position: NodeId, arms: &[(usize, Vec<Step>)]) {
        let position = self.using(position, Self::register);
        let bodies: Vec<_> = arms.iter().map(|(_, body)| self.body(body)).collect();
        let end = bodies.iter().map(|body| body.len() + 1).sum();
        let (mut starts, mut code) = (vec![end; arms.last().map_or(0, |last| last.0 + 1) + 1], Vec::new());
        for (&(position, _), body) in arms.iter().zip(bodies) {
            starts[position] = code.len();
            code.extend(body);
            code.push(Instruction::Skip(end - code.len() - 1));
        }
        self.code.push(Instruction::SkipBy(position, starts.into()));
        self.code.extend(code);
    }

    fn if_set(&mut self, test: NodeId, assemble: impl FnOnce(&mut Self)) {
        let (checks, body) = (self.using(test, Self::checks), self.block(assemble));
        self.guarded(&checks, body);
    }

    /// Works out a `Select`, after running only the steps of the side that is chosen.
    pub(super) fn branch(&mut self, node: NodeId, then_steps: &[Step], other_steps: &[Step]) -> Place {
        let Operation::Select { test, then, otherwise } = self.plan[node].operation else {
            unreachable!("a branch works out a `Select`")
        };
        let (checks, to) = (self.using(test, Self::checks), self.target_of(node));
        let settled =
            |side: NodeId| i32::try_from(self.plan[side].range.only().filter(|_| to.width <= Width::I64)?).ok();
        let (then_value, other_value) = (settled(then), settled(otherwise));
        let [mut then, otherwise] = [(then_steps, then), (other_steps, otherwise)].map(|(steps, side)| {
            self.block(|this| {
                this.want(side, to);
                this.steps(steps);
                this.using(side, |this, place| this.store(to, place));
            })
        });
        let (check, value, rest) = match (&checks[..], then_value, other_value) {
            (&[check], Some(value), _) => (check, value, otherwise),
            (&[check], _, Some(value)) => (check.opposite(), value, then),
            _ => {
                then.push(Instruction::Skip(otherwise.len()));
                self.guarded(&checks, then);
                self.code.extend(otherwise);
                return to.into();
            }
        };
        self.code.push(Instruction::Settle(check, to.first, value, rest.len()));
        self.code.extend(rest);
        to.into()
    }

    fn tally(&mut self, node: NodeId, width: Width, initial: &[NodeId], body: &[Step]) -> Place {
        let tally = self.take(initial.len(), width);
        let outer = (mem::replace(&mut self.tally, tally), mem::take(&mut self.slots));
        for (slot, &value) in initial.iter().enumerate() {
            if width <= Width::I64 {
                let value = self.using(value, Self::sum);
                self.slots.insert(slot, value);
            } else {
                self.using(value, |this, place| this.store(tally.first.nth(slot, width), place));
            }
        }
        self.steps(body);
        let mut slots = mem::take(&mut self.slots);
        (self.tally, self.slots) = outer;
        let place = |slot| slots.remove(&slot).map_or_else(|| tally.first.nth(slot, width).into(), Place::Sum);
        self.set_parts(node, (0..initial.len()).map(place))
    }

    /// Nothing reads a slot before its tally ends, so most feeds can be put off and done in one instruction.
    fn feed(&mut self, feed: &Feed) {
        let operation = match feed.how {
            How::Add => Binary::Add,
            How::Raise => Binary::Max,
            How::Lower => Binary::Min,
            How::Join => Binary::Or,
            How::Multiply | How::Scale { .. } => return self.feed_at_once(feed, Binary::Multiply),
        };
        if self.tally.width > Width::I64 || !self.fits(feed.value) {
            return self.feed_at_once(feed, operation);
        }
        let stored = Offset::from(self.tally.first.plus(feed.slot));
        let slot = self.slots.remove(&feed.slot).unwrap_or_else(|| stored.into());
        let (checks, mut value) = (self.using(feed.test, Self::checks), self.using(feed.value, Self::sum));
        let slot = if operation == Binary::Add {
            let checks = if self.is_zero_unless(feed.test, value.as_addend()) { &[][..] } else { &checks };
            slot.plus(self.select(checks, value, Sum::default()))
        } else {
            self.folded(operation, slot, &checks, value)
        };
        self.slots.insert(feed.slot, slot);
    }

    /// Whether the test is that a fact is there, and the value is a multiple of that fact.
    fn is_zero_unless(&self, test: NodeId, value: Option<&mut Addend>) -> bool {
        let (&Operation::Part(read, 0), Some(Addend::Multiple(register, _))) = (&self.plan[test].operation, value)
        else {
            return false;
        };
        self.layout.requests.get(&read).is_some_and(|request| {
            word_count(self.model, self.model.facts[request.fact].ty) == 2 && register.index() == request.to + 1
        })
    }

    fn feed_at_once(&mut self, feed: &Feed, operation: Binary) {
        self.store_slots();
        let to = self.tally.first.nth(feed.slot, self.tally.width);
        self.if_set(feed.test, |this| {
            let (slot, value) = (this.fraction(to.into()), this.using(feed.value, Self::fraction));
            if let How::Scale { rounding, unit } = feed.how {
                this.emit(General::Scale { to, amount: slot[0], factor: value, rounding, unit });
            } else if to.width == Width::Fraction {
                this.emit(General::OfFractions(to, operation, slot, value));
            } else if let (Binary::Add, Width::I128, Operand::Wide(more)) = (operation, to.width, value[0]) {
                this.code.push(Instruction::AddWide(to.first, more));
            } else {
                this.store(to, Place::Chain(Chain { first: slot[0], links: vec![(operation, value[0])] }, to.width));
            }
        });
    }

    fn each_instance(&mut self, actor: usize, arms: &[(ModifierId, LoopId, Vec<Step>)]) {
        let model = self.model;
        let count = |modifier: ModifierId| {
            let arguments = model[modifier].parameters.iter().map(|&parameter| word_count(model, model[parameter].ty));
            1 + arguments.sum::<usize>()
        };
        let variables = self.take(arms.iter().map(|arm| count(arm.0)).max().unwrap_or(0), Width::I64).first;
        let arms = arms.iter().map(|(modifier, id, body)| {
            self.variables.insert(*id, (0..count(*modifier)).map(|word| variables.nth(word, Width::I64)).collect());
            Arm { modifier: modifier.0, words: count(*modifier), code: self.body(body) }
        });
        let mut arms: Vec<_> = arms.collect();
        arms.sort_by_key(|arm| arm.modifier);
        let instances = Instances { actor, modifiers: model.modifiers.len(), variables, arms };
        self.code.push(match as_total(&instances) {
            Some((to, word, limits)) => Instruction::Total(Arc::new(Total { instances, to, word, limits })),
            None => Instruction::EachInstance(Arc::new(instances)),
        });
    }
}

/// The other fields of a [`Total`], if a loop is one.
fn as_total(Instances { actor, variables, arms, .. }: &Instances) -> Option<(Register, usize, (i64, i64))> {
    let (0, [arm]) = (actor, &arms[..]) else { return None };
    let [Instruction::Add(to, Offset { register, constant: 0 }, ref addend)] = arm.code[..] else { return None };
    let (variable, limits) = match *addend {
        Addend::Clamped(variable, least, greatest) => (variable, (least, greatest)),
        Addend::Max(variable, Offset { register: Register::ZERO, constant }) => (variable, (constant, i64::MAX)),
        _ => return None,
    };
    let word = variable.index().checked_sub(variables.index())?;
    (register == to && word < arm.words).then_some((to, word, limits))
}
