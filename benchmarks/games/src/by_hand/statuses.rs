//! Timed statuses, with sixteen bytes for each. They hold deadlines, so a frame only reads one that is not due.

use anyhow::{Context, bail};
use games_benchmark::exile::rules::{Modifier, Modifiers};
use games_benchmark::exile::{Advance, FRAME, FRAMES_IN_A_PASS};

use super::ByHand;

/// Times are in nanoseconds.
const SECOND: i64 = 1_000_000_000;
const POISON_PERIOD: i64 = SECOND / 10;
const POISON_PULSES: i16 = 20;

pub struct Battlefield {
    now: i64,
    frame: i64,
    actors: Vec<Vec<Status>>,
}

#[derive(Clone, Copy)]
struct Status {
    /// When it next pulses, or else ends.
    due: i64,
    hit: i32,
    pulses_left: i16,
    sort: Sort,
}

#[derive(Clone, Copy)]
enum Sort {
    Charge,
    Poison,
    Ignite,
}

impl ByHand for Advance {
    type World = Battlefield;

    fn world(&self) -> anyhow::Result<Battlefield> {
        let actors = self.actors.iter().map(statuses).collect::<Result<_, _>>()?;
        Ok(Battlefield { now: 0, frame: FRAME.as_nanos().try_into()?, actors })
    }

    fn pass_by_hand(&self, world: &mut Battlefield, mut take: impl FnMut(i64)) {
        let mut ended = Vec::new();
        for _ in 0..FRAMES_IN_A_PASS {
            world.now += world.frame;
            for statuses in &mut world.actors {
                let (hurt, mut endings) = (advance(statuses, world.now, &mut ended), 0);
                while let Some(Status { sort, hit, .. }) = ended.pop() {
                    statuses.push(fresh(sort, hit, world.now));
                    endings += 1;
                }
                take(hurt);
                take(endings);
            }
        }
    }
}

/// Gives the millionths of the poisons' pulses.
#[inline]
fn advance(statuses: &mut Vec<Status>, now: i64, ended: &mut Vec<Status>) -> i64 {
    let (mut hurt, mut position) = (0, 0);
    while let Some(status) = statuses.get_mut(position) {
        if status.due > now {
            position += 1;
            continue;
        }
        if status.pulses_left > 0 {
            hurt += i64::from(status.hit) * 30_000;
            status.pulses_left -= 1;
            status.due += POISON_PERIOD;
        }
        if status.pulses_left == 0 {
            ended.push(statuses.swap_remove(position));
        }
    }
    hurt
}

#[inline]
fn fresh(sort: Sort, hit: i32, now: i64) -> Status {
    let (wait, pulses_left) = match sort {
        Sort::Charge => (10 * SECOND, 0),
        Sort::Poison => (POISON_PERIOD, POISON_PULSES),
        Sort::Ignite => (4 * SECOND, 0),
    };
    Status { due: now + wait, hit, pulses_left, sort }
}

fn statuses(modifiers: &Modifiers) -> anyhow::Result<Vec<Status>> {
    let mut statuses = Vec::with_capacity(modifiers.len());
    for instance in modifiers.iter() {
        let left = instance.durations().next().context("a status has no duration")?.left.millionths() * 1000;
        statuses.push(match instance.modifier() {
            Modifier::FrenzyCharge { .. } | Modifier::EnduranceCharge { .. } => {
                Status { due: left, hit: 0, pulses_left: 0, sort: Sort::Charge }
            }
            Modifier::Ignite { hit } => Status { due: left, hit, pulses_left: 0, sort: Sort::Ignite },
            Modifier::Poison { hit } => {
                let later = (left - 1) / POISON_PERIOD;
                let pulses_left = (later + 1).try_into()?;
                Status { due: left - later * POISON_PERIOD, hit, pulses_left, sort: Sort::Poison }
            }
            other => bail!("{other:?} is no status"),
        });
    }
    Ok(statuses)
}
