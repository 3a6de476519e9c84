//! Lets time pass on one clock, in closed form.
//!
//! Times are billionths since the timers were last told. A step, a duration, a period and the untold time are each at
//! most 2^62, so no sum here overflows.

use super::agenda::{Agenda, NEVER, ROOM};
use super::record::{self, InstanceWords, STACKS, TIMER_WORDS, Untold};
use super::shape::{Purpose, Rulebook, TimerShape};
use super::store::Store;
use crate::modifiers::event::Ending;
use crate::modifiers::time::Time;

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
        clock: usize,
        time: Time,
        report: impl FnMut(InstanceWords<'_>, Happening),
    ) {
        let now = self.untold.billionths + time.billionths();
        let has_agenda = clock == self.untold.clock && self.fitted_to == rules.shapes().edition;
        if has_agenda && now < self.agenda.quiet_until {
            self.untold.billionths = now;
        } else if has_agenda && now < self.agenda.rest_due {
            self.advance_listed(rules, now, report);
        } else if time.billionths() > 0 {
            self.advance_all(rules, clock, time, report);
        }
    }

    /// For when nothing is due but what the agenda lists. The time stays untold.
    #[inline(never)]
    fn advance_listed(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        now: u64,
        mut report: impl FnMut(InstanceWords<'_>, Happening),
    ) {
        let (clock, mut first_ended) = (self.untold.clock, None);
        self.agenda.handle_listed(now, |start| {
            let length = record::length(self.words[start]);
            let record = &mut self.words[start..][..length];
            let has_ended = fire(rules, record, clock, now, &mut report);
            record::set_mark(record, has_ended);
            first_ended = first_ended.or(has_ended.then_some(start));
            if has_ended { NEVER } else { soonest(record, clock) }
        });
        self.untold.billionths = now;
        if let Some(first) = first_ended {
            self.remove_where(first, |instance| instance.is_marked());
        }
    }

    /// Tells every timer the time, and makes a new agenda.
    #[inline(never)]
    fn advance_all(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        clock: usize,
        time: Time,
        mut report: impl FnMut(InstanceWords<'_>, Happening),
    ) {
        self.fit(rules);
        let untold = core::mem::replace(&mut self.untold, Untold { clock, billionths: 0 });
        let now = untold.on(clock) + time.billionths();
        if untold.clock != clock && untold.billionths > 0 {
            self.records_mut().for_each(|record| _ = count_down(record, untold.clock, untold.billionths));
        }
        // If `report` panics, the next step must look at every timer.
        self.agenda = Agenda::UNKNOWN;
        // Without room for all, it is kept for those that are due again and again.
        let has_room = self.instances().filter(|instance| instance.timers().len() > 0).count() <= ROOM;
        // `start` is where a record will be once those that ended are gone.
        let (mut agenda, mut start) = (Agenda::clear_until(Time::MAX.billionths()), 0);
        for record in self.records_mut() {
            let has_ended = soonest(record, clock) <= now && fire(rules, record, clock, now, &mut report);
            record::set_mark(record, has_ended);
            if has_ended {
                continue;
            }
            let due = count_down(record, clock, now);
            let mut timers = InstanceWords { record, untold: Untold { clock, billionths: 0 } }.timers();
            if has_room || timers.any(|timer| timer.clock == clock && timer.purpose != Purpose::Lasts) {
                agenda.list(start, due);
            } else {
                agenda.note(due);
            }
            start += record.len();
        }
        if start < self.words.len() {
            self.remove_marked();
        }
        self.agenda = agenda;
    }
}

/// When the first timer on a clock is due.
#[inline]
fn soonest(record: &[i64], clock: usize) -> u64 {
    let timers = record[record::timers_start(record)..].chunks_exact(TIMER_WORDS);
    timers.filter(|timer| record::clock(timer[0]) == clock).map(|timer| timer[1].cast_unsigned()).fold(NEVER, u64::min)
}

/// Takes time off the timers on a clock, none of which it exhausts, and says when the first is then due.
#[inline]
fn count_down(record: &mut [i64], clock: usize, time: u64) -> u64 {
    let (start, mut soonest) = (record::timers_start(record), NEVER);
    for timer in record[start..].chunks_exact_mut(TIMER_WORDS).filter(|timer| record::clock(timer[0]) == clock) {
        let left = timer[1].cast_unsigned() - time;
        (timer[1], soonest) = (left.cast_signed(), soonest.min(left));
    }
    soonest
}

/// Reports all that happens to one instance up to `now`, and says whether it ended. If not, its timers are due later.
fn fire(
    rules: &(impl Rulebook + ?Sized),
    record: &mut [i64],
    clock: usize,
    now: u64,
    report: &mut impl FnMut(InstanceWords<'_>, Happening),
) -> bool {
    let untold = Untold { clock, billionths: 0 };
    let (timers_start, stacks) = (record::timers_start(record), record[STACKS]);
    let shapes = &rules.shapes().list[InstanceWords { record, untold }.modifier()].timers;
    let timers = shapes.iter().zip((timers_start..).step_by(TIMER_WORDS)).filter(|(shape, _)| shape.clock == clock);
    let due = |record: &[i64], place: usize| record[place + 1].cast_unsigned();
    let beat = |record: &[i64], shape: &TimerShape, place| Beat {
        first: due(record, place),
        period: shape.billionths(rules, &record[STACKS..timers_start]),
    };

    let (mut expiry, mut decay) = (u64::MAX, None);
    for (shape, place) in timers.clone().filter(|&(_, place)| due(record, place) <= now) {
        match shape.purpose {
            Purpose::Lasts => expiry = expiry.min(due(record, place)),
            Purpose::Decays => decay = Some((beat(record, shape, place), place)),
            Purpose::Pulse(_) => {}
        }
    }
    let last_decay = decay.map_or(u64::MAX, |(decay, _)| decay.after(stacks.cast_unsigned() - 1));
    let end = now.min(expiry).min(last_decay);

    for (shape, place) in timers {
        let Purpose::Pulse(value) = shape.purpose else { continue };
        if due(record, place) > end {
            continue;
        }
        let mut pulse = beat(record, shape, place);
        while pulse.first <= end {
            // The pulses up to the next decay are alike. One at the instant of a decay comes before it.
            let (lost, alike_until) = decay.filter(|_| shape.reads_stacks).map_or((0, end), |(decay, _)| {
                let lost = decay.count_by(pulse.first - 1);
                (lost, decay.after(lost).min(end))
            });
            let count = pulse.count_by(alike_until);
            record[STACKS] = stacks - lost.cast_signed();
            if let Some(millionths) = shape.amount.of(rules, &record[STACKS..timers_start]) {
                report(InstanceWords { record, untold }, Happening::Pulse { value, millionths, count });
            }
            pulse.first = pulse.after(count);
        }
        record[STACKS] = stacks;
        record[place + 1..place + 3].copy_from_slice(&[pulse.first, pulse.period].map(u64::cast_signed));
    }

    if last_decay.min(expiry) <= now {
        let why = if last_decay <= expiry { Ending::Decayed } else { Ending::Expired };
        report(InstanceWords { record, untold }, Happening::Ended(why));
        return true;
    }
    if let Some((decay, place)) = decay {
        let lost = decay.count_by(now);
        record[STACKS] = stacks - lost.cast_signed();
        record[place + 1..place + 3].copy_from_slice(&[decay.after(lost), decay.period].map(u64::cast_signed));
    }
    false
}
