//! Words as sets of bits.

use effects_runtime::support::members;

/// Some of a sieve's rules, one bit for each.
pub(super) type RuleBits = u64;

pub(super) fn all_of(count: usize) -> u64 {
    (1 << count) - 1
}

/// Those of a word's bits that are set, from the lowest up.
pub(super) fn positions(word: u64) -> impl Iterator<Item = usize> {
    members([word.cast_signed()]).map(|position| position.unsigned_abs() as usize)
}

/// A word's bits under `mask`, moved down next to each other.
pub(super) fn gathered(word: u64, mask: u64) -> u64 {
    positions(mask).enumerate().fold(0, |packed, (place, bit)| packed | (word >> bit & 1) << place)
}
