//! Many feeds of one slot, as one instruction. Most of a ruleset's time is spent here.

use std::hint::select_unpredictable;

use super::check::Check;
use super::registers::{Operand, Registers};

/// Values that count if their checks pass. Each list is one loop without a branch.
#[derive(Debug, Default)]
pub(super) struct Feeds {
    /// The constants are so small that no sum of them overflows an `i64`.
    pub(super) with_one_check: Vec<(Check, i32)>,
    pub(super) with_two_checks: Vec<([Check; 2], i32)>,
    pub(super) others: Vec<(Check, Operand)>,
}

impl Feeds {
    pub(super) fn is_empty(&self) -> bool {
        self.with_one_check.is_empty() && self.with_two_checks.is_empty() && self.others.is_empty()
    }

    /// Combines `start` with each value that counts, in any order. Combining with `neutral` must change nothing.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "each way to combine needs loops of its own")]
    pub(super) fn fold(
        &self,
        registers: &Registers<'_>,
        start: i128,
        neutral: i64,
        narrow: impl Fn(i64, i64) -> i64,
        wide: impl Fn(i128, i128) -> i128,
    ) -> i128 {
        let mut constants = neutral;
        for (check, value) in &self.with_one_check {
            constants =
                select_unpredictable(check.passes(registers.cells), narrow(constants, (*value).into()), constants);
        }
        for ([first, second], value) in &self.with_two_checks {
            let passes = first.passes(registers.cells) & second.passes(registers.cells);
            constants = select_unpredictable(passes, narrow(constants, (*value).into()), constants);
        }
        // The neutral number of 64 bits is not neutral in 128.
        let is_unfed = neutral != 0 && constants == neutral;
        let mut total = select_unpredictable(is_unfed, start, wide(start, constants.into()));
        for (check, value) in &self.others {
            total = select_unpredictable(check.passes(registers.cells), wide(total, registers.get(*value)), total);
        }
        total
    }
}
