//! `batch` beside a loop of single calls, and `par_batch` beside `batch`.
//!
//! Unrelated targets are drawn at random from all the games' queries. A scan takes one query of each game,
//! and moves it to tiles of that game that are drawn at random. So no order can be learnt.

use std::hint::black_box;

use anyhow::ensure;
use figures::{Figure, best_times};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use crate::RULESET;
use crate::game::{Game, Query, Tile};
use crate::rules::{Effect, Facts};
use crate::workloads::{self, Workload};

const ROUNDS: usize = 41;

type Fill<T> = fn(&[Effect], &T, &mut [i32]);

struct Scan<'a> {
    shared: Query<'a>,
    tiles: Vec<&'a Tile>,
}

impl<'a> Scan<'a> {
    fn target(&self, tile: &'a Tile) -> Query<'a> {
        Query { tile: Some(tile), ..self.shared }
    }
}

fn for_unrelated<'a>() -> [Fill<Vec<Query<'a>>>; 3] {
    [
        |effects, targets, amounts| Effect::par_batch(effects, targets, amounts),
        |effects, targets, amounts| Effect::batch(effects, targets, amounts),
        |effects, targets, amounts| single_calls(effects, targets, amounts),
    ]
}

fn for_scans<'a>() -> [Fill<Scan<'a>>; 2] {
    [
        |effects, scan, amounts| Effect::batch_with(effects, &scan.tiles, |tile| scan.target(tile), amounts),
        |effects, scan, amounts| single_calls(effects, scan.tiles.iter().map(|tile| scan.target(tile)), amounts),
    ]
}

pub fn check(games: &[Game]) -> anyhow::Result<()> {
    for workload in workloads::regular() {
        let agree = agree(&workload, for_unrelated(), &unrelated(&workload, games, 2000), 2000)
            && scans(&workload, games, 100).iter().all(|scan| agree(&workload, for_scans(), scan, 100));
        ensure!(agree, "{}: a batch differs from single calls", workload.name);
    }
    Ok(())
}

fn agree<T, const N: usize>(workload: &Workload, fills: [Fill<T>; N], targets: &T, count: usize) -> bool {
    let answers = fills.map(|fill| {
        let mut amounts = vec![-1; count * workload.effects.len()];
        fill(&workload.effects, targets, &mut amounts);
        amounts
    });
    answers.iter().all(|amounts| *amounts == answers[0])
}

pub fn time(games: &[Game]) {
    let [par_batch, batch, single] = for_unrelated();
    let [_, _, city, tile, defender] = workloads::regular();
    for workload in [&city, &tile, &defender] {
        compare(workload, ["batch", "single_calls"], [batch, single], &[unrelated(workload, games, 10_000)], 10_000);
    }
    for workload in [&tile, &defender] {
        compare(workload, ["scan", "single_calls"], for_scans(), &scans(workload, games, 10_000), 10_000);
    }
    compare(&tile, ["par_batch", "batch"], [par_batch, batch], &[unrelated(&tile, games, 1_000_000)], 1_000_000);
}

/// Each of `batches` has `count` targets.
fn compare<T>(workload: &Workload, [name, peer]: [&str; 2], fills: [Fill<T>; 2], batches: &[T], count: usize) {
    let cells = count * workload.effects.len();
    let [mut ours, mut theirs] = fills.map(|fill| {
        let mut amounts = vec![0; cells];
        move || batches.iter().for_each(|batch| fill(black_box(&workload.effects), black_box(batch), black_box(&mut amounts)))
    });
    let calls = cells * batches.len();
    let [ours_ns, peer_ns] = best_times(ROUNDS, calls, [&mut ours, &mut theirs]).map(|ns| ns / calls as f64);
    Figure { ruleset: RULESET, workload: &format!("{name}_{}", workload.name), facts: "game", peer, ours_ns, peer_ns }.print();
}

fn unrelated<'a>(workload: &Workload, games: &'a [Game], count: usize) -> Vec<Query<'a>> {
    let queries: Vec<_> = games.iter().flat_map(|game| workload.questions(game).into_iter().map(|question| game.query(question))).collect();
    draw(&queries, count).copied().collect()
}

fn scans<'a>(workload: &Workload, games: &'a [Game], count: usize) -> Vec<Scan<'a>> {
    let scan = |game: &'a Game| Some(Scan { shared: game.query(workload.questions(game).first()?), tiles: draw(&game.tiles, count).collect() });
    games.iter().filter_map(scan).collect()
}

fn draw<T>(choices: &[T], count: usize) -> impl Iterator<Item = &T> {
    let mut random = SmallRng::seed_from_u64(1);
    (0..count).filter_map(move |_| choices.choose(&mut random))
}

fn single_calls(effects: &[Effect], targets: impl IntoIterator<Item: Facts>, amounts: &mut [i32]) {
    for (target, row) in targets.into_iter().zip(amounts.chunks_mut(effects.len())) {
        for (effect, amount) in effects.iter().zip(row) {
            *amount = effect.amount(&target);
        }
    }
}
