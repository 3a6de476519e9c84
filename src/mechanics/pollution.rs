//! Pollution, from shields and from citizens.

use effects_runtime::{CityId, Set};
use rand::seq::IndexedRandom;

use super::city::Ledger;
use super::{count, percent};
use crate::chronicle::Topic;
use crate::game::Game;
use crate::map;
use crate::rules::{Effect, Facts, Special, Tech};

/// The pollution that nature absorbs.
pub const ABSORBED: i32 = 20;
const POLLUTING_TECHS: [Tech; 3] = [Tech::Steam, Tech::Wings, Tech::Fission];
const CLEANING_CHANCE: i32 = 10;

/// The chance, in percent, that a city fouls a tile this turn.
pub fn pollution(shields: i32, size: i32, polluting_techs: i32, prod_pct: i32, pop_pct: i32) -> i32 {
    let industry = percent(shields, (100 + prod_pct).max(0));
    let citizens = percent(size * polluting_techs, (100 + pop_pct).max(0)) / 4;
    (industry + citizens - ABSORBED).max(0)
}

/// [`pollution`] for a city whose owner knows `techs`.
pub fn city_pollution(city: &impl Facts, shields: i32, size: i32, techs: Set<Tech>) -> i32 {
    let polluting_techs = count(techs & POLLUTING_TECHS.into());
    pollution(shields, size, polluting_techs, Effect::PolluProdPct.amount(city), Effect::PolluPopPct.amount(city))
}

impl Game {
    pub(crate) fn pollute(&mut self, city: CityId, ledger: &Ledger) {
        if self.chance(ledger.pollution)
            && let Some(&point) = ledger.worked_tiles.choose(&mut self.dice)
        {
            self.map[point].specials.insert(Special::Pollution);
            self.record_in(Topic::Pollution, city, "fouls one of its fields");
        }
    }

    /// The game has no workers, so a fouled tile recovers by chance.
    pub(crate) fn clean_up_pollution(&mut self) {
        let filth = Set::from([Special::Pollution, Special::Fallout]);
        for point in map::points() {
            let specials = self.map[point].specials;
            if !(specials & filth).is_empty() && self.chance(CLEANING_CHANCE) {
                self.map[point].specials = specials - filth;
            }
        }
    }
}
