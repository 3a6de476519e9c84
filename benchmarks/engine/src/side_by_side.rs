//! Times our code on the engine's workloads, as its driver times the engine.
//!
//! Each call's target and effect come from memory that the optimiser cannot see into, and no answer is kept.

use std::hint::black_box;

use anyhow::ensure;
use figures::{CALLS_IN_A_ROUND, Figure, best_time, best_times};
use serde_json::Value;

use crate::RULESET;
use crate::game::{Game, Query};
use crate::rules::{Effect, Facts, Target};
use crate::workloads::{self, Digest, Workload};

/// Checks every workload against the answers recorded in the games.
pub fn check_recorded(games: &[Game]) -> anyhow::Result<()> {
    for workload in workloads::all() {
        let mut recorded = Digest::default();
        for game in games {
            let questions = workload.questions(game);
            recorded.extend(
                workload
                    .calls(&questions)
                    .iter()
                    .map(|(question, effect)| question.expect.get(effect).copied().unwrap_or(0)),
            );
        }
        ensure!(recorded.calls > 0, "the games have no query for {}", workload.name);
        check(&workload, games, recorded)?;
    }
    Ok(())
}

fn check(workload: &Workload, games: &[Game], expected: Digest) -> anyhow::Result<()> {
    let (mut from_game, mut from_targets) = (Digest::default(), Digest::default());
    for game in games {
        let (queries, targets) = targets(workload, game);
        from_game.extend(answers(workload, &queries));
        from_targets.extend(answers(workload, &targets));
    }
    ensure!(
        [from_game, from_targets] == [expected; 2],
        "{}: the engine has {expected:?}, and we {from_game:?} and {from_targets:?}",
        workload.name
    );
    Ok(())
}

/// `engine` is what its driver printed for these games.
pub fn time(games: &mut [Game], engine: &Value) -> anyhow::Result<()> {
    for workload in workloads::all() {
        let digest: Digest = serde_json::from_value(engine[workload.name].clone())?;
        let peer_ns: f64 = serde_json::from_value(engine[workload.name]["ns_per_effect"].clone())?;
        check(&workload, games, digest)?;
        let (mut from_game, mut from_targets) = (0.0, 0.0);
        for game in &*games {
            let (queries, targets) = targets(&workload, game);
            from_game += pass_time(&workload, &queries);
            from_targets += pass_time(&workload, &targets);
        }
        for (facts, total) in [("game", from_game), ("target", from_targets)] {
            let ours_ns = total / digest.calls as f64;
            Figure { ruleset: RULESET, workload: workload.name, facts, peer: "freeciv", ours_ns, peer_ns }.print();
        }
    }

    // The engine keeps no such sets, so this is beside what it takes for all effects of each city.
    let upkeep: f64 = games.iter_mut().map(|game| best_time(1000, || black_box(&mut *game).refresh())).sum();
    let cities: usize = games.iter().map(|game| game.cities.len()).sum();
    let [per_effect, effects] = [&engine["city_no_culture"]["ns_per_effect"], &engine["effect_types"]]
        .map(|number| number.as_f64().unwrap_or(f64::NAN));
    let (ours_ns, peer_ns) = (upkeep / cities as f64, per_effect * effects);
    Figure {
        ruleset: RULESET,
        workload: "rebuild_all_sets_per_city",
        facts: "game",
        peer: "freeciv_whole_city",
        ours_ns,
        peer_ns,
    }
    .print();
    Ok(())
}

fn targets<'a>(workload: &Workload, game: &'a Game) -> (Vec<Query<'a>>, Vec<Target>) {
    let queries: Vec<_> = workload.questions(game).into_iter().map(|question| game.query(question)).collect();
    let targets = queries.iter().map(Target::of).collect();
    (queries, targets)
}

fn answers(workload: &Workload, targets: &[impl Facts]) -> Vec<i32> {
    let answer = |(target, effect): (_, Effect)| {
        if workload.asks_for_all { Effect::amounts(target)[effect] } else { effect.amount(target) }
    };
    workload.calls(targets).into_iter().map(answer).collect()
}

/// Nanoseconds for all of one game's calls.
#[inline(never)]
fn pass_time(workload: &Workload, targets: &[impl Facts]) -> f64 {
    let calls = workload.calls(targets);
    if workload.asks_for_all {
        // This works out every effect, which is more than the workload asks for.
        return best_pass(workload, calls.len(), || {
            for target in black_box(targets) {
                black_box(&Effect::amounts(target));
            }
        });
    }
    best_pass(workload, calls.len(), || {
        black_box(black_box(&calls[..]).iter().map(|&(target, effect)| i64::from(effect.amount(target))).sum::<i64>());
    })
}

/// A pass can be as few as five calls. So, as in the driver, a round is a plain loop with no call between its passes.
fn best_pass(workload: &Workload, calls: usize, pass: impl Fn()) -> f64 {
    let passes = CALLS_IN_A_ROUND.div_ceil(calls.max(1));
    let mut round = || (0..passes).for_each(|_| pass());
    best_times(workload.rounds(), CALLS_IN_A_ROUND, [&mut round])[0] / passes as f64
}
