//! An actor's instances, one after another in one allocation, oldest first.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::agenda::Agenda;
use super::chains::Chains;
use super::record::{self, Countdown, Head, InstanceWords, Untold};
use super::shape::{MAX_INSTANCES, Rulebook};

/// The instances on one actor.
///
/// The order of the fields keeps what a frame reads in few cache lines, and so for what a question reads.
#[derive(Debug)]
#[repr(C)]
pub struct Store {
    /// The edition of the shapes whose timers its instances have, or 0 if that is not known.
    pub(super) fitted_to: u64,
    pub(super) untold: Untold,
    /// For the clock of `untold`.
    pub(super) agenda: Agenda,
    pub(super) words: Vec<i64>,
    pub(super) chains: Chains,
    /// The length of the newest record, or 0.
    last_length: usize,
    pub(super) count: usize,
    /// How many instances it has ever made, which is the next one's handle.
    pub(super) made: u64,
    pub(super) index: Index,
}

/// Finds what an application meets again, among many instances. It holds nothing that the words do not.
#[derive(Debug)]
pub(super) enum Index {
    /// There is none. So many long scans have been made since the records last moved.
    Scans(usize),
    /// Where a record starts, by its modifier and by its source, or by 0 if it is not per source.
    Starts(BTreeMap<(usize, u64), usize>),
}

impl Store {
    /// No instances.
    #[must_use]
    pub const fn new() -> Self {
        Self::after(0)
    }

    /// No instances, after so many were made.
    pub(crate) const fn after(made: u64) -> Self {
        let untold = Untold { clock: 0, billionths: 0 };
        Self {
            words: Vec::new(),
            chains: Chains::EMPTY,
            last_length: 0,
            count: 0,
            made,
            fitted_to: 0,
            untold,
            agenda: Agenda::UNKNOWN,
            index: Index::Scans(0),
        }
    }

