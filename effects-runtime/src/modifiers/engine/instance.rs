//! Gathers one instance from a store's lists.

use super::record::{Countdown, Deadline, Head, NextPulse, Pulser, Record, owned_by};
use super::shape::Purpose;
use super::store::Store;
use super::words::Turn;

/// One instance of a store. Nothing is read until it is asked for.
#[derive(Clone, Copy, Debug)]
pub struct StoredInstance<'a> {
    pub(super) store: &'a Store,
    pub(super) record: &'a Record,
    pub(super) position: u32,
}

impl<'a> StoredInstance<'a> {
    /// Its modifier's position.
    #[inline]
    #[must_use]
    pub fn modifier(&self) -> usize {
        self.record.modifier.into()
    }

    /// At least 1.
    #[inline]
    #[must_use]
    pub fn stacks(&self) -> i64 {
        self.turn().word(0)
    }

    /// The stacks, and then the arguments.
    #[inline]
    #[must_use]
    pub fn words(&self) -> &'a [i64] {
        self.turn().words()
    }

    /// The number that no other instance of its store has had.
    #[inline]
    #[must_use]
    pub fn handle(&self) -> u64 {
        self.record.handle
    }

    /// The source that made it.
    #[inline]
    #[must_use]
    pub fn source(&self) -> u64 {
        self.record.source
    }

    #[inline]
    pub(crate) fn head(&self) -> Head {
        let Record { modifier, handle, source, most_stacks, is_aura, .. } = *self.record;
        Head { modifier, handle, source, most_stacks, is_aura }
    }

    /// For each duration, its clock and the millionths that are left, rounded up.
    pub(crate) fn time_left(&self) -> impl Iterator<Item = (usize, i64)> + use<'a> {
        let durations = self.timers().filter(|timer| timer.purpose == Purpose::Lasts);
        durations.map(|timer| (timer.clock.into(), timer.left.div_ceil(1000).cast_signed()))
    }

    pub(crate) fn timers(&self) -> impl ExactSizeIterator<Item = Countdown> + use<'a> {
        let Store { timers, untold, .. } = self.store;
        timers[owned_by(timers, self.position)].iter().map(|&Deadline { due, total, clock, purpose, .. }| {
            let left = untold.until(due, clock);
            Countdown { purpose, clock, left, total: total.max(left) }
        })
    }

    pub(crate) fn pulses(&self) -> impl ExactSizeIterator<Item = NextPulse> + use<'a> {
        let Store { pulsers, untold, .. } = self.store;
        let own = pulsers[owned_by(pulsers, self.position)].iter();
        own.map(|&Pulser { due, clock, value, .. }| NextPulse { value, clock, left: untold.until(due, clock) })
    }

    #[inline]
    fn turn(&self) -> Turn<'a> {
        self.store.words.at(self.record.start)
    }
}
