//! How loaded rules read a game.
//!
//! A fact is given as a few integers, its **words**. A value of a kind is its position, and the one after the last
//! stands for an absent fact. Any other fact starts with a word that is 1 if it is there. Then come a number or a
//! flag, or a set's values at 64 to a word. Those are 0 if the fact is absent.

use crate::kind::Array;
use crate::{Kind, Set};

/// The actors of a query. Actor 0 is the one that is asked about.
pub trait Reader {
    /// Writes the words of each request. One call for many saves time.
    fn read(&self, requests: &[Request], words: &mut [i64]);

    /// Calls `visit` with the modifier's position, the stacks and the words of the arguments of each instance.
    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64]));

    /// The same instances, if they can be read in place.
    #[cfg(feature = "alloc")]
    fn store(&self, _actor: usize) -> Option<&crate::modifiers::hidden::Store> {
        None
    }

    /// Calls `visit` with what else an explanation says of each of those, in the same order.
    #[cfg(feature = "alloc")]
    fn each_standing(&self, _actor: usize, _visit: &mut dyn FnMut(crate::modifiers::hidden::Standing)) {}
}

/// One fact to read.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// Whose it is.
    pub actor: usize,
    /// Its position among the facts.
    pub fact: usize,
    /// The position of the value that it is asked about, or 0.
    pub key: usize,
    /// Where its first word goes.
    pub to: usize,
}

impl Request {
    /// Calls `read` with each request, and the words from its first on.
    #[inline]
    pub fn each(requests: &[Self], words: &mut [i64], mut read: impl FnMut(&Self, &mut [i64])) {
        for request in requests {
            if let Some(words) = words.get_mut(request.to..) {
                read(request, words);
            }
        }
    }
}

/// One actor without modifiers. The function takes a fact and a key, writes the words, and says if the fact is there.
pub struct Lone<F>(pub F);

impl<F: Fn(usize, usize, &mut [i64]) -> bool> Reader for Lone<F> {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        Request::each(requests, words, |request, words| _ = self.0(request.fact, request.key, words));
    }

    fn each_instance(&self, _: usize, _: &mut dyn FnMut(usize, i64, &[i64])) {}
}

/// Writes a one-valued fact. Like the others, it says whether the fact is there, and needs no room to do that.
#[inline]
pub fn write_one<K: Kind>(value: Option<K>, words: &mut [i64]) -> bool {
    if let [position, ..] = words {
        *position = i64::try_from(value.map_or(K::ALL.len(), K::index)).unwrap_or(i64::MAX);
    }
    value.is_some()
}

/// Writes a set.
#[inline]
pub fn write_set<K: Kind>(set: Option<Set<K>>, words: &mut [i64]) -> bool {
    let members = set.map_or(K::Words::ZERO, |set| set.words);
    if let Some([is_there, rest @ ..]) = words.get_mut(..=K::ALL.len().div_ceil(64)) {
        *is_there = set.is_some().into();
        rest.iter_mut().zip(members.as_ref()).for_each(|(word, members)| *word = members.cast_signed());
    }
    set.is_some()
}

/// Writes a number or a flag.
#[inline]
pub fn write_number<N: Copy + Into<i64>>(number: Option<N>, words: &mut [i64]) -> bool {
    if let [is_there, value, ..] = words {
        (*is_there, *value) = (number.is_some().into(), number.map_or(0, N::into));
    }
    number.is_some()
}

/// The value at a position.
#[inline]
#[must_use]
pub fn value_at<K: Kind>(position: usize) -> Option<K> {
    K::ALL.get(position).copied()
}

/// Writes the words of a fact of a `.rules` file.
#[inline]
pub fn write_words<const N: usize>(fact: [i64; N], words: &mut [i64]) {
    if let Some(words) = words.first_chunk_mut() {
        *words = fact;
    }
}
