//! Carries out instructions.

use std::cell::RefCell;
use std::mem;

use effects_runtime::support::{Reader, Request, Sorter, multiply};

use super::arithmetic;
use super::instruction::{Code, General, Instruction, Routine};
use super::registers::{Register, Target, fraction, position};
use crate::model::Ratio;
use crate::plan::LoopId;

#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    reader: &'a dyn Reader,
    /// Whether every read with a constant key has been made.
    pub(super) has_read_all: bool,
    /// The innermost `Sorted` that is taking offers.
    sorting: Option<&'a Sorting<'a>>,
}

struct Sorting<'a> {
    id: LoopId,
    sorter: RefCell<Sorter<Ratio>>,
    outer: Option<&'a Self>,
}

impl<'a> Runner<'a> {
    #[inline]
    pub(super) fn new(reader: &'a dyn Reader) -> Self {
        Self { reader, has_read_all: false, sorting: None }
    }

    #[inline]
    pub(super) fn read(&self, requests: &[Request], registers: &mut [i64]) {
        if !self.has_read_all {
            self.reader.read(requests, registers);
        }
    }

    #[inline]
    pub(super) fn call(&self, routine: &Routine, registers: &mut [i64]) {
        if routine.is_done.is_none_or(|is_done| mem::replace(&mut registers[is_done.0], 1) == 0) {
            self.run(&routine.code, registers);
        }
    }

    fn run(&self, code: &[Instruction], registers: &mut [i64]) {
        let mut rest = code.iter();
        while let Some(instruction) = rest.next() {
            match instruction {
                Instruction::Store(to, product) => to.set(registers, product.value(registers)),
                Instruction::SkipUnless(checks, count) => {
                    if !checks.iter().fold(true, |all, check| all & check.passes(registers)) {
                        rest = rest.as_slice()[*count..].iter();
                    }
                }
                Instruction::General(general) => match &**general {
                    General::Call(routine) => self.call(routine, registers),
                    general => self.general(general, registers),
                },
            }
        }
    }

    #[inline(never)]
    fn general(&self, general: &General, registers: &mut [i64]) {
        match *general {
            General::Call(ref routine) => self.call(routine, registers),
            General::Read(ref requests) => self.read(requests, registers),
            General::ReadKeyed { request, key } => {
                self.reader.read(&[Request { key: position(registers[key.0]), ..request }], registers);
            }
            General::Copy(to, from) => to.set_fraction(registers, fraction(from, registers)),
            General::Unary(to, operation, operand) => {
                arithmetic::unary(registers, to, operation, fraction(operand, registers));
            }
            General::OfIntegers(to, operation, left, right) => {
                arithmetic::of_integers(registers, to, operation, left.get(registers), right.get(registers));
            }
            General::OfFractions(to, operation, left, right) => {
                let (left, right) = (fraction(left, registers), fraction(right, registers));
                arithmetic::of_fractions(registers, to, operation, left, right);
            }
            General::Among { to, position: at, ref mask } => {
                let at = position(registers[at.0]);
                to.set(registers, mask.get(at / 64).map_or(0, |word| word >> (at % 64) & 1));
            }
            General::Band { to, ref cells, number } => {
                let number = number.get(registers);
                to.set(registers, cells.partition_point(|&cell| i128::from(cell) <= number) as u64);
            }
            General::Scale { to, amount, factor, rounding, unit } => {
                to.set(registers, multiply(amount.get(registers), fraction(factor, registers), rounding, unit));
            }
            General::Match { position: at, ref arms } => {
                if let Some(arm) = arm_for(position(registers[at.0]), arms) {
                    self.run(arm, registers);
                }
            }
            General::EachMember { variable, ref words, ref body } => self.each_member(variable, words, body, registers),
            General::EachInstance { actor, variables, ref arms } => {
                self.each_instance(actor, variables, arms, registers);
            }
            General::Sorted { id, ref variables, ref offers, ref body } => {
                self.sorted(id, variables, offers, body, registers);
            }
            General::Offer { to, major, value, minor } => {
                self.offer(to, major.get(registers), fraction(value, registers), minor.get(registers));
            }
        }
    }

    fn each_member(&self, variable: Register, words: &[Register], body: &Code, registers: &mut [i64]) {
        for (first, word) in (0..).step_by(64).zip(words) {
            let mut rest = registers[word.0].cast_unsigned();
            while rest != 0 {
                registers[variable.0] = first + i64::from(rest.trailing_zeros());
                self.run(body, registers);
                rest &= rest - 1;
            }
        }
    }

    fn each_instance(&self, actor: usize, variables: Register, arms: &[(usize, Code)], registers: &mut [i64]) {
        self.reader.each_instance(actor, &mut |modifier, stacks, arguments| {
            if let Some(arm) = arm_for(modifier, arms) {
                for (register, &word) in registers[variables.0..].iter_mut().zip([stacks].iter().chain(arguments)) {
                    *register = word;
                }
                self.run(arm, registers);
            }
        });
    }

    /// Out of line, because a sorter takes much of the stack.
    #[inline(never)]
    fn sorted(&self, id: LoopId, variables: &[Target; 4], offers: &Code, body: &Code, registers: &mut [i64]) {
        let [major, value, minor, rank] = variables;
        let mut sorting = Sorting { id, sorter: RefCell::default(), outer: self.sorting };
        while sorting.sorter.get_mut().wants_offers() {
            Runner { sorting: Some(&sorting), ..*self }.run(offers, registers);
            while let Some(next) = sorting.sorter.get_mut().take() {
                major.set(registers, next.major);
                value.set_fraction(registers, next.value);
                minor.set(registers, next.minor);
                rank.set(registers, next.rank);
                self.run(body, registers);
            }
        }
    }

    #[inline(never)]
    #[expect(clippy::cast_possible_truncation, reason = "the keys are within `i32`")]
    fn offer(&self, to: LoopId, major: i128, value: Ratio, minor: i128) {
        let mut enclosing = std::iter::successors(self.sorting, |sorting| sorting.outer);
        if let Some(sorting) = enclosing.find(|sorting| sorting.id == to) {
            sorting.sorter.borrow_mut().offer(major as i32, value, minor as i32);
        }
    }
}

fn arm_for(position: usize, arms: &[(usize, Code)]) -> Option<&Code> {
    arms.binary_search_by_key(&position, |&(position, _)| position).ok().map(|found| &arms[found].1)
}
