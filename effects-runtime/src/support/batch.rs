//! The loops around a batch of queries.

use crate::{Amounts, Kind};

/// Few enough targets to stay in the first-level cache while each effect passes over them.
const TARGETS_AT_A_TIME: usize = 64;

/// The generated functions that a batch chooses between.
pub struct Batch<E: Kind, T> {
    /// An effect's number of rules.
    pub weight: fn(E) -> usize,
    /// Every effect of one target. It reads each fact once.
    pub all: fn(&T) -> Amounts<E>,
    /// One effect of some targets, into every so many cells. It chooses the effect's code once.
    pub column: fn(E, &[T], &mut [i32], usize),
}

impl<E: Kind, T> Batch<E, T> {
    /// Fills `amounts` with a row for each target and a column for each effect.
    #[track_caller]
    pub fn run(&self, effects: &[E], targets: &[T], amounts: &mut [i32]) {
        let width = row_length(effects, targets, amounts);
        let weight = |effects: &[E]| effects.iter().map(|&effect| (self.weight)(effect)).sum::<usize>();
        // Together, the effects cost about half of what they do one by one.
        if weight(effects) * 2 > weight(E::ALL) {
            for (target, row) in targets.iter().zip(amounts.chunks_mut(width)) {
                let all = (self.all)(target);
                row.iter_mut().zip(effects).for_each(|(cell, &effect)| *cell = all[effect]);
            }
            return;
        }
        for (targets, rows) in targets.chunks(TARGETS_AT_A_TIME).zip(amounts.chunks_mut(TARGETS_AT_A_TIME * width)) {
            for (position, &effect) in effects.iter().enumerate() {
                (self.column)(effect, targets, &mut rows[position..], width);
            }
        }
    }

    /// [`run`](Self::run) on rayon's threads.
    #[cfg(feature = "rayon")]
    #[track_caller]
    pub fn run_in_parallel(&self, effects: &[E], targets: &[T], amounts: &mut [i32])
    where
        T: Sync,
    {
        use rayon::prelude::*;

        /// Enough work to be worth handing to another thread.
        const TARGETS_IN_A_JOB: usize = 64 * TARGETS_AT_A_TIME;
        let width = row_length(effects, targets, amounts);
        let jobs = targets.par_chunks(TARGETS_IN_A_JOB).zip(amounts.par_chunks_mut(TARGETS_IN_A_JOB * width));
        jobs.for_each(|(targets, rows)| self.run(effects, targets, rows));
    }
}

/// Writes each target's amount to every `width`th cell.
#[inline]
pub fn fill_column<T>(targets: &[T], cells: &mut [i32], width: usize, amount: impl Fn(&T) -> i32) {
    for (row, target) in targets.iter().enumerate() {
        cells[row * width] = amount(target);
    }
}

/// At least 1, so that it can size chunks. With no effects there are no cells to cut anyway.
#[track_caller]
fn row_length<E, T>(effects: &[E], targets: &[T], amounts: &[i32]) -> usize {
    let needed = effects.len().checked_mul(targets.len());
    assert_eq!(Some(amounts.len()), needed, "a batch needs one amount for each effect of each target");
    effects.len().max(1)
}
