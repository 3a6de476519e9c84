//! The games' formulas as a careful programmer would write them in Rust, with the same exact answers.
//!
//! Each has its own compact actors, made beforehand from the workload's. Like ours, it works every answer out from the
//! facts and the list of modifiers, and keeps no totals between calls. Unlike ours, it trusts the game's numbers to be
//! small, and so clamps nothing and guards against no overflow.

mod affixes;
mod aoe2;
mod hit;
mod sheet;
mod statuses;

use std::hint::black_box;

use games_benchmark::{Race, Way, Workload};

const PEER: &str = "by_hand";

/// A workload that has also been written by hand.
pub trait ByHand: Workload {
    /// Its actors and data, in the form that suits that code.
    type World;

    fn world(&self) -> anyhow::Result<Self::World>;

    /// As [`Workload::pass`].
    fn pass_by_hand(&self, world: &mut Self::World, take: impl FnMut(i64));
}

pub fn race<W: ByHand>(race: &Race<W>) -> anyhow::Result<()> {
    let (workload, mut answers) = (&race.workload, Vec::new());
    workload.pass_by_hand(&mut workload.world()?, |answer| answers.push(answer));
    race.check(PEER, &answers)?;
    let mut world = workload.world()?;
    race.time(Way::Compiled, PEER, || timed_pass(workload, &mut world));
    Ok(())
}

#[inline(never)]
fn timed_pass<W: ByHand>(workload: &W, world: &mut W::World) {
    let mut sum = 0_i64;
    black_box(workload).pass_by_hand(black_box(world), |answer| sum = sum.wrapping_add(answer));
    black_box(sum);
}
