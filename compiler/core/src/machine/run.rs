//! Carries out instructions.

use std::cell::RefCell;

use effects_runtime::support::{MOST_CHAINS_FOLLOWED, Reader, Request, Sorter, Store, members, multiply};

use super::arithmetic;
use super::check::Check;
use super::instruction::{Arm, Code, General, Instances, Instruction, Routine, Total};
use super::registers::{Operand, Register, Registers, Target, fraction, low_half, position, set_wide};
use crate::model::Ratio;
use crate::plan::{LoopId, Width};

#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    reader: &'a dyn Reader,
    /// The instances of actor 0.
    store: Option<&'a Store>,
    /// Whether every read with a constant key has been made.
    pub(super) has_read_all: bool,
    /// The innermost `Sorted` that is taking offers.
    sorting: Option<&'a Sorting<'a>>,
}

struct Sorting<'a> {
    id: LoopId,
    offer: &'a dyn Fn(i32, Ratio, i32),
    outer: Option<&'a Self>,
}

impl<'a> Runner<'a> {
    #[inline]
    pub(super) fn new(reader: &'a dyn Reader, has_modifiers: bool) -> Self {
        Self { reader, store: if has_modifiers { reader.store(0) } else { None }, has_read_all: false, sorting: None }
    }

    #[inline]
    pub(super) fn read(&self, requests: &[Request], registers: &mut Registers) {
        if !self.has_read_all && !requests.is_empty() {
            self.reader.read(requests, registers);
        }
    }

    #[inline]
    pub(super) fn call(&self, routine: &Routine, registers: &mut Registers) {
        if routine.is_done.is_none_or(|is_done| !is_done.set(registers)) {
            self.run(&routine.code, registers);
        }
    }

    fn run(&self, code: &[Instruction], registers: &mut Registers) {
        let mut rest = code;
        loop {
            while let [Instruction::Add(to, start, addend), after @ ..] = rest {
                let value = addend.value(registers);
                registers[*to] = value.wrapping_add(start.get(registers));
                rest = after;
            }
            let [instruction, after @ ..] = rest else { return };
            rest = after;
            match instruction {
                Instruction::Add(..) => unreachable!("the loop above takes those"),
                Instruction::Skip(count) => rest = &rest[*count..],
                Instruction::Unless(check, count) if !check.passes(registers) => rest = &rest[*count..],
                Instruction::UnlessAll(checks, count) if !Check::all_pass(checks, registers) => rest = &rest[*count..],
                Instruction::Settle(check, to, value, count) if check.passes(registers) => {
                    registers[*to] = (*value).into();
                    rest = &rest[*count..];
                }
                Instruction::Once(is_done, count) if is_done.set(registers) => rest = &rest[*count..],
                Instruction::Unless(..)
                | Instruction::UnlessAll(..)
                | Instruction::Settle(..)
                | Instruction::Once(..) => {}
                Instruction::SkipBy(at, counts) => {
                    rest = &rest[counts[position(registers[*at]).min(counts.len() - 1)]..];
                }
                Instruction::Call(code) => self.run(code, registers),
                Instruction::Widen(to, from) => set_wide(registers, *to, from.get(registers).into()),
                Instruction::Copy(to, from) => {
                    set_wide(registers, *to, Operand::Wide(*from).get(registers));
                }
                Instruction::AddWide(to, more) => {
                    let [left, right] = [*to, *more].map(|first| Operand::Wide(first).get(registers));
                    set_wide(registers, *to, left.wrapping_add(right));
                }
                Instruction::Total(total) => self.total(total, registers),
                Instruction::Chain(to, chain) => chain.store(*to, registers),
                Instruction::EachInstance(instances) => self.each_instance(instances, registers),
                Instruction::General(general) => self.general(general, registers),
            }
        }
    }

    #[inline(never)]
    fn general(&self, general: &General, registers: &mut Registers) {
        match *general {
            General::Read(ref requests) => self.read(requests, registers),
            General::ReadKeyed { request, key } => {
                self.reader.read(&[Request { key: position(registers[key]), ..request }], registers);
            }
            General::Unary(to, operation, operand) => {
                arithmetic::unary(registers, to, operation, fraction(operand, registers));
            }
            General::Over(to, numerator, denominator) => {
                to.set_fraction(registers, Ratio::new(numerator.get(registers), denominator.get(registers)));
            }
            General::OfFractions(to, operation, left, right) => {
                let (left, right) = (fraction(left, registers), fraction(right, registers));
                arithmetic::of_fractions(registers, to, operation, left, right);
            }
            General::Band { to, ref cells, number } => {
                let number = number.get(registers);
                to.set(registers, cells.partition_point(|&cell| i128::from(cell) <= number) as u64);
            }
            General::Scale { to, amount, factor, rounding, unit } => {
                to.set(registers, multiply(amount.get(registers), fraction(factor, registers), rounding, unit));
            }
            General::EachMember { variable, ref words, ref body } => self.each_member(variable, words, body, registers),
            General::Sorted { ref offers, .. } if self.finds_no_instance(offers) => {}
            General::Sorted { id, ref variables, ref offers, ref body } if variables[1].width == Width::Fraction => {
                self.sorted(id, variables, [offers, body], registers, |value| value, |value| value);
            }
            General::Sorted { id, ref variables, ref offers, ref body } => {
                let held = |value: Ratio| low_half(value.numerator());
                self.sorted(id, variables, [offers, body], registers, held, |whole| Ratio::whole(whole.into()));
            }
            General::Offer { to, major, value, minor } => {
                self.offer(to, major.get(registers), fraction(value, registers), minor.get(registers));
            }
        }
    }

