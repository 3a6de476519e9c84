//! A role-playing game's rules, against every peer.

use std::hint::black_box;

use effects_compiler::model::Model;
use effects_runtime::{Kind, Set};
use own_game_benchmark::rules::{Effect, Rules, Target};
use own_game_benchmark::{Fighter, by_hand, fighters};

use crate::gauge::Gauge;
use crate::layout::Absence;
use crate::race::Race;

/// Too many for a branch predictor to learn.
const MANY: usize = 4096;
/// `bevy_gauge` keeps a copy of the rules for each, and with more it would mostly wait for memory.
const FEW: usize = 64;

pub fn compare(model: &Model) -> anyhow::Result<()> {
    let fighters = fighters(MANY);
    with_race(model, "fighter_one", &fighters, false, |race| {
        let answers = race.calls.iter().map(|&(target, effect)| by_hand::amount(effect, &fighters[target]));
        race.check("by_hand", answers)?;
        race.time("by_hand", || ask_each(&fighters, race.calls, by_hand::amount));
        race.against_scripts()
    })?;
    with_race(model, "fighter_all", &fighters, true, |race| {
        race.check("by_hand", fighters.iter().flat_map(by_hand::amounts))?;
        race.time("by_hand", || ask_all(&fighters, by_hand::amounts));
        race.against_scripts()
    })?;
    against_gauge(model, &fighters[..FEW], &fighters[FEW..])
}

/// Our side is the same in the first two, since it keeps no answers, and a change is one store to a field.
fn against_gauge(model: &Model, before: &[Fighter], others: &[Fighter]) -> anyhow::Result<()> {
    const PEER: &str = "bevy_gauge";
    let after: Vec<_> = before.iter().enumerate().map(|(turn, fighter)| changed(fighter, turn, others)).collect();
    let there_and_back = [after.as_slice(), before].concat();
    let mut gauge = Gauge::new::<Rules>(model, &targets(before), &targets(&after))?;
    with_race(model, "fighter_all_after_change", &there_and_back, true, |race| {
        let mut answers = Vec::new();
        gauge.change_and_read(|amount| answers.push(amount))?;
        race.check(PEER, answers)?;
        race.time(PEER, || gauge.change_and_read(keep).expect("it has just worked"));
        Ok(())
    })?;
    let stats = gauge.stats();
    with_race(model, "fighter_all_cached", before, true, |race| {
        race.check(PEER, stats.iter().flat_map(|stats| gauge.read_all(stats)))?;
        race.time(PEER, || black_box(&stats).iter().flat_map(|stats| gauge.read_all(stats)).for_each(keep));
        Ok(())
    })?;
    with_race(model, "fighter_one_cached", before, false, |race| {
        let read = |&(target, effect): &(usize, Effect)| gauge.read(stats[target], effect.index());
        race.check(PEER, race.calls.iter().map(read))?;
        race.time(PEER, || black_box(race.calls).iter().map(read).for_each(keep));
        Ok(())
    })
}

fn with_race(
    model: &Model,
    workload: &str,
    fighters: &[Fighter],
    asks_for_all: bool,
    run: impl FnOnce(&Race<'_, Rules>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let calls_on = |target| Effect::ALL.iter().map(move |&effect| (target, effect));
    let calls: Vec<_> = (0..fighters.len()).flat_map(calls_on).collect();
    let ours =
        || if asks_for_all { ask_all(fighters, Effect::amounts) } else { ask_each(fighters, &calls, Effect::amount) };
    run(&Race {
        ruleset: "own-game",
        workload,
        facts: "game",
        model,
        absence: Absence::Never,
        targets: &targets(fighters),
        calls: &calls,
        together: asks_for_all.then_some(Effect::ALL),
        ours: &ours,
    })
}

fn targets(fighters: &[Fighter]) -> Vec<Target> {
    fighters.iter().map(Target::of).collect()
}

#[inline(never)]
fn ask_all<T>(fighters: &[Fighter], amounts: impl Fn(&Fighter) -> T) {
    for fighter in black_box(fighters) {
        black_box(&amounts(fighter));
    }
}

#[inline(never)]
fn ask_each(fighters: &[Fighter], calls: &[(usize, Effect)], amount: impl Fn(Effect, &Fighter) -> i32) {
    for &(target, effect) in black_box(calls) {
        keep(amount(effect, &fighters[target]));
    }
}

fn keep(amount: i32) {
    black_box(amount);
}

/// The fighter with one fact changed. Eight kinds of change take turns.
fn changed(fighter: &Fighter, turn: usize, others: &[Fighter]) -> Fighter {
    let (mut new, pick) = (fighter.clone(), turn / 8 * 3);
    let other = |differs: &dyn Fn(&Fighter) -> bool| {
        others[turn..].iter().find(|other| differs(other)).expect("thousands of random fighters vary")
    };
    match turn % 8 {
        0 => new.auras = toggled(new.auras, pick),
        1 => new.foe_auras = toggled(new.foe_auras, pick),
        2 => new.equipped[pick % new.equipped.len()] = u8::from(new.equipped[pick % new.equipped.len()] == 0),
        3 => new.weapon = other(&|other| other.weapon != fighter.weapon).weapon,
        4 => new.terrain = other(&|other| other.terrain != fighter.terrain).terrain,
        5 => new.foe_race = other(&|other| other.foe_race != fighter.foe_race).foe_race,
        6 => new.wounds = other(&|other| other.wounds != fighter.wounds).wounds,
        _ => new.level = other(&|other| other.level != fighter.level).level,
    }
    new
}

fn toggled<K: Kind>(set: Set<K>, pick: usize) -> Set<K> {
    K::ALL.iter().copied().filter(|&value| set.contains(value) != (value.index() == pick % K::ALL.len())).collect()
}
