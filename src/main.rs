//! Prints a city's effects with their sources.

use effects_runtime::StateError;
use example_game::rules::{Building, Effect, State, Tech};

fn main() -> Result<(), StateError> {
    let mut game = State::new();
    let player = game.add_player();
    let capital = game.add_city(player);
    game.learn(player, Tech::Stargazing);
    for &building in Building::ALL {
        game.build(capital, building)?;
    }
    let city = game.city(capital);
    for (effect, amount) in Effect::amounts(&city).iter().filter(|&(_, amount)| amount != 0) {
        println!("{effect}: {amount}");
        for part in effect.explain(&city) {
            println!("  {part}");
        }
    }
    Ok(())
}
