//! All that a question reads of an actor's instances.
//!
//! An instance is one word with its modifier, its link and its length, and then its stacks and its arguments.
//! A chain has the instances of a modifier, so that a line looks at no others. A link is one more than where the next
//! older instance starts, so 0 ends a chain.

use core::hint::{black_box, select_unpredictable};

use super::list::List;

/// Modifiers whose positions differ by a multiple of this share a chain.
const CHAINS: usize = 32;
/// For the lines of more modifiers, one pass over all the instances is quicker than a loop for each.
pub const MOST_CHAINS_FOLLOWED: usize = 8;
const CACHE_LINE: usize = 64;

/// An instance that is not there: it has no link, one stack, and arguments of 0.
static ABSENT: [i64; 16] = [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// The modifier, the stacks and the arguments of each instance on an actor.
#[derive(Debug)]
#[repr(C)]
pub struct Words {
    /// The link to the newest instance of each chain.
    newest: [u32; CHAINS],
    list: List,
}

/// What a turn of a loop over instances reads.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// If not, the turn must change nothing.
    pub is_there: bool,
    from_start: &'a [i64],
}

impl<'a> Turn<'a> {
    /// Its modifier's position.
    #[inline]
    #[must_use]
    pub fn modifier(&self) -> usize {
        self.first().modifier.into()
    }

    /// Word 0 is the stacks, and those of the arguments follow.
    #[inline]
    #[must_use]
    pub fn word(&self, position: usize) -> i64 {
        self.from_start.get(1 + position).copied().unwrap_or(0)
    }

    /// The stacks, and then the arguments.
    #[inline]
    #[must_use]
    pub fn words(&self) -> &'a [i64] {
        self.from_start.get(1..=self.first().count.into()).unwrap_or_default()
    }

    #[inline]
    fn first(&self) -> First {
        First::of(self.from_start.first().copied().unwrap_or(0))
    }
}

/// The first word of an instance.
#[derive(Clone, Copy)]
struct First {
    older: u32,
    count: u16,
    modifier: u16,
}

impl First {
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "that takes the part")]
    fn of(word: i64) -> Self {
        let word = word.cast_unsigned();
        Self { older: word as u32, count: (word >> 32) as u16, modifier: (word >> 48) as u16 }
    }

    #[inline]
    fn word(self) -> i64 {
        i64::from(self.older) | i64::from(self.count) << 32 | i64::from(self.modifier) << 48
    }
}

impl Words {
    pub(super) const EMPTY: Self = Self { newest: [0; CHAINS], list: List::EMPTY };

    /// A turn for each instance, oldest first.
    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Turn<'_>> {
        let mut rest = &self.list[..];
        core::iter::from_fn(move || {
            let turn = Turn { is_there: true, from_start: rest };
            rest = rest.get(1 + usize::from(turn.first().count)..)?;
            Some(turn)
        })
    }

    /// A turn for each instance of a modifier, newest first, and perhaps some for none. `count` is how many modifiers
    /// the rules have.
    ///
    /// Whether an actor has a modifier is hard to predict, and it seldom has two. So there is always a first turn, which
    /// takes no branch, and the loads of several loops overlap.
    #[inline]
    pub fn turns(&self, modifier: usize, count: usize) -> impl Iterator<Item = Turn<'_>> {
        let (words, mut next) = (&self.list[..], Some(self.newest[modifier % CHAINS]));
        core::iter::from_fn(move || {
            let link = next? as usize;
            let from_start = select_unpredictable(link != 0, &words[link.saturating_sub(1)..], &ABSENT[..]);
            let first = First::of(from_start[0]);
            next = Some(first.older).filter(|&older| older != 0);
            if count <= CHAINS {
                return Some(Turn { is_there: link != 0, from_start });
            }
            let is_there = (link != 0) & (usize::from(first.modifier) == modifier);
            Some(Turn { is_there, from_start: select_unpredictable(is_there, from_start, &ABSENT[..]) })
        })
    }

    /// False only if there is no instance of a modifier.
    #[inline]
    #[must_use]
    pub fn may_have(&self, modifier: usize) -> bool {
        self.newest[modifier % CHAINS] != 0
    }

    /// Where the instances of a modifier's chain start, newest first. Some may be of other modifiers.
    #[inline]
    pub(super) fn chain(&self, modifier: u16) -> impl Iterator<Item = u32> {
        let newest = self.newest[usize::from(modifier) % CHAINS].checked_sub(1);
        core::iter::successors(newest, |&start| self.at(start).first().older.checked_sub(1))
    }

    /// Asks for all its cache lines at once. Chains would ask for one after another.
    #[inline]
    pub fn fetch(&self) {
        if !self.list.is_empty() {
            let links = self.newest.iter().step_by(CACHE_LINE / size_of::<u32>()).map(|&link| i64::from(link));
            let words = self.list.room().iter().step_by(CACHE_LINE / size_of::<i64>()).copied();
            black_box(links.chain(words).fold(0, |all, word| all | word));
        }
    }

    #[inline]
    pub(super) fn at(&self, start: u32) -> Turn<'_> {
        Turn { is_there: true, from_start: self.list.get(start as usize..).unwrap_or_default() }
    }

    /// The stacks and the arguments of the instance that starts there.
    #[inline]
    pub(super) fn at_mut(&mut self, start: u32) -> &mut [i64] {
        let count = self.at(start).first().count;
        &mut self.list[start as usize + 1..][..count.into()]
    }

    /// Adds an instance, and says where it starts, unless no link could reach that.
    #[inline]
    pub(super) fn push(&mut self, modifier: u16, words: &[i64]) -> Option<u32> {
        let (link, count) = (u32::try_from(self.list.len() + 1).ok()?, words.len().try_into().ok()?);
        let older = core::mem::replace(&mut self.newest[usize::from(modifier) % CHAINS], link);
        self.list.push(First { older, count, modifier }.word());
        for &word in words {
            self.list.push(word);
        }
        Some(link - 1)
    }

    /// Takes every instance from `cut` on off the chains, once it has been called for each of them, oldest first.
    #[inline]
    pub(super) fn unlink(&mut self, start: u32, cut: u32) {
        let First { older, modifier, .. } = self.at(start).first();
        let newest = &mut self.newest[usize::from(modifier) % CHAINS];
        *newest = select_unpredictable(older <= cut, older, *newest);
    }

    /// Moves an instance towards the start, makes it the newest of its chain, and says where it then ends.
    #[inline]
    pub(super) fn relink(&mut self, from: u32, to: u32) -> u32 {
        let (first, words) = (self.at(from).first(), &mut self.list[..]);
        let older = core::mem::replace(&mut self.newest[usize::from(first.modifier) % CHAINS], to + 1);
        words[to as usize] = First { older, ..first }.word();
        for offset in 1..=usize::from(first.count) {
            words[to as usize + offset] = words[from as usize + offset];
        }
        to + 1 + u32::from(first.count)
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.newest = other.newest;
        self.list.copy_from(&other.list);
    }

    #[inline]
    pub(super) fn truncate(&mut self, end: u32) {
        self.list.truncate(end as usize);
    }
}
