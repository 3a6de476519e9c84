//! Carries out instructions.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use effects_runtime::support::{Reader, Request, Sorter, multiply};

use super::instruction::{Code, Instruction, Program};
use super::registers::{Operand, Register, Registers, bits};
use crate::model::Ratio;
use crate::plan::LoopId;

#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    program: &'a Program,
    reader: &'a dyn Reader,
    /// The innermost `Sorted` that is taking offers.
    sorting: Option<&'a Sorting<'a>>,
}

struct Sorting<'a> {
    id: LoopId,
    sorter: RefCell<Sorter<Ratio>>,
    outer: Option<&'a Self>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(program: &'a Program, reader: &'a dyn Reader) -> Self {
        Self { program, reader, sorting: None }
    }

    #[inline]
    pub(super) fn registers<'b>(&'b self, cells: &'b mut [i128]) -> Registers<'b> {
        Registers { cells, constants: &self.program.constants }
    }

    #[inline]
    pub(super) fn call(&self, routine: usize, cells: &mut [i128]) {
        let routine = &self.program.routines[routine];
        if routine.is_done.is_none_or(|is_done| std::mem::replace(&mut cells[is_done.0], 1) == 0) {
            self.run(&routine.code, cells);
        }
    }

    fn run(&self, code: &[Instruction], cells: &mut [i128]) {
        let mut r = self.registers(cells);
        for instruction in code {
            match *instruction {
                Instruction::Read { page, wanted } => {
                    let made = bits(r.cells[page]);
                    if wanted & !made != 0 {
                        r.set(Register(page), made | wanted);
                        self.reader.read(&self.program.pages[page], wanted & !made, r.cells);
                    }
                }
                Instruction::ReadKeyed { request, key } => {
                    self.reader.read(&[Request { key: r.position(key), ..request }], 1, r.cells);
                }
                Instruction::Call(routine) => self.call(routine, r.cells),
                Instruction::Copy { to, from } => r.set(to, r.get(from)),
                Instruction::All { to, ref checks } => {
                    r.set(to, checks.iter().fold(true, |all, check| all & check.passes(r.cells)));
                }
                Instruction::Among { to, position, ref mask } => {
                    let position = r.position(position);
                    r.set(to, mask.get(position / 64).map_or(0, |word| word >> (position % 64) & 1));
                }
                Instruction::Select { to, ref check, then, otherwise } => {
                    r.set(to, select_unpredictable(check.passes(r.cells), r.get(then), r.get(otherwise)));
                }
                Instruction::Lookup { to, ref cells, position } => {
                    r.set(to, cells.get(r.position(position)).copied().unwrap_or(0));
                }
                Instruction::Band { to, ref cells, number } => {
                    let number = r.get(number);
                    r.set(to, cells.partition_point(|&cell| i128::from(cell) <= number) as u64);
                }
                Instruction::Scale { to, amount, factor, rounding, unit } => {
                    r.set(to, multiply(r.get(amount), r.fraction(factor), rounding, unit));
                }

                Instruction::Add(to, left, right) => r.set(to, r.get(left).wrapping_add(r.get(right))),
                Instruction::Multiply(to, left, right) => r.set(to, r.get(left).wrapping_mul(r.get(right))),
                Instruction::Min(to, left, right) => r.set(to, r.get(left).min(r.get(right))),
                Instruction::Max(to, left, right) => r.set(to, r.get(left).max(r.get(right))),
                Instruction::Divide(to, left, right, rounding) => {
                    r.set(to, rounding.divide_wide(r.get(left), r.get(right)));
                }
                Instruction::Unary(to, operation, operand) => {
                    let operand = r.fraction(operand);
                    self.registers(r.cells).unary(to, operation, operand);
                }
                Instruction::OfIntegers(to, operation, left, right) => {
                    let (left, right) = (r.get(left), r.get(right));
                    self.registers(r.cells).of_integers(to, operation, left, right);
                }
                Instruction::OfFractions(to, operation, left, right) => {
                    let (left, right) = (r.fraction(left), r.fraction(right));
                    self.registers(r.cells).of_fractions(to, operation, left, right);
                }

                Instruction::Sum(to, from, ref feeds) => {
                    r.set(to, feeds.fold(&r, r.get(from), 0, i64::wrapping_add, i128::wrapping_add));
                }
                Instruction::Raise(to, from, ref feeds) => {
                    r.set(to, feeds.fold(&r, r.get(from), i64::MIN, i64::max, i128::max));
                }
                Instruction::Lower(to, from, ref feeds) => {
                    r.set(to, feeds.fold(&r, r.get(from), i64::MAX, i64::min, i128::min));
                }
                Instruction::Join(to, from, ref feeds) => {
                    r.set(to, feeds.fold(&r, r.get(from), 0, |a, b| a | b, |a, b| a | b));
                }

                Instruction::Branch { ref check, ref then, ref otherwise } => {
                    let chosen = if check.passes(r.cells) { then } else { otherwise };
                    if !chosen.is_empty() {
                        self.run(chosen, r.cells);
                    }
                }
                Instruction::Match { position, ref arms } => {
                    if let Some(arm) = arm_for(r.position(position), arms) {
                        self.run(arm, r.cells);
                    }
                }
                Instruction::EachMember { variable, ref words, ref body } => {
                    self.each_member(variable, words, body, r.cells);
                }
                Instruction::EachInstance { actor, variables, ref arms } => {
                    self.each_instance(actor, variables, arms, r.cells);
                }
                Instruction::Sorted { id, variables, ref offers, ref body } => {
                    self.sorted(id, variables, offers, body, r.cells);
                }
                Instruction::Offer { to, major, value, minor } => {
                    self.offer(to, r.get(major), r.fraction(value), r.get(minor));
                }
            }
        }
    }

    #[inline(never)]
    fn each_member(&self, variable: Register, words: &[Operand], body: &Code, cells: &mut [i128]) {
        let mut registers = self.registers(cells);
        for (first, &word) in (0_u32..).step_by(64).zip(words) {
            let mut rest = bits(registers.get(word));
            while rest != 0 {
                registers.set(variable, first + rest.trailing_zeros());
                self.run(body, registers.cells);
                rest &= rest - 1;
            }
        }
    }

    #[inline(never)]
    fn each_instance(&self, actor: usize, variables: Register, arms: &[(usize, Code)], cells: &mut [i128]) {
        self.reader.each_instance(actor, &mut |modifier, stacks, arguments| {
            if let Some(arm) = arm_for(modifier, arms) {
                for (cell, &word) in cells[variables.0..].iter_mut().zip([stacks].iter().chain(arguments)) {
                    *cell = word.into();
                }
                self.run(arm, cells);
            }
        });
    }

    #[inline(never)]
    fn sorted(&self, id: LoopId, variables: Register, offers: &Code, body: &Code, cells: &mut [i128]) {
        let mut sorting = Sorting { id, sorter: RefCell::default(), outer: self.sorting };
        while sorting.sorter.get_mut().wants_offers() {
            Runner { sorting: Some(&sorting), ..*self }.run(offers, cells);
            while let Some(next) = sorting.sorter.get_mut().take() {
                let (numerator, denominator) = (next.value.numerator(), next.value.denominator());
                let values = [next.major.into(), numerator, denominator, next.minor.into(), next.rank.into()];
                cells[variables.0..][..values.len()].copy_from_slice(&values);
                self.run(body, cells);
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
