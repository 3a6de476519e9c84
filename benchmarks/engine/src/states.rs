//! `State` in a game of 10,000 cities beside one of 100.
//!
//! Both are asked about their first 100 cities, which are the same, so that cache misses are set aside.

use std::hint::black_box;

use effects_runtime::CityId;
use figures::{Figure, best_time};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::RULESET;
use crate::rules::{Building, Effect, Government, State, Tech};

const PLAYERS: usize = 10;
const ASKED: usize = 100;

pub fn time() -> anyhow::Result<()> {
    let [large, small] = [random_game(10_000)?, random_game(ASKED)?].map(times);
    for (workload, (ours_ns, peer_ns)) in ["state_all_effects", "state_sell_and_build", "state_transfer"].into_iter().zip(large.into_iter().zip(small)) {
        Figure { ruleset: RULESET, workload, facts: "state_of_10000_cities", peer: "state_of_100_cities", ours_ns, peer_ns }.print();
    }
    Ok(())
}

/// Nanoseconds a city, for each workload.
fn times(mut game: State) -> [f64; 3] {
    let cities: Vec<CityId> = game.cities().take(ASKED).collect();
    let players: Vec<_> = game.players().collect();
    let query = best_time(ASKED, || {
        for &city in black_box(&cities) {
            black_box(&Effect::amounts(&game.city(city)));
        }
    });
    let rebuild = best_time(ASKED, || {
        for &city in black_box(&cities) {
            game.sell(city, Building::Temple).and_then(|()| game.build(city, Building::Temple)).expect("every city has a temple");
        }
    });
    let mut turn = 0;
    let transfer = best_time(ASKED, || {
        turn += 1;
        for &city in black_box(&cities) {
            game.transfer_city(city, players[(city.index() + turn) % PLAYERS]).expect("no city is destroyed");
        }
    });
    [query, rebuild, transfer].map(|pass| pass / ASKED as f64)
}

fn random_game(cities: usize) -> anyhow::Result<State> {
    let (mut game, mut random) = (State::new(), SmallRng::seed_from_u64(1));
    let players: Vec<_> = (0..PLAYERS).map(|_| game.add_player()).collect();
    for &player in &players {
        game.set_government(player, *Government::ALL.choose(&mut random).expect("there are governments"));
        for &tech in Tech::ALL.iter().filter(|_| random.random_bool(0.3)) {
            game.learn(player, tech);
        }
    }
    for index in 0..cities {
        let city = game.add_city_on(players[index % PLAYERS], random.random_range(0..8));
        for &building in Building::ALL {
            if (building == Building::Temple || random.random_bool(0.3)) && game.check_build(city, building).is_ok() {
                game.build(city, building)?;
            }
        }
    }
    Ok(game)
}
