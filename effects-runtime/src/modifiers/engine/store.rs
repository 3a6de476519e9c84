//! An actor's instances, oldest first.
//!
//! Among thousands of actors, most of the time goes in waiting for memory. So each job has a short list of its own: a
//! question reads only `words`, and most frames read only `pulsers`, or nothing.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use super::instance::StoredInstance;
use super::record::{Countdown, Deadline, Head, NextPulse, Pulser, Record, SILENT, Untold, owned_by};
use super::shape::{MAX_INSTANCES, Rulebook};
use super::words::Words;

/// The instances on one actor. What a frame reads comes first, to share a cache line.
#[derive(Debug)]
#[repr(C)]
pub struct Store {
    /// The edition of the shapes that its timers and pulsers follow, or 0 if that is not known.
    pub(super) fitted_to: u64,
    pub(super) untold: Untold,
    /// Nothing is due before this, on the clock of `untold`.
    pub(super) quiet_until: u64,
    /// No timer is due before this, on that clock.
    pub(super) timers_due: u64,
    pub(super) pulsers: Vec<Pulser>,
    pub(super) timers: Vec<Deadline>,
    pub(super) records: Vec<Record>,
    /// How many instances it has ever made, which is the next one's handle.
    pub(super) made: u64,
    /// See [`losses`](Self::losses).
    pub(super) losses: u32,
    pub(super) index: Index,
    pub(super) words: Words,
}

/// Finds what an application meets again, among many instances. It holds nothing that the records do not.
#[derive(Debug)]
pub(super) enum Index {
    /// There is none. So many long scans have been made since the records last moved.
    Scans(usize),
    /// A record's position, by its modifier and by its source, or by 0 if it is not per source.
    #[expect(clippy::box_collection, reason = "few stores have one")]
    Positions(Box<BTreeMap<(u16, u64), u32>>),
}

impl Store {
    /// No instances.
    #[must_use]
    pub const fn new() -> Self {
        Self::after(0)
    }

    /// No instances, after so many were made.
    pub(crate) const fn after(made: u64) -> Self {
        Self {
            fitted_to: 0,
            untold: Untold { clock: 0, billionths: 0 },
            quiet_until: 0,
            timers_due: 0,
            losses: 0,
            pulsers: Vec::new(),
            timers: Vec::new(),
            words: Words::EMPTY,
            records: Vec::new(),
            made,
            index: Index::Scans(0),
        }
    }

    /// What questions read.
    #[inline]
    #[must_use]
    pub fn words(&self) -> &Words {
        &self.words
    }

    /// It differs after an `advance` if that took stacks or instances away.
    #[inline]
    #[must_use]
    pub fn losses(&self) -> u32 {
        self.losses
    }

