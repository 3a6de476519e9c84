//! How cities grow, shrink and fall.

use effects_runtime::{CityId, PlayerId};

use super::percent;
use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Effect, Facts};

/// The size at which a city stops growing, before any effect.
pub const NATURAL_LIMIT: i32 = 8;

/// The food that a city of this size must store to grow.
pub fn store_capacity(size: i32) -> i32 {
    5 * (size + 1)
}

/// The food in store just after a city has grown or shrunk to `size`.
pub fn food_kept(size: i32, growth_food: i32) -> i32 {
    percent(store_capacity(size), growth_food.clamp(0, 100))
}

/// The size at which a city stops growing, if there is one.
pub fn size_limit(size_adj: i32, size_unlimit: i32) -> Option<i32> {
    (size_unlimit <= 0).then_some(NATURAL_LIMIT + size_adj)
}

/// [`size_limit`] for a city.
pub fn size_limit_of(city: &impl Facts) -> Option<i32> {
    size_limit(Effect::SizeAdj.amount(city), Effect::SizeUnlimit.amount(city))
}

impl Game {
    /// Adds a turn's surplus. A full store adds a citizen, and an overdrawn one takes any but the last.
    pub fn store_food(&mut self, city: CityId, surplus: i32) {
        let (size, food) = (self[city].size, self[city].food + surplus);
        self[city].food = food.clamp(0, store_capacity(size));
        if food < 0 && size > 1 {
            self.resize(city, size - 1);
            self.record_in(Topic::Famine, city, format!("starves down to size {}", size - 1));
        } else if food >= store_capacity(size) {
            if size_limit_of(&self.state.city(city)).is_some_and(|limit| size >= limit) {
                self.record_in(Topic::SizeLimit, city, format!("cannot grow past size {size}"));
            } else {
                self.resize(city, size + 1);
                self.record_in(Topic::Growth, city, format!("grows to size {}", size + 1));
            }
        }
    }

    fn resize(&mut self, city: CityId, size: i32) {
        self[city].size = size;
        self[city].food = food_kept(size, Effect::GrowthFood.amount(&self.state.city(city)));
    }

    /// Takes citizens by force. A city with none left is gone, but its wonders' surviving effects stay.
    pub(crate) fn kill_citizens(&mut self, city: CityId, number: i32) {
        self[city].size -= number;
        if self[city].size <= 0 {
            self.record_in(Topic::Ruin, city, "is left in ruins");
            self.disband_units_of(city);
            self.state.destroy_city(city).expect("the city stands");
        }
    }

    /// Gives a city to another player. `State` takes away what made it a capital.
    pub(crate) fn hand_over(&mut self, city: CityId, player: PlayerId) {
        self.disband_units_of(city);
        self.state.transfer_city(city, player).expect("the city stands");
        self[city].project = None;
    }

    fn disband_units_of(&mut self, city: CityId) {
        let is_inside = |place, owner| place == self[city].place && owner == self.owner(city);
        for unit in self.units_where(|unit| unit.home == city || is_inside(unit.place, unit.owner)) {
            self.units[unit].health = 0;
        }
    }
}
