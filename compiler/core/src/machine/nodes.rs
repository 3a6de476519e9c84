//! Assembles a plan's operations.

use std::sync::Arc;

use effects_runtime::support::Request;

use super::addend::Addend;
use super::assembler::{Assembler, Place};
use super::check::Check;
use super::instruction::{General, Instruction};
use super::registers::{Operand, Register};
use crate::model::FactId;
use crate::plan::{Binary, FunctionId, NodeId, Operation, Width, word_count};

/// A mask whose bits change so often is looked up, and not made into checks.
const EDGES_LOOKED_UP: usize = 4;
/// A function of up to so many instructions is copied into its callers.
const LONGEST_COPIED: usize = 32;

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
            | Operation::Tally(_)
            | Operation::Part(..) => self.place(node),
            Operation::Read { actor, fact, key } => self.read(node, actor, fact, key),
            Operation::Call(function) => self.call(node, function),

            Operation::Not(flag) => match self.using(flag, Self::checks)[..] {
                [only] => Place::Checks(vec![only.opposite()]),
                ref all => Place::Checks(vec![Check::within(self.register(Place::Checks(all.to_vec())), 0, 0)]),
            },
            Operation::All(ref flags) => {
                Place::Checks(flags.iter().flat_map(|&flag| self.using(flag, Self::checks)).collect())
            }
            Operation::Among { position, ref mask } => self.among(position, mask),
            Operation::Bits { word, mask, wanted } => {
                Place::Checks(vec![Check::bits(self.using(word, Self::register), mask, wanted)])
            }
            Operation::Select { test, then, otherwise } if width <= Width::I64 => {
                let checks = self.using(test, Self::checks);
                let (then, otherwise) = (self.using(then, Self::sum), self.using(otherwise, Self::sum));
                Place::Sum(self.select(&checks, then, otherwise))
            }
            Operation::Gather { .. } => unreachable!("only a plan that traces has a sieve"),
            Operation::Select { .. } => self.branch(node, &[], &[]),

            Operation::Unary(operation, operand) => {
                let operand = self.using(operand, Self::fraction);
                self.computed(node, |to| General::Unary(to, operation, operand))
            }
            Operation::Binary(operation, left, right) if plan[left].width == Width::Fraction => {
                let (left, right) = (self.using(left, Self::fraction), self.using(right, Self::fraction));
                if let (Binary::Equal, Operand::Wide(numerator), Operand::Constant(0)) = (operation, left[0], right[0])
                {
                    return self.zero_test(numerator);
                }
                self.computed(node, |to| General::OfFractions(to, operation, left, right))
            }
            Operation::Binary(operation, left, right) => self.of_integers(node, operation, left, right),
            Operation::Lookup(array, position) => {
                let (cells, position) = (plan.arrays[array.0].clone(), self.using(position, Self::sum));
                Place::Sum(self.cell(cells, position).into())
            }
            Operation::Band(array, number) => {
                let (cells, number) = (plan.arrays[array.0].clone(), self.using(number, Self::operand));
                self.computed(node, |to| General::Band { to, cells, number })
            }
            Operation::Scale { amount, factor, rounding, unit } => {
                let (amount, factor) = (self.using(amount, Self::operand), self.using(factor, Self::fraction));
                self.computed(node, |to| General::Scale { to, amount, factor, rounding, unit })
            }
        }
    }

    fn read(&mut self, node: NodeId, actor: usize, fact: FactId, key: Option<NodeId>) -> Place {
        let count = word_count(self.model, self.model[fact].ty);
        let first = if let Some(request) = self.layout.requests.get(&node) {
            self.reads.insert(node);
            Register::ZERO.plus(request.to)
        } else {
            let key = self.using(key.expect("a read without a key is constant"), Self::register);
            let to = self.take(count, Width::I64).first;
            self.emit(General::ReadKeyed { request: Request { actor, fact: fact.0, key: 0, to: to.index() }, key });
            to
        };
        self.set_parts(node, (0..count).map(|word| first.nth(word, Width::I64).into()))
    }

    fn call(&mut self, node: NodeId, function: FunctionId) -> Place {
        let callee = &self.functions[&function];
        self.reads.extend(self.layout.functions[&function].reads_ahead.iter().flatten());
        let code = &callee.routine.code;
        let call = [Instruction::Call(code.clone())];
        let code = if code.len() <= LONGEST_COPIED { &code[..] } else { &call };
        self.code.extend(callee.routine.is_done.map(|is_done| Instruction::Once(is_done, code.len())));
        self.code.extend_from_slice(code);
        self.set_parts(node, callee.results.iter().cloned())
    }

    fn among(&mut self, position: NodeId, mask: &Arc<[u64]>) -> Place {
        let (greatest, position) = (self.plan[position].range.greatest, self.using(position, Self::register));
        // The positions whose bit differs from the one before. For "2, 3 or 4" they are 2 and 5.
        let edges = mask.iter().zip([0].iter().chain(&**mask)).map(|(word, before)| word ^ (word << 1 | before >> 63));
        let edges = edges.zip((0..).step_by(64)).filter(|&(word, _)| word != 0);
        let edges =
            edges.flat_map(|(word, first)| (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| first + bit));
        // Each run of positions that are left out is a check: "2, 3 or 4" is "not up to 1, and not from 5 on".
        let edges = edges.take_while(|&edge| edge <= greatest).take(EDGES_LOOKED_UP);
        let bounds: Vec<i128> = [-1].into_iter().chain(edges).chain([greatest + 1]).collect();
        if let [_, start, end] | [_, start, end, _] = bounds[..] {
            return Place::Checks(vec![Check::within(position, start, end - 1)]);
        }
        if bounds.len() == 2 + EDGES_LOOKED_UP {
            return Place::Sum(Addend::Bit(position, mask.clone()).into());
        }
        let gaps = bounds.chunks_exact(2).filter(|gap| gap[1] > 0);
        Place::Checks(gaps.map(|gap| Check::within(position, gap[0], gap[1] - 1).opposite()).collect())
    }
}
