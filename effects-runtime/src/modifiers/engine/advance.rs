//! Lets time pass on one clock, in closed form.
//!
//! Times are billionths since the timers were last told. A step, a duration, a period and the untold time are each at
//! most 2^62, so no sum here overflows.

use core::hint::select_unpredictable;
use core::ops::Range;

use super::instance::StoredInstance;
use super::record::{Deadline, Pulser, Record, SILENT, Timed, Untold, owned_by};
use super::shape::{Purpose, Rulebook};
use super::store::Store;
use crate::modifiers::event::Ending;
use crate::modifiers::time::Time;

const NEVER: u64 = u64::MAX;

/// What passing time does to an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// Some pulses that are alike.
    Pulse {
        /// A value of the kind of pulses.
        value: usize,
        /// The amount of each.
        millionths: i64,
        /// At least 1.
        count: u64,
    },
    /// It is gone.
    Ended(Ending),
}

/// The times `first`, `first + period` and so on.
#[derive(Clone, Copy)]
struct Beat {
    first: u64,
    period: u64,
}

impl Beat {
    /// How many there are up to and including `time`.
    #[inline]
    fn count_by(self, time: u64) -> u64 {
        match time.checked_sub(self.first) {
            None => 0,
            // The usual case needs no division.
            Some(since) if since < self.period => 1,
            Some(since) => since / self.period + 1,
        }
    }

    /// The time of the one that has `count` before it.
    #[inline]
    fn after(self, count: u64) -> u64 {
        self.first.saturating_add(count.saturating_mul(self.period))
    }
}

