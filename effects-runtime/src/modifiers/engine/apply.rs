//! Puts a modifier on an actor, for the first time or again.

use alloc::collections::BTreeMap;

use super::record::{self, Countdown, Head, STACKS, TIMER_WORDS};
use super::shape::{Again, Purpose, Rulebook, Shape};
use super::store::{Index, Store};
use crate::modifiers::time::Time;

/// A scan of so many instances is as quick as an index, and so many scans cost about what it takes to build one.
const SHORT_SCAN: usize = 32;

/// An application that will have an effect.
#[derive(Clone, Copy)]
pub(super) struct Application<'a> {
    pub(super) modifier: usize,
    pub(super) shape: &'a Shape,
    pub(super) source: u64,
    /// Any number for the stacks, and then the arguments.
    pub(super) words: &'a [i64],
    adds: i64,
    most_stacks: i64,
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
        let most_stacks = shape.most_stacks.of(rules, words).unwrap_or(1).clamp(1, shape.stack_limit());
        Some(Self { modifier, shape, source, words, adds, most_stacks })
    }

    fn key(&self) -> (usize, u64) {
        key(self.shape, self.modifier, self.source)
    }
}

/// An application meets the instance with the same key.
fn key(shape: &Shape, modifier: usize, source: u64) -> (usize, u64) {
    (modifier, if shape.is_per_source { source } else { 0 })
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
        let application = Application::new(rules, modifier, words, source)?;
        self.fit(rules);
        let start = if let Some(start) = self.met_by(rules, application) {
            self.renew(rules, start, application, application.shape.again, self.words[start + STACKS]);
            start
        } else {
            self.make(rules, application, false)?
        };
        Some(self.at(start).handle())
    }

    /// Makes a new instance, and says where it starts.
    #[inline]
    pub(super) fn make(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        application: Application<'_>,
        is_aura: bool,
    ) -> Option<usize> {
        let Application { modifier, shape, source, words, adds, most_stacks } = application;
        let timers = shape.timers.iter().map(|timer| {
            let length = timer.billionths(rules, words);
            Countdown { purpose: timer.purpose, clock: timer.clock, left: length, total: length }
        });
        let made = self.made.checked_add(1)?;
        let start = self.push(Head { modifier, handle: self.made, source, most_stacks, is_aura }, words, timers)?;
        self.made = made;
        self.words[start + STACKS] = adds.min(most_stacks);
        if let Index::Starts(starts) = &mut self.index
            && shape.again != Again::Separate
        {
            starts.insert(application.key(), start);
        }
        Some(start)
    }

    /// Applies a modifier again to the instance at `start`, as if that had so many stacks.
    pub(super) fn renew(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        start: usize,
        application: Application<'_>,
        again: Again,
        stacks: i64,
    ) {
        let Application { shape, words, adds, most_stacks, .. } = application;
        let stacks = if again == Again::Highest { stacks.max(adds) } else { stacks.saturating_add(adds) };
        if again == Again::Keep {
            let most_stacks = shape.most_stacks.of(rules, self.at(start).words()).unwrap_or(1);
            self.set_stacks(start, stacks, most_stacks.clamp(1, shape.stack_limit()));
            return;
        }
        self.words[start + STACKS..][..words.len()].copy_from_slice(words);
        self.set_stacks(start, stacks, most_stacks);
        for (position, timer) in shape.timers.iter().enumerate().filter(|(_, timer)| timer.purpose == Purpose::Lasts) {
            let place = start + STACKS + words.len() + position * TIMER_WORDS;
            let old = self.words[place + 1].cast_unsigned() - self.untold.on(timer.clock);
            let kept = if again == Again::Extend { old } else { 0 };
            let left = (kept + timer.billionths(rules, words)).min(Time::MAX.billionths());
            let timer = Countdown { purpose: timer.purpose, clock: timer.clock, left, total: left };
            self.words[place..][..TIMER_WORDS].copy_from_slice(&timer.words(self.untold));
            self.listen_for(timer);
        }
    }

    pub(super) fn set_stacks(&mut self, start: usize, stacks: i64, most: i64) {
        self.words[start + STACKS] = stacks.min(most);
        record::set_most_stacks(&mut self.words[start..], most);
    }

    /// Where the instance starts to which this would be applied again. After a reload several may fit: the oldest does.
    #[inline]
    pub(super) fn met_by(&mut self, rules: &(impl Rulebook + ?Sized), application: Application<'_>) -> Option<usize> {
        if application.shape.again == Again::Separate {
            return None;
        }
        if self.count > SHORT_SCAN {
            self.count_scan(&rules.shapes().list);
        }
        if let Index::Starts(starts) = &self.index {
            return starts.get(&application.key()).copied();
        }
        let is_met = |&start: &usize| {
            let instance = self.at(start);
            key(application.shape, instance.modifier(), instance.source()) == application.key()
        };
        self.chain(application.modifier).filter(is_met).last()
    }

    /// Builds the index once the scans have cost as much, so that a removal between applications wastes little.
    #[cold]
    fn count_scan(&mut self, shapes: &[Shape]) {
        match &mut self.index {
            Index::Starts(_) => {}
            Index::Scans(scans) if *scans < SHORT_SCAN => *scans += 1,
            Index::Scans(_) => {
                let mut starts = BTreeMap::new();
                for (start, instance) in self.placed() {
                    let shape = &shapes[instance.modifier()];
                    if shape.again != Again::Separate {
                        starts.entry(key(shape, instance.modifier(), instance.source())).or_insert(start);
                    }
                }
                self.index = Index::Starts(starts);
            }
        }
    }
}
