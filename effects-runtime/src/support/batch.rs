//! The loops around a batch of queries.

/// Few enough targets to stay in the first-level cache while each effect passes over them.
const TARGETS_AT_A_TIME: usize = 64;

/// Fills `amounts` with a row for each target and a column for each effect.
///
/// `column` works out one effect for some targets, and gets the first cell to fill and the length
/// of a row. Choosing the effect once for many targets is what makes a batch fast.
#[inline]
pub fn batch<E: Copy, T>(
    effects: &[E],
    targets: &[T],
    amounts: &mut [i32],
    column: impl Fn(E, &[T], &mut [i32], usize),
) {
    let width = row_length(effects, targets, amounts);
    for (targets, rows) in targets.chunks(TARGETS_AT_A_TIME).zip(amounts.chunks_mut(TARGETS_AT_A_TIME * width)) {
        for (position, &effect) in effects.iter().enumerate() {
            column(effect, targets, &mut rows[position..], width);
        }
    }
}

/// [`batch`] on rayon's threads.
#[cfg(feature = "rayon")]
pub fn parallel_batch<E: Copy + Sync, T: Sync>(
    effects: &[E],
    targets: &[T],
    amounts: &mut [i32],
    column: impl Fn(E, &[T], &mut [i32], usize) + Sync,
) {
    use rayon::prelude::*;

    /// Enough work to be worth handing to another thread.
    const TARGETS_IN_A_JOB: usize = 16 * TARGETS_AT_A_TIME;
    let width = row_length(effects, targets, amounts);
    let jobs = targets.par_chunks(TARGETS_IN_A_JOB).zip(amounts.par_chunks_mut(TARGETS_IN_A_JOB * width));
    jobs.for_each(|(targets, rows)| batch(effects, targets, rows, &column));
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
