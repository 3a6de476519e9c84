//! Random types and values, which favour the edges.

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::tree::{Kind, MILLION, Sort, Type, Value, WIDEST};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn between(&mut self, least: i128, greatest: i128) -> i128 {
        self.0.random_range(least..=greatest)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn any<T: Clone>(&mut self, choices: impl Iterator<Item = T>) -> Option<T> {
        choices.collect::<Vec<_>>().choose(&mut self.0).cloned()
    }

    pub fn shuffle<T>(&mut self, list: &mut [T]) {
        list.shuffle(&mut self.0);
    }

    pub fn sort(&mut self, kinds: usize) -> Sort {
        match self.below(10) {
            0..4 => Sort::Whole,
            4..6 => Sort::Fraction,
            6 => Sort::Flag,
            7 | 8 => Sort::One(self.below(kinds)),
            _ => Sort::Set(self.below(kinds)),
        }
    }

    pub fn ty(&mut self, kinds: usize) -> Type {
        let sort = self.sort(kinds);
        self.type_of(sort)
    }

    pub fn type_of(&mut self, sort: Sort) -> Type {
        let is_optional = !matches!(sort, Sort::Set(_)) && self.one_in(4);
        Type { sort, is_optional, limits: self.limits(if sort == Sort::Whole { MILLION } else { 1 }) }
    }

    /// They are multiples of `unit`.
    pub fn limits(&mut self, unit: i128) -> (i128, i128) {
        let ends = [self.number(unit, WIDEST), self.number(unit, WIDEST)];
        match self.below(10) {
            0 | 1 => WIDEST,
            2 => (0, WIDEST.1),
            3 => (WIDEST.0, ends[0]),
            4..7 => (self.between(0, 1) * MILLION, self.pick(&[1, 3, 10, 60, 100, 255, 9999]) * MILLION),
            _ => (ends[0].min(ends[1]), ends[0].max(ends[1])),
        }
    }

    /// A multiple of `unit` within the limits, which are such multiples.
    pub fn number(&mut self, unit: i128, (least, greatest): (i128, i128)) -> i128 {
        let sign = if self.one_in(4) { -1 } else { 1 };
        let number = match self.below(16) {
            0 => least + self.between(0, 1) * unit,
            1 => greatest - self.between(0, 1) * unit,
            2 | 3 => self.between(least, greatest),
            4 => self.between(-2, 2) * unit,
            5 => sign * ((MILLION << self.below(32)) - self.between(0, 1) * unit),
            6 | 7 => sign * self.between(0, 3 * MILLION),
            8 | 9 => sign * self.between(0, 40) * MILLION / self.pick(&[2, 4, 10, 20]),
            10 | 11 => sign * self.between(0, 300) * MILLION,
            _ => sign * self.between(0, 6) * MILLION,
        };
        (number - number % unit).clamp(least, greatest)
    }

    /// One that is within its type's limits.
    pub fn value(&mut self, ty: Type, kinds: &[Kind]) -> Value {
        match ty.sort {
            _ if ty.is_optional && self.one_in(4) => Value::None,
            Sort::Whole => Value::Number(self.number(MILLION, ty.limits)),
            Sort::Fraction => Value::Number(self.number(1, ty.limits)),
            Sort::Flag => Value::Flag(self.one_in(2)),
            Sort::One(kind) => Value::One(self.member(kinds[kind].order.len())),
            Sort::Set(kind) => {
                let count = kinds[kind].order.len();
                Value::Set(match self.below(6) {
                    0 => (0..count).filter(|_| !self.one_in(count)).collect(),
                    1 => (0..count).filter(|_| self.one_in(2)).collect(),
                    _ => (0..self.below(5)).map(|_| self.member(count)).collect(),
                })
            }
            Sort::Actor => Value::Actor(0),
        }
    }

    /// A few values of a wide kind come up often, so that tests of them hold at times.
    fn member(&mut self, count: usize) -> usize {
        if self.one_in(4) { self.below(count) } else { self.pick(&[0, 1, 63, 64, count - 1]) % count }
    }
}