impl Store {
    /// Advances a clock, and reports what happens, instance by instance.
    #[inline]
    pub fn advance(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        clock: u16,
        time: Time,
        mut report: impl FnMut(StoredInstance<'_>, Happening),
    ) {
        let now = self.untold.billionths + time.billionths();
        let is_as_before = clock == self.untold.clock && self.fitted_to == rules.shapes().edition;
        if is_as_before && now < self.timers_due {
            if now >= self.quiet_until {
                self.pulse_all(0..self.pulsers.len(), now, &mut report);
                self.quiet_until =
                    self.pulsers.iter().map(|pulser| due_on(*pulser, clock)).fold(self.timers_due, u64::min);
            }
            self.untold.billionths = now;
        } else if time.billionths() > 0 {
            self.advance_timers(rules, clock, time, &mut report);
        }
    }

    /// Looks at the timers too, and tells everything the time.
    #[inline(never)]
    fn advance_timers(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        clock: u16,
        time: Time,
        report: &mut impl FnMut(StoredInstance<'_>, Happening),
    ) {
        self.fit(rules);
        if clock != self.untold.clock {
            self.tell_time();
            self.untold.clock = clock;
        }
        // If `report` panics, the next step must come here again.
        (self.quiet_until, self.timers_due) = (0, 0);
        self.records.iter_mut().for_each(|record| record.set_mark(false));

        let now = self.untold.billionths + time.billionths();
        let (mut next_timer, mut next_pulser, mut first_ended) = (0, 0, None);
        while let Some(&Deadline { owner, .. }) =
            self.timers[next_timer..].iter().find(|&&timer| due_on(timer, clock) <= now)
        {
            let (timers, pulsers) = (owned_by(&self.timers, owner), owned_by(&self.pulsers, owner));
            self.pulse_all(next_pulser..pulsers.start, now, report);
            (next_timer, next_pulser, self.losses) = (timers.end, pulsers.end, self.losses.wrapping_add(1));
            if let Some(why) = self.run_out(rules, owner, [timers, pulsers], now, report) {
                report(self.at(owner), Happening::Ended(why));
                self.records[owner as usize].set_mark(true);
                first_ended.get_or_insert(owner);
            }
        }
        self.pulse_all(next_pulser..self.pulsers.len(), now, report);
        if let Some(first) = first_ended {
            self.remove_where(first, Record::is_marked);
        }
        self.untold.billionths = now;
        self.tell_time();
    }

    /// Takes the untold time off everything on its clock, none of which it exhausts.
    fn tell_time(&mut self) {
        let untold = self.untold;
        self.timers_due = count_down(&mut self.timers, untold).min(Time::MAX.billionths());
        self.quiet_until = count_down(&mut self.pulsers, untold).min(self.timers_due);
        self.untold.billionths = 0;
    }

    /// Reports the pulses of some pulsers up to `now`, whose owners have no timer that is due by then.
    #[inline]
    fn pulse_all(&mut self, pulsers: Range<usize>, now: u64, report: &mut impl FnMut(StoredInstance<'_>, Happening)) {
        let (clock, Range { mut start, end }) = (self.untold.clock, pulsers);
        while start < end {
            // Which are due is hard to predict, so one mask stands for a branch on each.
            let some = &self.pulsers[start..end.min(start + 64)];
            let mut are_due =
                some.iter().rfold(0, |later, &pulser| later << 1 | u64::from(due_on(pulser, clock) <= now));
            while are_due != 0 {
                self.pulse(start + are_due.trailing_zeros() as usize, now, report);
                are_due &= are_due - 1;
            }
            start += 64;
        }
    }

    /// Reports the pulses of one pulser up to `time`, of which there is at least one.
    #[inline]
    fn pulse(&mut self, pulser: usize, time: u64, report: &mut impl FnMut(StoredInstance<'_>, Happening)) {
        let Pulser { due, period, millionths, owner, value, .. } = self.pulsers[pulser];
        let count = Beat { first: due, period }.count_by(time);
        self.pulsers[pulser].due = due + count * period;
        if millionths != SILENT {
            report(self.at(owner), Happening::Pulse { value: value.into(), millionths, count });
        }
    }

    /// Reports the pulses of an instance that has a timer due by `now`, and says what ends it. If nothing does, its
    /// timers are then due later.
    fn run_out(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        owner: u32,
        [timers, pulsers]: [Range<usize>; 2],
        now: u64,
        report: &mut impl FnMut(StoredInstance<'_>, Happening),
    ) -> Option<Ending> {
        let (clock, instance) = (self.untold.clock, self.at(owner));
        let (shape, stacks) = (&rules.shapes().list[instance.modifier()], instance.stacks());
        let (mut expiry, mut decay) = (NEVER, None);
        for (place, shape) in timers.zip(&*shape.timers).filter(|&(place, _)| due_on(self.timers[place], clock) <= now)
        {
            let first = self.timers[place].due;
            match shape.purpose {
                Purpose::Lasts => expiry = expiry.min(first),
                Purpose::Decays => {
                    decay = Some((Beat { first, period: shape.length.billionths(rules, instance.words()) }, place));
                }
            }
        }
        let last_decay = decay.map_or(NEVER, |(decay, _)| decay.after(stacks.cast_unsigned() - 1));
        let end = now.min(expiry).min(last_decay);

        for (place, shape) in pulsers.zip(&*shape.pulses) {
            while due_on(self.pulsers[place], clock) <= end {
                let mut alike_until = end;
                if let Some((decay, _)) = decay.filter(|_| shape.reads_stacks) {
                    // The pulses up to the next decay are alike. One at the instant of a decay comes before it.
                    let lost = decay.count_by(self.pulsers[place].due - 1);
                    let words = self.words.at_mut(self.records[owner as usize].start);
                    words[0] = stacks - lost.cast_signed();
                    self.pulsers[place].tune(rules, shape, words);
                    (words[0], alike_until) = (stacks, decay.after(lost).min(end));
                }
                self.pulse(place, alike_until, report);
            }
        }

        if last_decay.min(expiry) <= now {
            return Some(if last_decay <= expiry { Ending::Decayed } else { Ending::Expired });
        }
        if let Some((decay, place)) = decay {
            let lost = decay.count_by(now);
            (self.timers[place].due, self.timers[place].total) = (decay.after(lost), decay.period);
            self.words_mut(owner)[0] = stacks - lost.cast_signed();
            self.tune_pulsers(rules, owner);
        }
        None
    }
}

#[inline]
fn due_on(mut timed: impl Timed, clock: u16) -> u64 {
    select_unpredictable(timed.clock() == clock, *timed.due(), NEVER)
}

/// Takes some time off those on its clock, and says when the first of them is then due.
#[inline]
fn count_down(list: &mut [impl Timed], time: Untold) -> u64 {
    list.iter_mut().fold(NEVER, |soonest, timed| {
        *timed.due() -= time.on(timed.clock());
        soonest.min(due_on(*timed, time.clock))
    })
}
