//! Compiled code beside the interpreter, on Freeciv 2.0's default ruleset and a random game.
//!
//! `cargo bench -p freeciv20-benchmark`, in `benchmarks/`. The throughput counts effects.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use effects_runtime::CityId;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

mod rules {
    effects_macros::effects!("../../../shared/corpus/2.0/default", allow = [spaceship_part]);
}
use rules::{Building, Effect, Government, Rules, State, Tech};

const RULESET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus/2.0/default");
/// Enough that the branch predictor cannot learn the answers.
const CITIES: usize = 1024;
const CALLS: usize = 65_536;

fn random_game(random: &mut SmallRng) -> State {
    let mut game = State::new();
    for _ in 0..16 {
        let player = game.add_player();
        game.set_government(player, *Government::ALL.choose(random).unwrap());
        let progress = random.random_range(0.0..0.3);
        for &tech in Tech::ALL.iter().filter(|_| random.random_bool(progress)) {
            game.learn(player, tech);
        }
    }
    let players: Vec<_> = game.players().collect();
    for _ in 0..CITIES {
        let city = game.add_city_on(*players.choose(random).unwrap(), random.random_range(0..4));
        let wealth = random.random_range(0.1..0.7);
        for &building in Building::ALL {
            if random.random_bool(if building.is_wonder() { 0.003 } else { wealth })
                && game.check_build(city, building).is_ok()
            {
                game.build(city, building).unwrap();
            }
        }
    }
    game
}

fn lookups(criterion: &mut Criterion) {
    let mut random = SmallRng::seed_from_u64(1);
    let game = random_game(&mut random);
    let cities: Vec<CityId> = game.cities().collect();
    let with_rules: Vec<_> = Effect::ALL.iter().copied().filter(|effect| !effect.rules().is_empty()).collect();
    let calls: Vec<_> =
        (0..CALLS).map(|_| (*with_rules.choose(&mut random).unwrap(), *cities.choose(&mut random).unwrap())).collect();
    let interpreted: Rules = effects_compiler::load(RULESET).unwrap();
    assert!(cities.iter().all(|&city| Effect::amounts(&game.city(city)) == interpreted.amounts(&game.city(city))));

    let mut group = criterion.benchmark_group("one effect, chosen at run time");
    group.throughput(Throughput::Elements(CALLS as u64));
    group.bench_function("compiled", |timer| {
        timer.iter(|| black_box(&calls).iter().map(|&(effect, city)| effect.amount(&game.city(city))).sum::<i32>());
    });
    group.bench_function("interpreted", |timer| {
        timer.iter(|| {
            black_box(&calls).iter().map(|&(effect, city)| interpreted.amount(effect, &game.city(city))).sum::<i32>()
        });
    });
    group.finish();

    let mut group = criterion.benchmark_group("all effects of a city");
    group.throughput(Throughput::Elements((CITIES * Effect::ALL.len()) as u64));
    group.bench_function("compiled", |timer| {
        timer.iter(|| black_box(&cities).iter().for_each(|&city| _ = black_box(Effect::amounts(&game.city(city)))));
    });
    group.bench_function("interpreted", |timer| {
        timer.iter(|| black_box(&cities).iter().for_each(|&city| _ = black_box(interpreted.amounts(&game.city(city)))));
    });
    group.finish();
}

criterion_group!(benches, lookups);
criterion_main!(benches);
