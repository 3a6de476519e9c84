//! Words that lie within their owner while they are few, so that reaching them takes one wait for memory and not two.
//!
//! Crates such as `smallvec` hide the room that is not in use, so nothing could be fetched before the length has come.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// Enough for about a dozen instances.
const ROOM: usize = 40;

#[derive(Debug)]
#[repr(C)]
pub(super) struct List {
    /// All the words, if there are more than fit in `room`. Else it is empty.
    spilled: Vec<i64>,
    length: usize,
    room: [i64; ROOM],
}

impl List {
    pub(super) const EMPTY: Self = Self { spilled: Vec::new(), length: 0, room: [0; ROOM] };

    /// What lies within the owner, whether or not it is in use.
    #[inline]
    pub(super) fn room(&self) -> &[i64; ROOM] {
        &self.room
    }

    #[inline]
    pub(super) fn push(&mut self, word: i64) {
        match self.room.get_mut(self.length) {
            Some(place) => *place = word,
            None => self.spill(word),
        }
        self.length += 1;
    }

    fn spill(&mut self, word: i64) {
        if self.length == ROOM {
            self.spilled.extend_from_slice(&self.room);
        }
        self.spilled.push(word);
    }

    /// There must be at least so many.
    #[inline]
    pub(super) fn truncate(&mut self, length: usize) {
        if self.length > ROOM {
            self.spilled.truncate(length);
            if let Some(room) = self.room.get_mut(..length) {
                room.copy_from_slice(&self.spilled);
                self.spilled.clear();
            }
        }
        self.length = length;
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.spilled.clone_from(&other.spilled);
        (self.length, self.room) = (other.length, other.room);
    }
}

impl Deref for List {
    type Target = [i64];

    #[inline]
    fn deref(&self) -> &[i64] {
        self.room.get(..self.length).unwrap_or(&self.spilled)
    }
}

impl DerefMut for List {
    #[inline]
    fn deref_mut(&mut self) -> &mut [i64] {
        self.room.get_mut(..self.length).unwrap_or(&mut self.spilled)
    }
}
