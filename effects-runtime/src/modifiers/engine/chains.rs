//! Links the instances of each modifier, so that a line looks at no others.
//!
//! A link is the place of a record's word [`LINK`], which holds the link to the next older record of its chain.
//! No link is 0, so that ends a chain.

use core::hint::select_unpredictable;

use super::record::{self, LINK, STACKS};
use super::store::Store;

/// Modifiers whose positions differ by a multiple of this share a chain.
const CHAINS: usize = 32;

/// The words from a link on, for an instance that is not there: no next link, one stack, and arguments of 0.
static ABSENT: [i64; 16] = [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// The link to the newest record of each chain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chains([u32; CHAINS]);

/// What a turn of a loop over one modifier's instances reads.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// If not, the turn must change nothing.
    pub is_there: bool,
    from_link: &'a [i64],
}

impl Turn<'_> {
    /// Word 0 is the stacks, and those of the arguments follow.
    #[inline]
    #[must_use]
    pub fn word(&self, position: usize) -> i64 {
        self.from_link.get(STACKS - LINK + position).copied().unwrap_or(0)
    }
}

impl Chains {
    pub(super) const EMPTY: Self = Self([0; CHAINS]);

    /// Whether a link can name the record that starts there.
    #[inline]
    pub(super) fn can_reach(start: usize) -> bool {
        u32::try_from(start + LINK).is_ok()
    }

    /// Makes the record at `start`, which is within reach, the newest of its chain.
    #[inline]
    pub(super) fn link(&mut self, record: &mut [i64], start: usize) {
        let newest = &mut self.0[record::modifier(record[0]) % CHAINS];
        record::set_link(record, *newest);
        *newest = u32::try_from(start + LINK).unwrap_or(0);
    }

    /// Drops every record from `cut` on, once it has been called with each of them, oldest first.
    #[inline]
    pub(super) fn unlink(&mut self, record: &[i64], cut: usize) {
        let (older, newest) = (record::link(record[LINK]), &mut self.0[record::modifier(record[0]) % CHAINS]);
        *newest = select_unpredictable(older as usize <= cut, older, *newest);
    }
}

impl Store {
    /// A turn for each instance of a modifier, newest first, and perhaps some for none. `count` is how many modifiers
    /// the rules have.
    ///
    /// Whether an actor has a modifier is hard to predict, and it seldom has two. So there is always a first turn, which
    /// takes no branch, and the loads of several loops overlap.
    #[inline]
    pub fn turns(&self, modifier: usize, count: usize) -> impl Iterator<Item = Turn<'_>> {
        let (words, mut next) = (&self.words[..], Some(self.chains.0[modifier % CHAINS]));
        core::iter::from_fn(move || {
            let link = next? as usize;
            let from_link = select_unpredictable(link != 0, &words[link..], &ABSENT[..]);
            next = Some(record::link(from_link[0])).filter(|&older| older != 0);
            if count <= CHAINS {
                return Some(Turn { is_there: link != 0, from_link });
            }
            let first = words.get(link.saturating_sub(LINK));
            let is_there = (link != 0) & first.is_some_and(|&first| record::modifier(first) == modifier);
            Some(Turn { is_there, from_link: select_unpredictable(is_there, from_link, &ABSENT[..]) })
        })
    }

    /// False only if there is no instance of a modifier.
    #[inline]
    #[must_use]
    pub fn may_have(&self, modifier: usize) -> bool {
        self.chains.0[modifier % CHAINS] != 0
    }

    /// Where the records of a modifier's chain start, newest first. Some may be of other modifiers.
    #[inline]
    pub(super) fn chain(&self, modifier: usize) -> impl Iterator<Item = usize> {
        let start = |link: u32| (link as usize).checked_sub(LINK);
        let older = move |&newer: &usize| start(record::link(self.words[newer + LINK]));
        core::iter::successors(start(self.chains.0[modifier % CHAINS]), older)
    }
}
