//! Takes instances off an actor. The game's code has all run before anything moves, so a panic in it breaks nothing.

use alloc::vec::Vec;

use super::instance::StoredInstance;
use super::record::{MARKED, Record, Timed};
use super::shape::Rulebook;
use super::store::{Index, Store};

impl Store {
    /// Removes the instances for which `is_unwanted` holds, and says how many those were.
    #[inline]
    pub fn remove_if(&mut self, mut is_unwanted: impl FnMut(StoredInstance<'_>) -> bool) -> usize {
        let before = self.records.len();
        for position in 0..self.count() {
            let is_unwanted = is_unwanted(self.at(position));
            self.records[position as usize].set_mark(is_unwanted);
        }
        self.remove_marked();
        before - self.records.len()
    }

    /// Removes the instances whose modifier has a tag, and says how many those were.
    pub fn remove_tagged(&mut self, rules: &(impl Rulebook + ?Sized), tag: usize) -> usize {
        let shapes = &rules.shapes().list;
        self.remove_if(|instance| shapes[instance.modifier()].tags.contains(&tag))
    }

    /// Removes the instance with this handle, and says whether it was there. No older one moves.
    #[inline]
    pub(crate) fn remove(&mut self, handle: u64) -> bool {
        let Some(first) = self.get(handle).map(|instance| instance.position) else { return false };
        self.remove_where(first, |record| record.handle == handle);
        true
    }

    /// Says whether there were any.
    pub(super) fn remove_marked(&mut self) -> bool {
        let first = (0..).zip(&self.records).find(|(_, record)| record.is_marked());
        first.map(|(first, _)| first).inspect(|&first| self.remove_where(first, Record::is_marked)).is_some()
    }

    /// Removes the unwanted among the instances from the position `first` on.
    #[inline]
    pub(super) fn remove_where(&mut self, first: u32, is_unwanted: impl Fn(&Record) -> bool) {
        let cut = self.records[first as usize].start;
        let (mut end, mut kept, mut are_timed) = (cut, first, false);
        for record in &mut self.records[first as usize..] {
            self.words.unlink(record.start, cut);
            are_timed |= record.is_timed;
            if is_unwanted(record) {
                record.moves_to = MARKED;
            } else {
                (record.start, end) = (end, self.words.relink(record.start, end));
                (record.moves_to, kept) = (kept, kept + 1);
            }
        }
        self.words.truncate(end);
        if are_timed {
            follow(&mut self.timers, &self.records, first);
            follow(&mut self.pulsers, &self.records, first);
        }
        close_gaps(&mut self.records, first as usize, |record| (record, !record.is_marked()));
        self.index = Index::Scans(0);
    }
}

/// Drops what is owned by the marked records from `first` on, and follows the others as they move.
fn follow<T: Timed>(list: &mut Vec<T>, records: &[Record], first: u32) {
    let start = list.partition_point(|timed| timed.owner() < first);
    close_gaps(list, start, |timed| {
        let owner = &records[timed.owner() as usize];
        (timed.with_owner(owner.moves_to), !owner.is_marked())
    });
}

/// `Vec::retain_mut` from `start` on, without a branch. `revise` gives an item as it becomes, and whether it is kept.
#[inline]
fn close_gaps<T: Copy>(list: &mut Vec<T>, start: usize, revise: impl Fn(T) -> (T, bool)) {
    let mut kept = start;
    for position in start..list.len() {
        let (item, is_kept) = revise(list[position]);
        list[kept] = item;
        kept += usize::from(is_kept);
    }
    list.truncate(kept);
}
