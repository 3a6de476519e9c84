//! Time passing for many actors.

use std::time::Duration;

use effects_runtime::modifiers::Event;
use rand::RngExt;

use super::rules::{Clock, Modifier, Modifiers, Rules};
use crate::Workload;
use crate::random::{self, Rng};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);
/// Twice the period of a poison, so that every pass has its share of pulses.
pub const FRAMES_IN_A_PASS: usize = 12;

/// A call advances one actor by a frame, and applies again whatever ended, so that it always has eight instances.
///
/// Its answers are the total of its pulses, and how many instances ended. A frame takes the actors as they lie in memory.
#[derive(Clone)]
pub struct Advance {
    pub actors: Vec<Modifiers>,
}

impl Workload for Advance {
    type Rules = Rules;

    const GAME: &str = super::GAME;
    const NAME: &str = "advance";
    const FILE: &str = super::FILE;

    fn new(actors: usize) -> Self {
        let rng = &mut random::seeded();
        Self { actors: (0..actors).map(|_| afflicted(rng)).collect() }
    }

    fn calls(&self) -> usize {
        self.actors.len() * FRAMES_IN_A_PASS
    }

    fn pass(&mut self, rules: &Rules, mut take: impl FnMut(i64)) {
        let mut ended = Vec::new();
        for _ in 0..FRAMES_IN_A_PASS {
            for actor in &mut self.actors {
                advance(rules, actor, FRAME, &mut ended, &mut take);
            }
        }
    }
}

#[inline]
fn advance(rules: &Rules, actor: &mut Modifiers, time: Duration, ended: &mut Vec<Modifier>, mut take: impl FnMut(i64)) {
    let (mut hurt, mut endings) = (0, 0);
    rules.advance(actor, Clock::Second, time, |event| match event {
        Event::Pulse(pulse) => hurt += pulse.total().millionths(),
        Event::Ended(ending) => ended.push(ending.modifier),
        _ => {}
    });
    while let Some(modifier) = ended.pop() {
        rules.apply(actor, modifier);
        endings += 1;
    }
    take(hurt);
    take(endings);
}

/// Two charges, three poisons and three ignites, which started at unrelated times.
fn afflicted(rng: &mut Rng) -> Modifiers {
    let (rules, mut actor) = (&Rules::BUILT_IN, Modifiers::new());
    for position in random::order(rng, 8) {
        let modifier = match position {
            0 => Modifier::FrenzyCharge { most: 3 },
            1 => Modifier::EnduranceCharge { most: 3 },
            2..5 => Modifier::Poison { hit: rng.random_range(1..=1000) },
            _ => Modifier::Ignite { hit: rng.random_range(1..=1000) },
        };
        rules.apply(&mut actor, modifier);
        for _ in 0..4 {
            let pause = Duration::from_micros(rng.random_range(..700_000));
            advance(rules, &mut actor, pause, &mut Vec::new(), |_| {});
        }
    }
    actor
}
