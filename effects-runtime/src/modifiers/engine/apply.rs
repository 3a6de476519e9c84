//! Puts a modifier on an actor, for the first time or again.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use super::record::{Countdown, Head, NextPulse, Record, owned_by};
use super::shape::{Again, PulseShape, Purpose, Rulebook, Shape, TimerShape, short};
use super::store::{Index, Store};
use crate::modifiers::time::Time;
use crate::support::narrow_to_i32;

/// A scan of so many instances is as quick as an index, and so many scans cost about what it takes to build one.
const SHORT_SCAN: usize = 32;

/// An application that will have an effect.
#[derive(Clone, Copy)]
pub(super) struct Application<'a> {
    pub(super) modifier: u16,
    pub(super) shape: &'a Shape,
    pub(super) source: u64,
    /// Any number for the stacks, and then the arguments.
    pub(super) words: &'a [i64],
    adds: i64,
    most_stacks: i32,
}

impl<'a> Application<'a> {
    /// `None` if it adds no stacks, or would last no time.
    #[inline]
    pub(super) fn new(
        rules: &'a (impl Rulebook + ?Sized),
        modifier: usize,
        words: &'a [i64],
        source: u64,
    ) -> Option<Self> {
        let shape = &rules.shapes().list[modifier];
        let adds = shape.adds.of(rules, words).filter(|&adds| adds > 0)?;
        let mut durations = shape.timers.iter().filter(|timer| timer.purpose == Purpose::Lasts);
        if durations.any(|timer| timer.length.of(rules, words).unwrap_or(0) <= 0) {
            return None;
        }
        let most_stacks = most_stacks(rules, shape, words);
        Some(Self { modifier: short(modifier), shape, source, words, adds, most_stacks })
    }

    fn key(&self) -> (u16, u64) {
        key(self.shape, self.modifier, self.source)
    }
}

/// An application meets the instance with the same key.
fn key(shape: &Shape, modifier: u16, source: u64) -> (u16, u64) {
    (modifier, if shape.is_per_source { source } else { 0 })
}

#[inline]
fn most_stacks(rules: &(impl Rulebook + ?Sized), shape: &Shape, words: &[i64]) -> i32 {
    narrow_to_i32(shape.most_stacks.of(rules, words).unwrap_or(1).clamp(1, shape.stack_limit()))
}

impl Countdown {
    /// One that starts now.
    #[inline]
    pub(super) fn new(rules: &(impl Rulebook + ?Sized), shape: &TimerShape, words: &[i64]) -> Self {
        let length = shape.length.billionths(rules, words);
        Self { purpose: shape.purpose, clock: shape.clock, left: length, total: length }
    }
}

impl NextPulse {
    /// One that starts now.
    #[inline]
    pub(super) fn new(rules: &(impl Rulebook + ?Sized), shape: &PulseShape, words: &[i64]) -> Self {
        Self { value: shape.value, clock: shape.clock, left: shape.period.billionths(rules, words) }
    }
}

impl Store {
    /// Applies a modifier, and gives the handle of its instance unless nothing changed.
    ///
    /// `words` are a 1 in place of the stacks, and then the arguments, which must be within their types.
    #[inline]
    pub fn apply(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        modifier: usize,
        words: &[i64],
        source: u64,
    ) -> Option<u64> {
        self.words.fetch();
        let application = Application::new(rules, modifier, words, source)?;
        self.fit(rules);
        let Some(position) = self.met_by(rules, application) else { return self.make(rules, application, false) };
        self.renew(rules, position, application, application.shape.again, self.at(position).stacks());
        Some(self.at(position).handle())
    }