    /// Whether this code is one loop, over instances that the actor lacks.
    fn finds_no_instance(&self, code: &[Instruction]) -> bool {
        let ([Instruction::EachInstance(instances)], Some(store)) = (code, self.store) else {
            return false;
        };
        instances.actor == 0 && !instances.arms.iter().any(|arm| store.words().may_have(arm.modifier))
    }

    fn each_member(&self, variable: Register, words: &[Register], body: &Code, registers: &mut Registers) {
        for (first, &word) in (0..).step_by(64).zip(words) {
            for member in members([registers[word]]) {
                registers[variable] = first + i64::from(member);
                self.run(body, registers);
            }
        }
    }

    #[inline(never)]
    fn total(&self, &Total { ref instances, to, word, limits: (least, greatest) }: &Total, registers: &mut Registers) {
        let Some(store) = self.store else { return self.all_instances(instances, registers) };
        for turn in store.words().turns(instances.arms[0].modifier, instances.modifiers) {
            registers[to] += i64::from(turn.is_there) * turn.word(word).max(least).min(greatest);
        }
    }

    #[inline]
    fn each_instance(&self, instances: &Instances, registers: &mut Registers) {
        let store = if instances.actor == 0 { self.store } else { self.reader.store(instances.actor) };
        let Some(store) = store.filter(|_| instances.arms.len() <= MOST_CHAINS_FOLLOWED) else {
            return self.all_instances(instances, registers);
        };
        for arm in instances.arms.iter().filter(|arm| store.words().may_have(arm.modifier)) {
            self.chained_instances(store, instances, arm, registers);
        }
    }

    #[inline(never)]
    fn chained_instances(&self, store: &Store, instances: &Instances, arm: &Arm, registers: &mut Registers) {
        for turn in store.words().turns(arm.modifier, instances.modifiers).filter(|turn| turn.is_there) {
            for (position, register) in registers[instances.variables.index()..][..arm.words].iter_mut().enumerate() {
                *register = turn.word(position);
            }
            self.run(&arm.code, registers);
        }
    }

    #[inline(never)]
    fn all_instances(&self, Instances { actor, variables, arms, .. }: &Instances, registers: &mut Registers) {
        self.reader.each_instance(*actor, &mut |modifier, stacks, arguments| {
            if let Ok(found) = arms.binary_search_by_key(&modifier, |arm| arm.modifier) {
                for (register, &word) in registers[variables.index()..].iter_mut().zip([stacks].iter().chain(arguments))
                {
                    *register = word;
                }
                self.run(&arms[found].code, registers);
            }
        });
    }

    /// The sorter keeps each value as `held` gives it. This is out of line, because that takes much of the stack.
    #[inline(never)]
    fn sorted<T: Copy + Ord + Default>(
        &self,
        id: LoopId,
        [major, value, minor, rank]: &[Target; 4],
        [offers, body]: [&Code; 2],
        registers: &mut Registers,
        held: impl Fn(Ratio) -> T,
        as_fraction: impl Fn(T) -> Ratio,
    ) {
        let sorter = RefCell::new(Sorter::new());
        let offer = |major, value, minor| sorter.borrow_mut().offer(major, held(value), minor);
        let (sorting, take) = (Sorting { id, offer: &offer, outer: self.sorting }, || sorter.borrow_mut().take());
        while sorter.borrow_mut().wants_offers() {
            Runner { sorting: Some(&sorting), ..*self }.run(offers, registers);
            while let Some(next) = take() {
                registers[major.first] = next.major.into();
                value.set_fraction(registers, as_fraction(next.value));
                registers[minor.first] = next.minor.into();
                registers[rank.first] = next.rank;
                self.run(body, registers);
            }
        }
    }

    #[inline(never)]
    #[expect(clippy::cast_possible_truncation, reason = "the keys are within `i32`")]
    fn offer(&self, to: LoopId, major: i128, value: Ratio, minor: i128) {
        let mut enclosing = std::iter::successors(self.sorting, |sorting| sorting.outer);
        if let Some(sorting) = enclosing.find(|sorting| sorting.id == to) {
            (sorting.offer)(major as i32, value, minor as i32);
        }
    }
}
