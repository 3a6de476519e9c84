//! What the game prints: the chronicle, the standings and a city's sheet.

mod sheet;
mod wording;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use effects_runtime::PlayerId;

use crate::game::Game;
use crate::map;
use crate::mechanics::diplomacy::SCALE;
use crate::rules::Government;
pub use sheet::Sheet;

/// The whole report on a match, with the sheet of the city that has the most buildings.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a>(pub &'a Game);

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.0;
        chronicle(game, f)?;
        standings(game, f)?;
        match game.state.cities().max_by_key(|&city| game.state.buildings(city).len()) {
            Some(city) => write!(f, "\n{}", Sheet(game, city)),
            None => Ok(()),
        }
    }
}

fn chronicle(game: &Game, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "Chronicle: the first event of each sort")?;
    let mut told = BTreeSet::new();
    for event in game.chronicle.iter().filter(|event| told.insert(event.topic)) {
        writeln!(f, "{:>5}  {}.", event.turn, event.text)?;
    }
    Ok(())
}

fn standings(game: &Game, f: &mut Formatter<'_>) -> fmt::Result {
    let citizens = |player: PlayerId| game.state.cities_of(player).map(|city| game[city].size).sum::<i32>();
    let mut players: Vec<_> = game.state.players().collect();
    players.sort_by_key(|&player| Reverse((game.winner == Some(player), citizens(player))));

    writeln!(f, "\nStandings after turn {}", game.turn)?;
    writeln!(f, "  Nation   Government    Cities  Citizens  Techs   Gold  Reputation  Tiles known  Ship parts")?;
    for player in players {
        let nation = &game[player];
        writeln!(
            f,
            "  {:<9}{:<14}{:>6}{:>10}{:>7}{:>7}{:>12}{:>13}{:>12}",
            nation.name,
            game.state.government(player).map_or("", Government::label),
            game.state.cities_of(player).count(),
            citizens(player),
            game.state.techs(player).len(),
            nation.gold,
            SCALE - nation.disgrace,
            map::points().filter(|&point| game.knows_tile(player, point)).count(),
            nation.spaceship.parts.iter().sum::<i32>(),
        )?;
    }
    Ok(())
}
