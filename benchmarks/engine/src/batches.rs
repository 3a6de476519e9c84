//! `batch` beside a loop of single calls, and `par_batch` beside `batch`.
//!
//! The targets are drawn at random from all the games' queries, so no order can be learnt.

use std::hint::black_box;

use anyhow::ensure;
use figures::{Figure, best_times};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use crate::RULESET;
use crate::game::{Game, Query};
use crate::rules::Effect;
use crate::workloads::{self, Workload};

const ROUNDS: usize = 101;

type Fill = fn(&[Effect], &[Query<'_>], &mut [i32]);

const BATCH: Fill = |effects, targets, amounts| Effect::batch(effects, targets, amounts);
const PAR_BATCH: Fill = |effects, targets, amounts| Effect::par_batch(effects, targets, amounts);

pub fn check(games: &[Game]) -> anyhow::Result<()> {
    for workload in workloads::all() {
        let targets = draw(&workload, games, 2000);
        let [single, serial, parallel] = [single_calls, BATCH, PAR_BATCH].map(|fill| {
            let mut amounts = vec![0; targets.len() * workload.effects.len()];
            fill(&workload.effects, &targets, &mut amounts);
            amounts
        });
        ensure!(single == serial && single == parallel, "{}: a batch differs from single calls", workload.name);
    }
    Ok(())
}

pub fn time(games: &[Game]) {
    let compare = |workload: &Workload, name: &str, count, ours: Fill, peer, theirs: Fill| {
        let targets = draw(workload, games, count);
        let (effects, targets, calls) = (&workload.effects, &targets, count * workload.effects.len());
        let [mut ours, mut theirs] = [ours, theirs].map(|fill| {
            let mut amounts = vec![0; calls];
            move || fill(black_box(effects), black_box(targets), black_box(&mut amounts))
        });
        let [ours_ns, peer_ns] = best_times(ROUNDS, calls, [&mut ours, &mut theirs]).map(|ns| ns / calls as f64);
        Figure { ruleset: RULESET, workload: &format!("{name}_{}", workload.name), facts: "game", peer, ours_ns, peer_ns }.print();
    };
    let [_, _, city, tile, defender] = workloads::all();
    for workload in [&city, &tile, &defender] {
        compare(workload, "batch", 10_000, BATCH, "single_calls", single_calls);
    }
    compare(&tile, "par_batch", 1_000_000, PAR_BATCH, "batch", BATCH);
}

fn draw<'a>(workload: &Workload, games: &'a [Game], count: usize) -> Vec<Query<'a>> {
    let queries: Vec<_> = games.iter().flat_map(|game| workload.questions(game).into_iter().map(|question| game.query(question))).collect();
    let mut random = SmallRng::seed_from_u64(1);
    (0..count).filter_map(|_| queries.choose(&mut random).copied()).collect()
}

fn single_calls(effects: &[Effect], targets: &[Query<'_>], amounts: &mut [i32]) {
    for (target, row) in targets.iter().zip(amounts.chunks_mut(effects.len())) {
        for (effect, amount) in effects.iter().zip(row) {
            *amount = effect.amount(target);
        }
    }
}
