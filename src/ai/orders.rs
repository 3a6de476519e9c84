//! Where units go.

use effects_runtime::{CityId, PlayerId};

use crate::game::Game;
use crate::mechanics::movement::can_reach;
use crate::unit::{Class, FULL_HEALTH, Unit, UnitKind};

impl Game {
    /// Sends each unit against its target. One that has none goes home, or flies to a weaker city.
    pub(crate) fn command_units(&mut self, player: PlayerId) {
        for index in self.units_where(|unit| unit.owner == player) {
            let unit = self.units[index];
            if let Some(city) = self.target_of(&unit) {
                if self.advance(index, self[city].place, 1) {
                    match unit.kind {
                        UnitKind::Spy => self.infiltrate(index, city),
                        UnitKind::Nuke => self.strike(index, city),
                        _ => self.attack(index, city),
                    }
                }
            } else if let Some(city) = self.shelter(&unit) {
                self.reinforce(index, city);
            } else {
                self.advance(index, self[unit.home].place, 0);
            }
        }
    }

    /// The nearest known city where a unit has work to do. A badly hurt unit has none.
    fn target_of(&self, unit: &Unit) -> Option<CityId> {
        let stats = unit.kind.stats();
        if unit.health <= FULL_HEALTH / 2 || (unit.is_military() && stats.attack == 0) {
            return None;
        }
        let has_work = |&city: &CityId| {
            let rival = self.owner(city);
            let is_enemy = self.are_at_war(unit.owner, rival);
            match unit.kind {
                UnitKind::Spy => is_enemy || (rival != unit.owner && !self.has_embassy(unit.owner, rival)),
                _ => is_enemy && (stats.class == Class::Land || !self.garrison(city).is_empty()),
            }
        };
        let is_open =
            |&city: &CityId| can_reach(unit, self[city].place) && self.knows_tile(unit.owner, self[city].place);
        self.state.cities().filter(has_work).filter(is_open).min_by_key(|&city| self[city].place.distance(unit.place))
    }

    fn reinforce(&mut self, index: usize, from: CityId) {
        let unit = self.units[index];
        if unit.is_military()
            && unit.kind.stats().class == Class::Land
            && let Some((guards, weakest)) =
                self.state.cities_of(unit.owner).map(|city| (self.garrison(city).len(), city)).min()
            && guards + 1 < self.garrison(from).len()
        {
            self.airlift(index, weakest);
        }
    }
}