    /// Each instance, oldest first.
    #[inline]
    pub fn instances(&self) -> impl Iterator<Item = StoredInstance<'_>> + Clone {
        (0..self.count()).map(|position| self.at(position))
    }

    /// The instance with this handle. Handles rise with the positions.
    #[inline]
    pub(crate) fn get(&self, handle: u64) -> Option<StoredInstance<'_>> {
        let position = match self.records.split_last()? {
            (newest, older) if newest.handle == handle => older.len(),
            (_, older) => older.binary_search_by_key(&handle, |record| record.handle).ok()?,
        };
        Some(self.at(position.try_into().ok()?))
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "there is a limit")]
    pub(crate) fn count(&self) -> u32 {
        self.records.len() as u32
    }

    #[cfg(feature = "serde")]
    pub(crate) fn made(&self) -> u64 {
        self.made
    }

    pub(crate) fn map_sources(&mut self, mut new: impl FnMut(u64) -> u64) {
        self.index = Index::Scans(0);
        for record in &mut self.records {
            record.source = new(record.source);
        }
    }

    /// Adds an instance, and gives its position, unless there is no room. `words` are the stacks and the arguments.
    #[inline]
    pub(crate) fn push(&mut self, head: Head, words: &[i64]) -> Option<u32> {
        if self.records.len() >= MAX_INSTANCES {
            return None;
        }
        let (Head { modifier, handle, source, most_stacks, is_aura }, position) = (head, self.count());
        let start = self.words.push(modifier, words)?;
        let record = Record { modifier, handle, source, most_stacks, is_aura, is_timed: false, start, moves_to: 0 };
        self.records.push(record);
        Some(position)
    }

    /// Gives the newest instance, which is at `owner`, a timer.
    #[inline]
    pub(crate) fn push_timer(&mut self, owner: u32, Countdown { purpose, clock, left, total }: Countdown) {
        let timer = Deadline { due: self.untold.on(clock) + left, total, owner, clock, purpose };
        self.records[owner as usize].is_timed = true;
        self.timers.push(timer);
        self.listen_for(timer);
    }

    /// Gives it a pulser, which must be [tuned](Self::tune_pulsers) before time passes.
    #[inline]
    pub(crate) fn push_pulser(&mut self, owner: u32, NextPulse { value, clock, left }: NextPulse) {
        let due = self.untold.on(clock) + left;
        self.records[owner as usize].is_timed = true;
        self.pulsers.push(Pulser { due, period: left, millionths: SILENT, owner, clock, value });
        if clock == self.untold.clock {
            self.quiet_until = self.quiet_until.min(due);
        }
    }

    /// Ends the quiet no later than this timer runs out.
    #[inline]
    pub(super) fn listen_for(&mut self, timer: Deadline) {
        if timer.clock == self.untold.clock {
            (self.quiet_until, self.timers_due) = (self.quiet_until.min(timer.due), self.timers_due.min(timer.due));
        }
    }

    /// Follows a change of an instance's stacks or arguments, or of the rules.
    #[inline]
    pub(super) fn tune_pulsers(&mut self, rules: &(impl Rulebook + ?Sized), owner: u32) {
        let record = &self.records[owner as usize];
        let shapes = &rules.shapes().list[usize::from(record.modifier)].pulses;
        if !shapes.is_empty() {
            let (own, words) = (owned_by(&self.pulsers, owner), self.words.at(record.start).words());
            self.pulsers[own].iter_mut().zip(&**shapes).for_each(|(pulser, shape)| pulser.tune(rules, shape, words));
        }
    }

    #[inline]
    pub(super) fn at(&self, position: u32) -> StoredInstance<'_> {
        StoredInstance { store: self, record: &self.records[position as usize], position }
    }

    /// An instance's stacks, and then its arguments.
    #[inline]
    pub(super) fn words_mut(&mut self, position: u32) -> &mut [i64] {
        self.words.at_mut(self.records[position as usize].start)
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        let mut clone = Self::new();
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, other: &Self) {
        (self.fitted_to, self.untold, self.made) = (other.fitted_to, other.untold, other.made);
        (self.quiet_until, self.timers_due, self.index) = (other.quiet_until, other.timers_due, Index::Scans(0));
        self.pulsers.clone_from(&other.pulsers);
        self.timers.clone_from(&other.timers);
        self.records.clone_from(&other.records);
        self.words.copy_from(&other.words);
    }
}

/// Compares what a save holds.
impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        let are_alike = |(own, other): (StoredInstance<'_>, StoredInstance<'_>)| {
            (own.head(), own.words()) == (other.head(), other.words())
                && own.timers().eq(other.timers())
                && own.pulses().eq(other.pulses())
        };
        (self.made, self.count()) == (other.made, other.count())
            && self.instances().zip(other.instances()).all(are_alike)
    }
}

impl Eq for Store {}

impl Hash for Store {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.made, self.count()).hash(state);
        for instance in self.instances() {
            (instance.head(), instance.words(), instance.timers().len(), instance.pulses().len()).hash(state);
            instance.timers().for_each(|timer| timer.hash(state));
            instance.pulses().for_each(|pulse| pulse.hash(state));
        }
    }
}
