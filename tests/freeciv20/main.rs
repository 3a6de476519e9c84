//! The generated API of a Freeciv 2.0 ruleset, as a game uses it.

mod agreement;
mod collections;
mod lookups;
mod saved;
mod state;

mod rules {
    effects_macros::effects!("tests/freeciv20/ruleset");
}

use effects_runtime::{CityId, PlayerId};
use rules::{Building, State};

/// A game with one player, and one city that has these buildings.
fn city_with(buildings: &[Building]) -> (State, PlayerId, CityId) {
    let mut game = State::new();
    let player = game.add_player();
    let city = game.add_city(player);
    for &building in buildings {
        game.build(city, building).unwrap();
    }
    (game, player, city)
}
