//! Bit sets of a kind's values.

use core::fmt::{self, Debug};
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::kind::{Array, Kind};

/// A set of one kind's values, such as the buildings of a city: one bit each, and `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<K: Kind> {
    pub(crate) words: K::Words,
}

impl<K: Kind> Set<K> {
    /// The empty set.
    #[must_use]
    pub const fn new() -> Self {
        Self { words: K::Words::ZERO }
    }

    /// Whether `value` is in the set.
    #[inline]
    #[must_use]
    pub fn contains(&self, value: K) -> bool {
        let (word, bit) = locate(value);
        self.words.as_ref()[word] & bit != 0
    }

    /// Adds `value`, and returns whether it was new.
    #[inline]
    pub fn insert(&mut self, value: K) -> bool {
        let was_new = !self.contains(value);
        let (word, bit) = locate(value);
        self.words.as_mut()[word] |= bit;
        was_new
    }

    /// Takes `value` out, and returns whether it was there.
    #[inline]
    pub fn remove(&mut self, value: K) -> bool {
        let was_there = self.contains(value);
        let (word, bit) = locate(value);
        self.words.as_mut()[word] &= !bit;
        was_there
    }

    /// The number of values.
    #[must_use]
    pub fn len(&self) -> usize {
        self.words.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no values.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.words == K::Words::ZERO
    }

    /// Whether every value of this set is also in `other`.
    #[inline]
    #[must_use]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// The values, in the order of the ruleset.
    #[must_use]
    pub fn iter(&self) -> SetIter<K> {
        SetIter { rest: *self }
    }

    #[inline]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        // `zip` is inlined so late that a game's facts would work out bits that no rule tests.
        for (index, mine) in self.words.as_mut().iter_mut().enumerate() {
            *mine = operation(*mine, other.words.as_ref()[index]);
        }
        self
    }
}

#[inline]
fn locate(value: impl Kind) -> (usize, u64) {
    (value.index() / 64, 1 << (value.index() % 64))
}

impl<K: Kind> Default for Set<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Kind> Debug for Set<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

/// The union.
impl<K: Kind> BitOr for Set<K> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<K: Kind> BitOrAssign for Set<K> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The intersection.
impl<K: Kind> BitAnd for Set<K> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

/// The difference.
impl<K: Kind> Sub for Set<K> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl<K: Kind> Extend<K> for Set<K> {
    #[inline]
    fn extend<I: IntoIterator<Item = K>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl<K: Kind> FromIterator<K> for Set<K> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = K>>(values: I) -> Self {
        let mut set = Self::new();
        set.extend(values);
        set
    }
}

impl<K: Kind, const N: usize> From<[K; N]> for Set<K> {
    #[inline]
    fn from(values: [K; N]) -> Self {
        values.iter().fold(Self::new(), |mut set, &value| {
            set.insert(value);
            set
        })
    }
}

impl<K: Kind> IntoIterator for Set<K> {
    type Item = K;
    type IntoIter = SetIter<K>;

    fn into_iter(self) -> SetIter<K> {
        self.iter()
    }
}

impl<K: Kind> IntoIterator for &Set<K> {
    type Item = K;
    type IntoIter = SetIter<K>;

    fn into_iter(self) -> SetIter<K> {
        self.iter()
    }
}

/// The values of a [`Set`], in the order of the ruleset.
#[derive(Clone, Debug)]
pub struct SetIter<K: Kind> {
    rest: Set<K>,
}

impl<K: Kind> Iterator for SetIter<K> {
    type Item = K;

    #[inline]
    fn next(&mut self) -> Option<K> {
        let mut words = self.rest.words.as_mut().iter_mut().enumerate();
        let (position, word) = words.find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        K::ALL.get(position * 64 + bit).copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rest.len(), Some(self.rest.len()))
    }
}

impl<K: Kind> ExactSizeIterator for SetIter<K> {}

impl<K: Kind> FusedIterator for SetIter<K> {}
