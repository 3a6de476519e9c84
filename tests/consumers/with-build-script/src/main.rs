//! Edition 2024, with a build script, under strict lints.

#![forbid(missing_docs, unsafe_code)]
#![deny(warnings, clippy::pedantic)]

/// The ruleset that is edited between builds.
pub mod rules {
    include!(concat!(env!("OUT_DIR"), "/buildings.rs"));
}

/// The ruleset with tests.
pub mod hero {
    include!(concat!(env!("OUT_DIR"), "/hero.rs"));
}

fn main() -> Result<(), effects_runtime::StateError> {
    let mut game = rules::State::new();
    let player = game.add_player();
    let city = game.add_city(player);
    game.build(city, rules::Building::Temple)?;
    println!("{}", rules::Effect::MakeContent.amount(&game.city(city)) + i32::try_from(rules::Government::ALL.len()).unwrap());
    Ok(())
}
