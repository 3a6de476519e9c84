//! Fits live instances to rules that were reloaded, or that have changed since a game was saved.
//!
//! A timer runs on if its modifier still has one with that clock and purpose. Any other is dropped, and one that the
//! modifier has gained starts in full.

use alloc::vec::Vec;

use super::record::{Countdown, InstanceWords, STACKS};
use super::shape::{Rulebook, Shape, TimerShape};
use super::store::{Index, Store};

impl Store {
    /// Afterwards each instance has the timers of its shape, in that order.
    #[inline]
    pub(super) fn fit(&mut self, rules: &(impl Rulebook + ?Sized)) {
        if self.fitted_to != rules.shapes().edition {
            self.reshape(rules);
        }
    }

    /// It allocates only if some timers differ.
    #[cold]
    fn reshape(&mut self, rules: &(impl Rulebook + ?Sized)) {
        let shapes = rules.shapes();
        if !self.instances().all(|instance| has_timers_of(instance, &shapes.list[instance.modifier()])) {
            let mut fitted = Self::after(self.made);
            for instance in self.instances() {
                let timers = timers_for(rules, instance, &shapes.list[instance.modifier()]);
                fitted.push(instance.head(), instance.words(), timers.into_iter());
            }
            *self = fitted;
        }
        let mut start = 0;
        while start < self.words.len() {
            let (head, length) = (self.at(start).head(), self.at(start).record.len());
            let most = head.most_stacks.min(shapes.list[head.modifier].stack_limit());
            self.set_stacks(start, self.words[start + STACKS], most);
            start += length;
        }
        (self.fitted_to, self.index) = (shapes.edition, Index::Scans(0));
    }
}

fn is_of(timer: &Countdown, shape: &TimerShape) -> bool {
    (timer.purpose, timer.clock) == (shape.purpose, shape.clock)
}

fn has_timers_of(instance: InstanceWords<'_>, shape: &Shape) -> bool {
    instance.timers().len() == shape.timers.len()
        && instance.timers().zip(&*shape.timers).all(|(timer, shape)| is_of(&timer, shape))
}

fn timers_for(rules: &(impl Rulebook + ?Sized), instance: InstanceWords<'_>, shape: &Shape) -> Vec<Countdown> {
    let mut running: Vec<_> = instance.timers().collect();
    let timer = |shape: &TimerShape| {
        if let Some(position) = running.iter().position(|timer| is_of(timer, shape)) {
            return running.remove(position);
        }
        let length = shape.billionths(rules, instance.words());
        Countdown { purpose: shape.purpose, clock: shape.clock, left: length, total: length }
    };
    shape.timers.iter().map(timer).collect()
}
