//! Facts in the form that generated tests read: an absent one has a value that needs no test of its own.

use crate::kind::Array;
use crate::{Fixed, Kind, Set};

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
            None => seldom(Self { known: false, words: K::Words::ZERO }),
        }
    }

    /// One of its words, which are 0 if it is absent.
    #[inline]
    pub fn word(&self, index: usize) -> i64 {
        self.words.as_ref()[index].cast_signed()
    }
}

/// What enters a plan as one integer.
pub trait Word: Copy {
    /// The integer: for a number with decimals, its millionths.
    fn word(self) -> i64;
}

macro_rules! words {
    ($($ty:ty: $convert:path),*) => {$(
        impl Word for $ty {
            #[inline]
            fn word(self) -> i64 {
                $convert(self)
            }
        }
    )*};
}

words!(bool: i64::from, i32: i64::from, u32: i64::from, Fixed: Fixed::millionths);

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
    pub fn new(number: Option<impl Word>) -> Self {
        match number {
            Some(number) => Self { known: true, value: number.word() },
            None => seldom(Self { known: false, value: 0 }),
        }
    }
}

/// Keeps a branch from becoming a select. LLVM then joins it with the game's own test for the fact, and tests once.
#[cold]
#[inline]
fn seldom<T>(value: T) -> T {
    value
}

/// A value's position. `None` is stored as the first number that no value has, so this costs nothing.
#[inline]
#[expect(clippy::cast_possible_truncation, clippy::cast_possible_wrap, reason = "a kind is small")]
pub fn position<K: Kind>(value: Option<K>) -> i32 {
    match value {
        Some(value) => value.index() as i32,
        None => K::ALL.len() as i32,
    }
}

/// The value that is one digit of a key, whose later digits can have `stride` values between them.
#[inline]
#[must_use]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the compiler has proved the key's range")]
pub fn digit<K: Kind>(key: i64, stride: u64) -> K {
    K::ALL[(key as u64 / stride % K::ALL.len() as u64) as usize]
}

/// The key whose digits are these positions, each with its stride.
#[inline]
#[must_use]
pub fn key<const N: usize>(digits: [(usize, usize); N]) -> usize {
    digits.into_iter().map(|(position, stride)| position * stride).sum()
}

/// A fact for every key.
#[inline]
pub fn by_key<T, const N: usize>(fact: impl Fn(i64) -> T) -> [T; N] {
    core::array::from_fn(|key| fact(i64::try_from(key).unwrap_or(0)))
}

/// The value at a position, unless that is the one after the last.
#[inline]
#[must_use]
pub fn one<K: Kind>(position: i64) -> Option<K> {
    super::value_at(usize::try_from(position).ok()?)
}

/// The value at a position that cannot be the one after the last.
#[inline]
#[must_use]
pub fn certain<K: Kind>(position: i64) -> K {
    one(position).unwrap_or(K::ALL[0])
}

/// One of some words. It cannot panic, so it costs nothing if it goes unused.
#[inline]
#[must_use]
pub fn word(words: &[i64], position: usize) -> i64 {
    words.get(position).copied().unwrap_or(0)
}

/// The set whose words start at a position.
#[inline]
#[must_use]
pub fn set_of<K: Kind>(words: &[i64], start: usize) -> Set<K> {
    let mut set = Set::<K>::new();
    set.words.as_mut().iter_mut().zip(start..).for_each(|(own, position)| *own = word(words, position).cast_unsigned());
    set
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
