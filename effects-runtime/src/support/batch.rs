//! The loops around a batch of queries.

use crate::{Amounts, Kind};

/// How many targets a batch takes at a time.
pub const LANES: usize = 64;
/// As many amounts as one instruction can store.
const EFFECTS_AT_A_TIME: usize = 4;

/// The generated code that a batch chooses between. `I` gives the targets.
pub struct Batch<E: Kind, I: Iterator> {
    /// An effect's number of rules.
    pub weight: fn(E) -> usize,
    /// Every effect of one target. It reads each fact once.
    pub all: fn(&I::Item) -> Amounts<E>,
    /// One effect of at most [`LANES`] targets. It chooses the effect's code once.
    pub fill: fn(E, I, &mut [i32; LANES]),
}

impl<E: Kind, I: Iterator + Clone> Batch<E, I> {
    /// Fills `amounts` with a row for each item and a column for each effect. `targets` gives one for each item.
    #[track_caller]
    pub fn run<'a, T>(&self, effects: &[E], items: &'a [T], targets: impl Fn(&'a [T]) -> I, amounts: &mut [i32]) {
        let width = row_length(effects, items, amounts);
        let weight = |&effect: &E| (self.weight)(effect);
        // Together, the effects cost about half of what they do one by one.
        if effects.iter().map(weight).sum::<usize>() * 2 > E::ALL.iter().map(weight).sum() {
            for (target, row) in targets(items).zip(amounts.chunks_mut(width)) {
                let all = (self.all)(&target);
                row.iter_mut().zip(effects).for_each(|(cell, &effect)| *cell = all[effect]);
            }
            return;
        }
        let mut sums = [[0; LANES]; EFFECTS_AT_A_TIME];
        // So few targets stay in the first-level cache while each effect passes over them.
        for (items, rows) in items.chunks(LANES).zip(amounts.chunks_mut(LANES * width)) {
            let targets = targets(items);
            // One pass in order brings the rows into the cache far sooner than the scattered stores would.
            rows.fill(0);
            for (effects, start) in effects.chunks(EFFECTS_AT_A_TIME).zip((0..).step_by(EFFECTS_AT_A_TIME)) {
                for (effect, sums) in effects.iter().zip(&mut sums) {
                    (self.fill)(*effect, targets.clone(), sums);
                }
                match effects.len() {
                    1 => store::<1>(&sums, rows, start, width),
                    2 => store::<2>(&sums, rows, start, width),
                    3 => store::<3>(&sums, rows, start, width),
                    _ => store::<4>(&sums, rows, start, width),
                }
            }
        }
    }
}

/// Cuts a batch into jobs for rayon's threads.
#[cfg(feature = "rayon")]
#[track_caller]
pub fn in_parallel<E, T: Sync>(
    effects: &[E],
    targets: &[T],
    amounts: &mut [i32],
    run: impl Fn(&[T], &mut [i32]) + Sync,
) {
    use rayon::prelude::*;

    /// Enough work to be worth handing to another thread.
    const TARGETS_IN_A_JOB: usize = 64 * LANES;
    let width = row_length(effects, targets, amounts);
    let jobs = targets.par_chunks(TARGETS_IN_A_JOB).zip(amounts.par_chunks_mut(TARGETS_IN_A_JOB * width));
    jobs.for_each(|(targets, rows)| run(targets, rows));
}

/// Works out one effect for each target. The optimiser moves what the targets share out of this loop.
#[inline]
pub fn fill_amounts<I: Iterator>(targets: I, amounts: &mut [i32; LANES], amount: impl Fn(&I::Item) -> i32) {
    amounts.iter_mut().zip(targets).for_each(|(cell, target)| *cell = amount(&target));
}

/// Copies `N` effects' amounts into each row, from the cell `start` on.
#[inline]
fn store<const N: usize>(sums: &[[i32; LANES]; EFFECTS_AT_A_TIME], rows: &mut [i32], start: usize, width: usize) {
    for (lane, row) in (0..LANES).zip(rows.chunks_exact_mut(width)) {
        row[start..start + N].copy_from_slice(&core::array::from_fn::<_, N, _>(|effect| sums[effect][lane]));
    }
}

/// At least 1, so that it can size chunks. With no effects there are no cells to cut anyway.
#[track_caller]
pub(super) fn row_length<E, T>(effects: &[E], targets: &[T], amounts: &[i32]) -> usize {
    let needed = effects.len().checked_mul(targets.len());
    assert_eq!(Some(amounts.len()), needed, "a batch needs one amount for each effect of each target");
    effects.len().max(1)
}
