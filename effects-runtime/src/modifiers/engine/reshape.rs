//! Fits live instances to rules that were reloaded, or that have changed since a game was saved.
//!
//! A timer runs on if its modifier still has one with that clock and purpose, and so for a pulse with its value. Any
//! other is dropped, and one that the modifier has gained starts in full.

use alloc::vec::Vec;

use super::instance::StoredInstance;
use super::record::{Countdown, NextPulse};
use super::shape::{Rulebook, Shape};
use super::store::{Index, Store};
use crate::support::narrow_to_i32;

impl Store {
    /// Afterwards each instance has the timers and pulsers of its shape, in that order.
    #[inline]
    pub(super) fn fit(&mut self, rules: &(impl Rulebook + ?Sized)) {
        if self.fitted_to != rules.shapes().edition {
            self.reshape(rules);
        }
    }

    /// It allocates only if some timers or pulsers differ.
    #[cold]
    fn reshape(&mut self, rules: &(impl Rulebook + ?Sized)) {
        let shapes = rules.shapes();
        if !self.instances().all(|instance| is_timed_as(instance, &shapes.list[instance.modifier()])) {
            let mut fitted = Self { losses: self.losses, ..Self::after(self.made) };
            self.instances().for_each(|instance| fitted.adopt(rules, instance, &shapes.list[instance.modifier()]));
            *self = fitted;
        }
        for position in 0..self.count() {
            let instance = self.at(position);
            let limit = narrow_to_i32(shapes.list[instance.modifier()].stack_limit());
            let (stacks, most) = (instance.stacks(), instance.head().most_stacks.min(limit));
            self.losses = self.losses.wrapping_add((stacks > most.into()).into());
            self.set_stacks(rules, position, stacks, most);
        }
        (self.fitted_to, self.index) = (shapes.edition, Index::Scans(0));
    }

    fn adopt(&mut self, rules: &(impl Rulebook + ?Sized), instance: StoredInstance<'_>, shape: &Shape) {
        let words = instance.words();
        let Some(position) = self.push(instance.head(), words) else { return };
        let (mut timers, mut pulses) = (instance.timers().collect(), instance.pulses().collect());
        for shape in &*shape.timers {
            let running = take(&mut timers, |timer| (timer.purpose, timer.clock) == (shape.purpose, shape.clock));
            self.push_timer(position, running.unwrap_or_else(|| Countdown::new(rules, shape, words)));
        }
        for shape in &*shape.pulses {
            let running = take(&mut pulses, |pulse| (pulse.value, pulse.clock) == (shape.value, shape.clock));
            self.push_pulser(position, running.unwrap_or_else(|| NextPulse::new(rules, shape, words)));
        }
    }
}

fn is_timed_as(instance: StoredInstance<'_>, shape: &Shape) -> bool {
    let timers = shape.timers.iter().map(|timer| (timer.purpose, timer.clock));
    let pulses = shape.pulses.iter().map(|pulse| (pulse.value, pulse.clock));
    instance.timers().map(|timer| (timer.purpose, timer.clock)).eq(timers)
        && instance.pulses().map(|pulse| (pulse.value, pulse.clock)).eq(pulses)
}

fn take<T>(list: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
    list.iter().position(is_wanted).map(|position| list.remove(position))
}
