//! Many rules as a few short loops. Most of a query's time is spent here.

use std::hint::select_unpredictable as select;
use std::sync::Arc;

use super::check::Check;
use super::registers::{Register, position};

/// A sum of 64 bits. It wraps: the ranges prove that the result fits, so the order of the terms does not matter.
#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    pub(super) constant: i64,
    /// A value that counts if a register has any bit of a mask. Half of all rules are such.
    /// With a value of 64 bits, the optimiser would make the choice a branch.
    pub(super) if_any: Vec<(Register, u64, i32)>,
    pub(super) terms: Vec<Term>,
    /// A register times a constant.
    pub(super) multiples: Vec<(Register, i64)>,
    /// The cell at the position that a register holds.
    pub(super) cells: Vec<(Register, Arc<[i64]>)>,
    pub(super) extremes: Vec<Extreme>,
}

/// A value that counts if a check passes. One that needs three checks is three terms, of which the first two have
/// a value that changes nothing.
#[derive(Clone, Debug)]
pub(super) struct Term {
    check: Check,
    /// Whether the next term starts afresh.
    is_last: bool,
    value: i64,
}

/// The greatest of some values. For the least, all their bits are flipped, which reverses their order.
#[derive(Clone, Debug)]
pub(super) struct Extreme {
    /// All ones for the least, and otherwise 0. `start` and `terms` are flipped already.
    pub(super) flip: i64,
    pub(super) start: i64,
    pub(super) terms: Vec<Term>,
    pub(super) registers: Vec<Register>,
}

impl Sum {
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as two terms")]
    pub(super) fn value(&self, registers: &[i64]) -> i64 {
        let mut total = Term::fold(&self.terms, registers, self.constant, i64::wrapping_add);
        for &(register, mask, value) in &self.if_any {
            let counts = registers[register.0].cast_unsigned() & mask != 0;
            total = select(counts, total.wrapping_add(value.into()), total);
        }
        for &(register, factor) in &self.multiples {
            total = total.wrapping_add(registers[register.0].wrapping_mul(factor));
        }
        for (register, cells) in &self.cells {
            total = total.wrapping_add(cells.get(position(registers[register.0])).copied().unwrap_or(0));
        }
        for Extreme { flip, start, terms, registers: others } in &self.extremes {
            let best = Term::fold(terms, registers, *start, i64::max);
            total =
                total.wrapping_add(others.iter().fold(best, |best, other| best.max(registers[other.0] ^ flip)) ^ flip);
        }
        total
    }

    pub(super) fn constant(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }

    pub(super) fn multiple(register: Register, factor: i64) -> Self {
        Self { multiples: vec![(register, factor)], ..Self::default() }
    }

    /// `value` if all the checks pass, and otherwise 0.
    pub(super) fn only_if(checks: &[Check], value: i64) -> Self {
        match (checks, checks.first().and_then(|check| check.as_any()), i32::try_from(value)) {
            ([], ..) => Self::constant(value),
            ([_], Some((register, mask)), Ok(value)) => {
                Self { if_any: vec![(register, mask, value)], ..Self::default() }
            }
            _ => Self { terms: Term::all(checks, value, 0).collect(), ..Self::default() },
        }
    }

    /// How many things it adds to its constant.
    pub(super) fn size(&self) -> usize {
        self.if_any.len() + self.terms.len() + self.multiples.len() + self.cells.len() + self.extremes.len()
    }

    pub(super) fn plus(mut self, mut other: Self) -> Self {
        // Moving the shorter keeps a long sum from taking quadratic time.
        if other.size() > self.size() {
            std::mem::swap(&mut self, &mut other);
        }
        self.constant = self.constant.wrapping_add(other.constant);
        self.if_any.extend(other.if_any);
        self.terms.extend(other.terms);
        self.multiples.extend(other.multiples);
        self.cells.extend(other.cells);
        self.extremes.extend(other.extremes);
        self
    }
}

impl Term {
    /// The terms for a value that needs all these checks. `neutral` must change nothing.
    pub(super) fn all(checks: &[Check], value: i64, neutral: i64) -> impl Iterator<Item = Self> {
        let (&last, others) = checks.split_last().unwrap_or((&Check::ALWAYS, &[]));
        let others = others.iter().map(move |&check| Self { check, is_last: false, value: neutral });
        others.chain([Self { check: last, is_last: true, value }])
    }

    #[inline]
    fn fold(terms: &[Self], registers: &[i64], mut total: i64, combine: impl Fn(i64, i64) -> i64) -> i64 {
        let mut passes = true;
        for term in terms {
            passes &= term.check.passes(registers);
            total = select(passes, combine(total, term.value), total);
            passes |= term.is_last;
        }
        total
    }
}
