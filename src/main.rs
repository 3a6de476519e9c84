//! Plays a match between computer players, and prints how it went.

use std::io::{self, Write};

use clap::error::{ContextKind, ContextValue};
use clap::{Command, arg, value_parser};
use example_game::game::Game;
use example_game::report::Report;

fn main() -> io::Result<()> {
    let mut command = Command::new("example-game")
        .about("Plays a match between computer players. The same seed gives the same match.")
        .arg(
            arg!(--seed <N> "Chooses the map and every roll of the dice")
                .default_value("1")
                .value_parser(value_parser!(u64)),
        )
        .arg(
            arg!(--turns <N> "Stops after this many turns, unless a spaceship arrives first")
                .default_value("250")
                .value_parser(value_parser!(i32).range(0..=2000)),
        );
    let flags = command.clone().try_get_matches().unwrap_or_else(|mut error| {
        // On its own, clap shows the usage for an unknown flag but not for a bad value.
        error.insert(ContextKind::Usage, ContextValue::StyledStr(command.render_usage()));
        error.exit()
    });

    let mut game = Game::new(*flags.get_one("seed").expect("it has a default"));
    game.play_until(*flags.get_one("turns").expect("it has a default"));
    match write!(io::stdout(), "{}", Report(&game)) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
