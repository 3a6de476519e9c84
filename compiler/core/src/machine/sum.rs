//! An integer of 64 bits that is not worked out yet, so that what is added to it can share its instructions.

use std::mem;
use std::sync::Arc;

use super::addend::Addend;
use super::check::Check;
use super::digit::Digit;
use super::registers::{Offset, Register};
use super::rules::Rules;

/// It wraps, so the order of its parts does not matter.
#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    constant: i64,
    rules: Rules,
    addends: Vec<Addend>,
}

impl From<Addend> for Sum {
    fn from(addend: Addend) -> Self {
        Self { addends: vec![addend], ..Self::default() }
    }
}

impl From<Offset> for Sum {
    fn from(offset: Offset) -> Self {
        Self::multiple(offset, 1)
    }
}

impl Sum {
    pub(super) fn constant(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }

    pub(super) fn multiple(Offset { register, constant }: Offset, factor: i64) -> Self {
        let addends = (register != Register::ZERO).then_some(Addend::Multiple(register, factor)).into_iter().collect();
        Self { constant: constant.wrapping_mul(factor), addends, ..Self::default() }
    }

    /// `value` if all the checks pass, and otherwise 0.
    pub(super) fn only_if(checks: &[Check], value: i64) -> Self {
        if checks.is_empty() {
            return Self::constant(value);
        }
        let mut sum = Self::default();
        sum.rules.push(checks, value, 0);
        sum
    }

    pub(super) fn plus(mut self, mut other: Self) -> Self {
        // Moving the shorter keeps a long sum from taking quadratic time.
        if other.size() > self.size() {
            mem::swap(&mut self, &mut other);
        }
        self.constant = self.constant.wrapping_add(other.constant);
        self.rules.append(other.rules);
        self.addends.extend(other.addends);
        self
    }

    /// How many things it adds to its constant.
    fn size(&self) -> usize {
        self.rules.len() + self.addends.len()
    }

    pub(super) fn as_constant(&self) -> Option<i64> {
        (self.size() == 0).then_some(self.constant)
    }

    pub(super) fn as_offset(&self) -> Option<Offset> {
        let register = match (self.size(), &self.addends[..]) {
            (0, _) => Register::ZERO,
            (1, &[Addend::Multiple(register, 1)]) => register,
            _ => return None,
        };
        Some(Offset { register, constant: self.constant })
    }

    /// Its constant and its digits, if it has no more than two and nothing else.
    pub(super) fn as_digits(&self) -> Option<(i64, Vec<Digit>)> {
        let addends = (self.rules.len() == 0 && self.size() <= 2).then_some(&self.addends)?;
        Some((self.constant, addends.iter().map(Addend::as_digit).collect::<Option<_>>()?))
    }

    /// Its one addend, if it is no more than that.
    pub(super) fn as_addend(&mut self) -> Option<&mut Addend> {
        let is_one = self.size() == 1 && self.constant == 0;
        self.addends.first_mut().filter(|_| is_one)
    }

    /// What to start from, and what each instruction then adds. There is at least one.
    pub(super) fn into_parts(self) -> (Offset, Vec<Addend>) {
        let Self { constant, rules, mut addends } = self;
        addends.extend((rules.len() > 0).then(|| Addend::Total(Arc::new(rules))));
        let mut start = Offset { register: Register::ZERO, constant };
        if let Some(plain) = addends.iter().position(|addend| matches!(addend, Addend::Multiple(_, 1)))
            && let Addend::Multiple(register, _) = addends.swap_remove(plain)
        {
            start.register = register;
        }
        if addends.is_empty() {
            addends.push(Addend::Multiple(Register::ZERO, 0));
        }
        (start, addends)
    }
}
