//! What a player knows of the map. Units are only ever sent against cities that are known.

use effects_runtime::PlayerId;

use crate::game::Game;
use crate::map::Point;
use crate::rules::Effect;

/// Whether a tile is known.
pub fn is_known(is_explored: bool, has_city: bool, reveal_cities: i32, reveal_map: i32) -> bool {
    is_explored || reveal_map > 0 || (has_city && reveal_cities > 0)
}

impl Game {
    /// [`is_known`] for a player and a tile.
    pub fn knows_tile(&self, player: PlayerId, point: Point) -> bool {
        let facts = self.state.player(player);
        let (is_explored, has_city) = (self[player].explored.contains(&point), self.city_at(point).is_some());
        is_known(is_explored, has_city, Effect::RevealCities.amount(&facts), Effect::RevealMap.amount(&facts))
    }

    pub(crate) fn explore(&mut self, player: PlayerId, centre: Point, radius: i32) {
        self[player].explored.extend(centre.around(radius));
    }
}
