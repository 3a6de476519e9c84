//! The modifiers of `statuses.rules`, written out by hand and advanced one tick at a time.

use effects_runtime::Fixed;
use effects_runtime::modifiers::Ending;

use crate::statuses::{Clock, Event, Modifier};

/// In millionths. Every duration and period is a whole number of these.
pub const TICK: i64 = 250_000;
const ONE: i64 = 4;

#[derive(Default)]
pub struct Model {
    pub instances: Vec<Instance>,
    made: usize,
}

pub struct Instance {
    /// How many were made before it.
    pub number: usize,
    pub modifier: Modifier,
    pub source: u64,
    pub stacks: i32,
    /// In ticks, as are the next two.
    pub lasts: Vec<(Clock, i64)>,
    pub until_decay: Option<i64>,
    until_pulses: Vec<i64>,
}

/// What a stretch of time brought.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    /// By the kind of pulse: how many, and their millionths together.
    pub pulses: [(u64, i64); 2],
    /// By the instance's number.
    pub endings: Vec<(usize, Ending)>,
}

impl Outcome {
    pub fn add_pulses(&mut self, kind: Event, count: u64, total: Fixed) {
        self.pulses[kind as usize].0 += count;
        self.pulses[kind as usize].1 += total.millionths();
    }
}

fn lasts(modifier: Modifier) -> Vec<(Clock, i64)> {
    match modifier {
        Modifier::Haste { time } => vec![(Clock::Second, time.millionths() / TICK)],
        Modifier::Shield => vec![(Clock::Second, 3 * ONE), (Clock::Turn, 2 * ONE)],
        Modifier::Burn { .. } => vec![(Clock::Second, 3 * ONE)],
        Modifier::Bleed { .. } => vec![(Clock::Second, 4 * ONE)],
        Modifier::Dread { .. } => vec![(Clock::Second, 5 * ONE)],
        Modifier::Hoard { .. } => vec![(Clock::Turn, 2 * ONE)],
        _ => Vec::new(),
    }
}

fn decay(modifier: Modifier) -> Option<(Clock, i64)> {
    match modifier {
        Modifier::Venom { .. } => Some((Clock::Second, 2)),
        Modifier::Heat { .. } => Some((Clock::Turn, ONE)),
        Modifier::Dread { .. } => Some((Clock::Second, 2 * ONE)),
        _ => None,
    }
}

/// Each one's clock, period, kind and amount.
fn pulses(modifier: Modifier, stacks: i32) -> Vec<(Clock, i64, Event, i32)> {
    match modifier {
        Modifier::Banner { rank } => vec![(Clock::Second, ONE, Event::Heal, rank)],
        Modifier::Burn { damage } => vec![(Clock::Second, 3, Event::Hurt, damage * stacks)],
        Modifier::Bleed { gap } => {
            vec![(Clock::Second, i64::from(gap) * 2, Event::Hurt, 1), (Clock::Turn, ONE, Event::Hurt, 2)]
        }
        Modifier::Venom { .. } => vec![(Clock::Second, 1, Event::Hurt, stacks)],
        Modifier::Heat { .. } => vec![(Clock::Turn, ONE, Event::Hurt, 1)],
        _ => Vec::new(),
    }
}

/// The stacks that it adds, and the most.
fn stacking(modifier: Modifier) -> (i32, i32) {
    match modifier {
        Modifier::Burn { .. } => (1, 5),
        Modifier::Venom { dose } | Modifier::Heat { dose } => (dose, i32::MAX),
        Modifier::Dread { value } => (value, 6),
        Modifier::Hoard { most } => (1, most),
        _ => (1, 1),
    }
}

impl Model {
    /// The number of the instance that it made or met.
    pub fn apply(&mut self, modifier: Modifier, source: u64) -> Option<usize> {
        let ((adds, most), mut lasts) = (stacking(modifier), lasts(modifier));
        if adds <= 0 || lasts.iter().any(|&(_, ticks)| ticks <= 0) {
            return None;
        }
        let is_met = |old: &&mut Instance| match modifier {
            _ if old.modifier.name() != modifier.name() => false,
            Modifier::Ring { .. } | Modifier::Bleed { .. } => false,
            Modifier::Banner { .. } | Modifier::Hoard { .. } => old.source == source,
            _ => true,
        };
        let Some(old) = self.instances.iter_mut().find(is_met) else {
            let (number, until_decay) = (self.made, decay(modifier).map(|(_, period)| period));
            let until_pulses = pulses(modifier, 1).iter().map(|pulse| pulse.1).collect();
            let stacks = adds.min(most);
            self.instances.push(Instance { number, modifier, source, stacks, lasts, until_decay, until_pulses });
            self.made += 1;
            return Some(number);
        };
        if let Modifier::Hoard { most } = old.modifier {
            old.stacks = most.min(old.stacks + 1);
            return Some(old.number);
        }
        if let Modifier::Haste { .. } = modifier {
            lasts[0].1 += old.lasts[0].1;
        }
        let stacks = if let Modifier::Dread { .. } = modifier { old.stacks.max(adds) } else { old.stacks + adds };
        (old.modifier, old.stacks, old.lasts) = (modifier, stacks.min(most), lasts);
        Some(old.number)
    }

    pub fn advance(&mut self, clock: Clock, ticks: i64) -> Outcome {
        let mut outcome = Outcome::default();
        for _ in 0..ticks {
            self.instances.retain_mut(|instance| {
                let ending = instance.tick(clock, &mut outcome);
                outcome.endings.extend(ending.map(|why| (instance.number, why)));
                ending.is_none()
            });
        }
        outcome.endings.sort_by_key(|&(number, _)| number);
        outcome
    }
}

impl Instance {
    fn tick(&mut self, clock: Clock, outcome: &mut Outcome) -> Option<Ending> {
        let runs_out = |own: Clock, left: &mut i64| {
            *left -= i64::from(own == clock);
            *left == 0
        };
        for ((own, period, kind, amount), left) in
            pulses(self.modifier, self.stacks).into_iter().zip(&mut self.until_pulses)
        {
            if runs_out(own, left) {
                *left = period;
                outcome.add_pulses(kind, 1, amount.into());
            }
        }
        if let (Some((own, period)), Some(left)) = (decay(self.modifier), &mut self.until_decay)
            && runs_out(own, left)
        {
            (*left, self.stacks) = (period, self.stacks - 1);
        }
        if self.stacks == 0 {
            return Some(Ending::Decayed);
        }
        self.lasts.iter_mut().any(|(own, left)| runs_out(*own, left)).then_some(Ending::Expired)
    }
}