    /// Each instance, oldest first.
    #[inline]
    pub fn instances(&self) -> impl Iterator<Item = InstanceWords<'_>> + Clone {
        let (mut rest, untold) = (&self.words[..], self.untold);
        core::iter::from_fn(move || {
            let record;
            (record, rest) = rest.split_at_checked(record::length(*rest.first()?))?;
            Some(InstanceWords { record, untold })
        })
    }

    /// Removes the instances for which `is_unwanted` holds, and says how many those were.
    #[inline]
    pub fn remove_if(&mut self, mut is_unwanted: impl FnMut(InstanceWords<'_>) -> bool) -> usize {
        // The game's code has all run before anything moves, so a panic in it leaves whole records.
        let (untold, mut removed) = (self.untold, 0);
        for record in self.records_mut() {
            let is_unwanted = is_unwanted(InstanceWords { record, untold });
            record::set_mark(record, is_unwanted);
            removed += usize::from(is_unwanted);
        }
        if removed > 0 {
            self.remove_marked();
        }
        removed
    }

    /// Removes the instance with this handle, and says whether it was there. It looks at no older one.
    #[inline]
    pub(crate) fn remove(&mut self, handle: u64) -> bool {
        let (mut start, mut length) = (self.words.len(), self.last_length);
        while length > 0 {
            start -= length;
            let instance = self.at(start);
            if instance.handle() == handle {
                self.remove_where(start, |instance| instance.handle() == handle);
                return true;
            }
            length = if instance.handle() < handle { 0 } else { record::length_before(instance.record) };
        }
        false
    }

    /// Removes the instances whose modifier has a tag, and says how many those were.
    pub fn remove_tagged(&mut self, rules: &(impl Rulebook + ?Sized), tag: usize) -> usize {
        let shapes = &rules.shapes().list;
        self.remove_if(|instance| shapes[instance.modifier()].tags.contains(&tag))
    }

    pub(crate) fn len(&self) -> usize {
        self.count
    }

    #[cfg(feature = "serde")]
    pub(crate) fn made(&self) -> u64 {
        self.made
    }

    pub(crate) fn map_sources(&mut self, mut new: impl FnMut(u64) -> u64) {
        self.index = Index::Scans(0);
        for record in self.records_mut() {
            record[record::SOURCE] = new(record[record::SOURCE].cast_unsigned()).cast_signed();
        }
    }

    /// Adds an instance, unless there is no room. `words` are the stacks and the arguments.
    #[inline]
    pub(crate) fn push(
        &mut self,
        head: Head,
        words: &[i64],
        timers: impl ExactSizeIterator<Item = Countdown>,
    ) -> Option<usize> {
        let start = self.words.len();
        if self.count >= MAX_INSTANCES || !Chains::can_reach(start) {
            return None;
        }
        let (head, mut due) = (head.words(words.len(), timers.len()), u64::MAX);
        self.words.reserve(record::length(head[0]));
        self.words.extend_from_slice(&head);
        self.words.extend(words.iter().copied());
        for timer in timers {
            self.words.extend_from_slice(&timer.words(self.untold));
            if timer.clock == self.untold.clock {
                due = due.min(self.untold.billionths + timer.left);
            }
        }
        self.agenda.list(start, due);
        self.make_newest(start, record::length(head[0]));
        self.count += 1;
        Some(start)
    }

    #[inline]
    fn make_newest(&mut self, start: usize, length: usize) {
        let record = &mut self.words[start..][..length];
        record::set_length_before(record, core::mem::replace(&mut self.last_length, length));
        self.chains.link(record, start);
    }

    /// Ends the quiet no later than this timer runs out.
    #[inline]
    pub(super) fn listen_for(&mut self, timer: Countdown) {
        if timer.clock == self.untold.clock {
            self.agenda.note(self.untold.billionths + timer.left);
        }
    }

    #[inline]
    pub(super) fn at(&self, start: usize) -> InstanceWords<'_> {
        InstanceWords { record: &self.words[start..][..record::length(self.words[start])], untold: self.untold }
    }

    /// Each instance, with where it starts.
    #[inline]
    pub(super) fn placed(&self) -> impl Iterator<Item = (usize, InstanceWords<'_>)> {
        self.instances()
            .scan(0, |end, instance| Some((core::mem::replace(end, *end + instance.record.len()), instance)))
    }

    #[inline]
    pub(super) fn records_mut(&mut self) -> impl Iterator<Item = &mut [i64]> {
        let mut rest = &mut self.words[..];
        core::iter::from_fn(move || {
            let (length, record) = (record::length(*rest.first()?), core::mem::take(&mut rest));
            let (record, after) = record.split_at_mut_checked(length)?;
            rest = after;
            Some(record)
        })
    }

    pub(super) fn remove_marked(&mut self) {
        let first = self.placed().find(|(_, instance)| instance.is_marked()).map(|(start, _)| start);
        if let Some(first) = first {
            self.remove_where(first, |instance| instance.is_marked());
        }
    }

    /// Removes the unwanted among the records from the one at `first` on.
    pub(super) fn remove_where(&mut self, first: usize, is_unwanted: impl Fn(InstanceWords<'_>) -> bool) {
        self.last_length = record::length_before(&self.words[first..]);
        let (mut start, mut kept) = (first, first);
        while start < self.words.len() {
            let instance = self.at(start);
            let (length, is_unwanted) = (instance.record.len(), is_unwanted(instance));
            self.chains.unlink(&self.words[start..], first);
            if is_unwanted {
                self.count -= 1;
                self.agenda.close_gap(kept, length);
            } else {
                self.words.copy_within(start..start + length, kept);
                self.make_newest(kept, length);
                kept += length;
            }
            start += length;
        }
        self.words.truncate(kept);
        self.index = Index::Scans(0);
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), index: Index::Scans(0), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        let mut words = core::mem::take(&mut self.words);
        words.clone_from(&other.words);
        *self = Self { words, index: Index::Scans(0), ..*other };
    }
}

/// Compares what a save holds.
impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        let are_alike = |(own, other): (InstanceWords<'_>, InstanceWords<'_>)| {
            own.head() == other.head() && own.words() == other.words() && own.timers().eq(other.timers())
        };
        (self.made, self.count) == (other.made, other.count) && self.instances().zip(other.instances()).all(are_alike)
    }
}

impl Eq for Store {}

impl Hash for Store {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.made, self.count).hash(state);
        for instance in self.instances() {
            (instance.head(), instance.words(), instance.timers().len()).hash(state);
            instance.timers().for_each(|timer| timer.hash(state));
        }
    }
}
