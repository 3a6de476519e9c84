//! Assembles a plan's operations.

use std::sync::Arc;

use effects_runtime::support::Request;

use super::assembler::{Assembler, Place};
use super::check::Check;
use super::instruction::Instruction;
use super::layout::{PAGE, register_count};
use super::registers::Register;
use crate::model::FactId;
use crate::plan::{Binary, FunctionId, NodeId, Operation, Width, word_count};

impl Assembler<'_> {
    /// Its operands must have their places.
    pub(super) fn compute(&mut self, node: NodeId) -> Place {
        let (plan, width) = (self.plan, self.plan[node].width);
        match plan[node].operation {
            Operation::Integer(_)
            | Operation::Flag(_)
            | Operation::Fraction(_)
            | Operation::Parameter(_)
            | Operation::Variable(..)
            | Operation::Tally(_) => self.place(node),
            Operation::Read { actor, fact, key } => self.read(node, actor, fact, key),
            Operation::Call(function) => self.call(function),
            Operation::Part(whole, position) => match self.place(whole) {
                Place::Several(parts) => parts[position].clone(),
                _ => unreachable!("only several values have parts"),
            },

            Operation::Not(flag) => Place::Check(self.check(flag).opposite()),
            Operation::All(ref flags) => self.all(flags),
            Operation::Among { position, ref mask } => self.among(position, mask),
            Operation::Bits { word, mask, wanted } => Place::Check(Check::bits(self.register(word), mask, wanted)),
            Operation::Select { test, then, otherwise } => {
                let check = self.check(test);
                let [then, otherwise] = [then, otherwise].map(|side| {
                    let place = self.place(side);
                    self.operands_at(&place, width)
                });
                let to = self.take_registers(then.len());
                for (offset, (then, otherwise)) in then.into_iter().zip(otherwise).enumerate() {
                    self.emit(Instruction::Select { to: to.plus(offset), check, then, otherwise });
                }
                Place::at(to, width)
            }

            Operation::Unary(operation, operand) => {
                let operand = self.fraction(operand);
                self.computed(width, |to| Instruction::Unary(to, operation, operand))
            }
            Operation::Binary(operation, left, right) => self.binary(operation, left, right, width),
            Operation::Lookup(array, position) => {
                let (cells, position) = (plan.arrays[array.0].clone(), self.integer(position));
                self.computed(width, |to| Instruction::Lookup { to, cells, position })
            }
            Operation::Band(array, number) => {
                let (cells, number) = (plan.arrays[array.0].clone(), self.integer(number));
                self.computed(width, |to| Instruction::Band { to, cells, number })
            }
            Operation::Scale { amount, factor, rounding, unit } => {
                let (amount, factor) = (self.integer(amount), self.fraction(factor));
                self.computed(width, |to| Instruction::Scale { to, amount, factor, rounding, unit })
            }
        }
    }

    fn read(&mut self, node: NodeId, actor: usize, fact: FactId, key: Option<NodeId>) -> Place {
        let count = word_count(self.model, self.model[fact].ty);
        let first = if let Some(&position) = self.layout.reads.get(&node) {
            *self.wanted.entry(position / PAGE).or_default() |= 1 << (position % PAGE);
            Register(self.layout.requests[position].to)
        } else {
            let key = self.integer(key.expect("a read without a key is constant"));
            let to = self.take_registers(count);
            self.emit(Instruction::ReadKeyed { request: Request { actor, fact: fact.0, key: 0, to: to.0 }, key });
            to
        };
        Place::Several(Place::row(first, Width::I64, count).collect())
    }

    fn call(&mut self, function: FunctionId) -> Place {
        let (routine, results) = (self.functions[&function].routine, self.functions[&function].results.clone());
        self.emit(Instruction::Call(routine));
        if self.layout.remembered.contains_key(&function) {
            return Place::Several(results);
        }
        // The next function that is called may use the same registers.
        let plan = self.plan;
        let copies = results.iter().zip(&plan[function].results).map(|(result, &node)| {
            let to = self.take_registers(register_count(plan[node].width));
            self.copy(to, plan[node].width, result);
            Place::at(to, plan[node].width)
        });
        Place::Several(copies.collect())
    }

    fn all(&mut self, flags: &[NodeId]) -> Place {
        let mut checks = Vec::new();
        for &flag in flags {
            match self.place(flag) {
                Place::Both(both) => checks.extend(both),
                _ => checks.push(self.check(flag)),
            }
        }
        match checks[..] {
            [first, second] => Place::Both([first, second]),
            _ => self.computed(Width::Flag, |to| Instruction::All { to, checks: checks.into() }),
        }
    }

    fn among(&mut self, position: NodeId, mask: &Arc<[u64]>) -> Place {
        let greatest = self.plan[position].range.greatest;
        // The positions whose bit differs from the one before. For "2, 3 or 4" they are 2 and 5.
        let edges = mask.iter().zip([0].iter().chain(&**mask)).map(|(word, before)| word ^ (word << 1 | before >> 63));
        let edges = edges.zip((0..).step_by(64)).filter(|&(word, _)| word != 0);
        let edges =
            edges.flat_map(|(word, first)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| first + bit));
        let edges: Vec<i128> = edges.take_while(|&edge| edge <= greatest).take(4).collect();
        Place::Check(match edges[..] {
            [] => Check::NEVER,
            [start] => Check::within(self.register(position), start, greatest),
            [start, end] => Check::within(self.register(position), start, end - 1),
            [0, end, start] => Check::within(self.register(position), end, start - 1).opposite(),
            _ => {
                let position = self.integer(position);
                return self.computed(Width::Flag, |to| Instruction::Among { to, position, mask: mask.clone() });
            }
        })
    }

    fn binary(&mut self, operation: Binary, left: NodeId, right: NodeId, width: Width) -> Place {
        if self.plan[left].width == Width::Fraction {
            let (left, right) = (self.fraction(left), self.fraction(right));
            return self.computed(width, |to| Instruction::OfFractions(to, operation, left, right));
        }
        if let Some((node, least, greatest)) = self.as_range(operation, left, right) {
            return Place::Check(Check::within(self.register(node), least, greatest));
        }
        let (left, right) = (self.integer(left), self.integer(right));
        if operation == Binary::OverUnreduced {
            return Place::Fraction([left, right]);
        }
        self.computed(width, |to| match operation {
            Binary::Add => Instruction::Add(to, left, right),
            Binary::Multiply => Instruction::Multiply(to, left, right),
            Binary::Min => Instruction::Min(to, left, right),
            Binary::Max => Instruction::Max(to, left, right),
            Binary::Divide(rounding) => Instruction::Divide(to, left, right, rounding),
            _ => Instruction::OfIntegers(to, operation, left, right),
        })
    }

    /// A comparison of 64 bits with a constant, as the other operand and the least and greatest that pass.
    fn as_range(&self, operation: Binary, left: NodeId, right: NodeId) -> Option<(NodeId, i128, i128)> {
        let range = match (operation, &self.plan[left].operation, &self.plan[right].operation) {
            (Binary::Equal, _, &Operation::Integer(number)) => (left, number, number),
            (Binary::Equal, &Operation::Integer(number), _) => (right, number, number),
            (Binary::Less, _, &Operation::Integer(number)) => (left, i128::MIN, number.checked_sub(1)?),
            (Binary::Less, &Operation::Integer(number), _) => (right, number.checked_add(1)?, i128::MAX),
            _ => return None,
        };
        (self.plan[range.0].width <= Width::I64).then_some(range)
    }

    /// A check can only look at a register, so a constant is put in one.
    fn register(&mut self, node: NodeId) -> Register {
        let from = self.integer(node);
        from.register().unwrap_or_else(|_| {
            let to = self.take_registers(1);
            self.emit(Instruction::Copy { to, from });
            to
        })
    }
}