    /// Makes a new instance, and gives its handle.
    #[inline]
    pub(super) fn make(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        application: Application<'_>,
        is_aura: bool,
    ) -> Option<u64> {
        let Application { modifier, shape, source, words, adds, most_stacks } = application;
        let (handle, made) = (self.made, self.made.checked_add(1)?);
        let position = self.push(Head { modifier, handle, source, most_stacks, is_aura }, words)?;
        self.made = made;
        self.words_mut(position)[0] = adds.min(most_stacks.into());
        if !(shape.timers.is_empty() && shape.pulses.is_empty()) {
            self.start_timers(rules, position, shape, words);
        }
        if let Index::Positions(positions) = &mut self.index
            && shape.again != Again::Separate
        {
            positions.insert(application.key(), position);
        }
        Some(handle)
    }

    fn start_timers(&mut self, rules: &(impl Rulebook + ?Sized), position: u32, shape: &Shape, words: &[i64]) {
        shape.timers.iter().for_each(|timer| self.push_timer(position, Countdown::new(rules, timer, words)));
        shape.pulses.iter().for_each(|pulse| self.push_pulser(position, NextPulse::new(rules, pulse, words)));
        self.tune_pulsers(rules, position);
    }

    /// Applies a modifier again to an instance, as if that had so many stacks.
    pub(super) fn renew(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        position: u32,
        application: Application<'_>,
        again: Again,
        stacks: i64,
    ) {
        let Application { shape, words, adds, .. } = application;
        let stacks = if again == Again::Highest { stacks.max(adds) } else { stacks.saturating_add(adds) };
        if again == Again::Keep {
            return self.set_stacks(rules, position, stacks, most_stacks(rules, shape, self.at(position).words()));
        }
        self.words_mut(position).copy_from_slice(words);
        self.set_stacks(rules, position, stacks, application.most_stacks);
        let timers = owned_by(&self.timers, position).zip(&*shape.timers);
        for (place, shape) in timers.filter(|(_, shape)| shape.purpose == Purpose::Lasts) {
            let (timer, untold) = (&mut self.timers[place], self.untold.on(shape.clock));
            let kept = if again == Again::Extend { timer.due - untold } else { 0 };
            timer.total = (kept + shape.length.billionths(rules, words)).min(Time::MAX.billionths());
            timer.due = untold + timer.total;
            self.listen_for(self.timers[place]);
        }
    }

    pub(super) fn set_stacks(&mut self, rules: &(impl Rulebook + ?Sized), position: u32, stacks: i64, most: i32) {
        self.words_mut(position)[0] = stacks.min(most.into());
        self.records[position as usize].most_stacks = most;
        self.tune_pulsers(rules, position);
    }

    /// The position of the instance to which this would be applied again. After a reload several may fit: the oldest does.
    #[inline]
    pub(super) fn met_by(&mut self, rules: &(impl Rulebook + ?Sized), application: Application<'_>) -> Option<u32> {
        if application.shape.again == Again::Separate {
            return None;
        }
        if self.records.len() > SHORT_SCAN {
            self.count_scan(&rules.shapes().list);
        }
        if let Index::Positions(positions) = &self.index {
            return positions.get(&application.key()).copied();
        }
        let position = |start| self.records.partition_point(|record| record.start < start);
        let is_met = |&position: &usize| {
            let Record { modifier, source, .. } = self.records[position];
            key(application.shape, modifier, source) == application.key()
        };
        self.words.chain(application.modifier).map(position).filter(is_met).last()?.try_into().ok()
    }

    /// Builds the index once the scans have cost as much, so that a removal between applications wastes little.
    #[cold]
    fn count_scan(&mut self, shapes: &[Shape]) {
        match &mut self.index {
            Index::Positions(_) => {}
            Index::Scans(scans) if *scans < SHORT_SCAN => *scans += 1,
            Index::Scans(_) => {
                let mut positions = BTreeMap::new();
                for (position, record) in (0..).zip(&self.records) {
                    let shape = &shapes[usize::from(record.modifier)];
                    if shape.again != Again::Separate {
                        positions.entry(key(shape, record.modifier, record.source)).or_insert(position);
                    }
                }
                self.index = Index::Positions(Box::new(positions));
            }
        }
    }
}
