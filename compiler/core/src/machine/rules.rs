//! Many rules as two short loops without a branch.

use std::hint::select_unpredictable as select;

use super::check::Check;
use super::registers::{Register, Registers};

/// Constants, each of which counts if its checks pass.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    /// A value that counts if a register has any bit of a mask. Half of all rules are such.
    /// With a value of 64 bits, the optimiser would make the choice a branch.
    if_any: Vec<(Register, u64, i32)>,
    terms: Vec<Term>,
}

/// A rule that needs three checks is three terms, of which the first two have a value that changes nothing.
#[derive(Clone, Debug)]
struct Term {
    check: Check,
    /// Whether the next term starts afresh.
    is_last: bool,
    value: i64,
}

impl Rules {
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call costs as much as two rules")]
    pub(super) fn fold(&self, registers: &Registers, mut total: i64, combine: impl Fn(i64, i64) -> i64) -> i64 {
        for &(register, mask, value) in &self.if_any {
            total = select(registers[register].cast_unsigned() & mask != 0, combine(total, value.into()), total);
        }
        let mut passes = true;
        for term in &self.terms {
            passes &= term.check.passes(registers);
            total = select(passes, combine(total, term.value), total);
            passes |= term.is_last;
        }
        total
    }

    /// Adds a value that needs all these checks. `neutral` must change nothing.
    pub(super) fn push(&mut self, checks: &[Check], value: i64, neutral: i64) {
        let (&last, others) = checks.split_last().unwrap_or((&Check::ALWAYS, &[]));
        if let ([], Some((register, mask)), Ok(value)) = (others, last.as_any(), i32::try_from(value)) {
            return self.if_any.push((register, mask, value));
        }
        self.terms.extend(others.iter().map(|&check| Term { check, is_last: false, value: neutral }));
        self.terms.push(Term { check: last, is_last: true, value });
    }

    pub(super) fn append(&mut self, other: Self) {
        self.if_any.extend(other.if_any);
        self.terms.extend(other.terms);
    }

    pub(super) fn len(&self) -> usize {
        self.if_any.len() + self.terms.len()
    }
}
