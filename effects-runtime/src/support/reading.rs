//! Facts in the form that generated tests read: an absent one fails every test without a branch.

use crate::kind::Array;
use crate::{Kind, Set};

/// A set fact.
#[derive(Clone, Copy)]
pub struct Bits<K: Kind> {
    /// Whether the fact is there.
    pub known: bool,
    words: K::Words,
}

impl<K: Kind> Bits<K> {
    /// Reads a set.
    #[inline]
    pub fn new(set: Option<Set<K>>) -> Self {
        match set {
            Some(set) => Self { known: true, words: set.words },
            None => Self { known: false, words: K::Words::ZERO },
        }
    }

    /// Whether any bit of `mask` is set.
    #[inline]
    pub fn any(&self, word: usize, mask: u64) -> bool {
        self.words.as_ref()[word] & mask != 0
    }

    /// Whether, of the bits of `mask`, just those of `wanted` are set.
    #[inline]
    pub fn just(&self, word: usize, mask: u64, wanted: u64) -> bool {
        self.words.as_ref()[word] & mask == wanted
    }
}

/// A number, count or flag.
#[derive(Clone, Copy)]
pub struct Number {
    /// Whether the fact is there.
    pub known: bool,
    /// The number, or 0 if it is absent.
    pub value: i64,
}

impl Number {
    /// Reads a number.
    #[inline]
    pub fn new(number: Option<impl Into<i64>>) -> Self {
        match number {
            Some(number) => Self { known: true, value: number.into() },
            None => Self { known: false, value: 0 },
        }
    }

    /// Whether the number is there and reaches `least`.
    #[inline]
    #[must_use]
    pub fn at_least(self, least: i64) -> bool {
        (self.known | (least > 0)) & (self.value >= least)
    }
}

/// Whether a one-valued fact is `wanted`.
#[inline]
pub fn is<K: Kind>(value: Option<K>, wanted: K) -> bool {
    position(value) == wanted.index()
}

/// Whether a one-valued fact is in `mask`, whose bit after the last value stands for "absent".
#[inline]
pub fn among<K: Kind, const N: usize>(value: Option<K>, mask: &[u64; N]) -> bool {
    let position = position(value);
    mask[position / 64] >> (position % 64) & 1 != 0
}

/// `None` is stored as the first number that no value has, so this costs nothing.
#[inline]
fn position<K: Kind>(value: Option<K>) -> usize {
    match value {
        Some(value) => value.index(),
        None => K::ALL.len(),
    }
}

/// The cell for a one-valued fact. The one after the last value stands for "absent".
#[inline]
pub fn look_up<K: Kind, T: Copy, const N: usize>(value: Option<K>, table: &[T; N]) -> T {
    table[position(value)]
}

/// One word of a set, in which the bit after the last value says that the set is there.
#[inline]
pub fn members<K: Kind>(set: Option<Set<K>>, word: usize) -> u64 {
    let is_there = u64::from(word == K::ALL.len() / 64) << (K::ALL.len() % 64);
    set.map_or(0, |set| set.words.as_ref().get(word).unwrap_or(&0) | is_there)
}

/// Answers as the bits of a word, from the lowest up.
#[inline]
#[must_use]
pub fn pack<const N: usize>(answers: [bool; N]) -> u64 {
    answers.into_iter().enumerate().fold(0, |word, (bit, answer)| word | u64::from(answer) << bit)
}

/// Sets one count of a `Target`. Whoever knows one count knows that the others are 0.
pub fn set_count(counts: &mut [Option<u32>], key: usize, count: u32) {
    for other in counts.iter_mut() {
        other.get_or_insert(0);
    }
    counts[key] = Some(count);
}

/// Those of `facts` that are not there. `keys` gives a fact's number of values, if it has a number for each.
pub fn missing<F: Kind>(facts: Set<F>, is_there: &dyn Fn(usize, usize) -> bool, keys: impl Fn(F) -> usize) -> Set<F> {
    facts.iter().filter(|&fact| (0..keys(fact)).all(|key| !is_there(fact.index(), key))).collect()
}
