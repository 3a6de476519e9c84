//! Corruption and waste: the trade and shields lost far from the capital.

use effects_runtime::{CityId, PlayerId};

use super::percent;
use crate::game::Game;
use crate::rules::{Building, Effect, Facts};

/// The distance of every city whose owner has no capital.
const WITHOUT_CAPITAL: i32 = 15;

/// What is lost of `amount`: `rate` percent for each tile of distance, less `reduction` percent of that.
pub fn loss(amount: i32, distance: i32, rate: i32, reduction: i32) -> i32 {
    let unchecked = percent(amount, distance * rate).min(amount);
    (unchecked - percent(unchecked, reduction)).clamp(0, amount)
}

/// Whether a building would make a city a capital.
pub fn makes_capital(city: &impl Facts, building: Building) -> bool {
    building.would_give(city)[Effect::CapitalCity] > 0
}

impl Game {
    /// The player's cities that have `Capital_City`.
    pub fn capitals(&self, player: PlayerId) -> impl Iterator<Item = CityId> {
        self.state.cities_of(player).filter(|&city| Effect::CapitalCity.amount(&self.state.city(city)) > 0)
    }

    /// How far a city is from its owner's nearest capital.
    pub fn distance_to_capital(&self, city: CityId) -> i32 {
        let distances = self.capitals(self.owner(city)).map(|capital| self[capital].place.distance(self[city].place));
        distances.min().unwrap_or(WITHOUT_CAPITAL)
    }
}
