//! Choosing what a city builds. A building is judged only by what the rules say it would give.

use effects_runtime::CityId;
use rand::seq::IndexedRandom;

use super::worth::{Needs, worth};
use crate::game::Game;
use crate::mechanics::city::Ledger;
use crate::mechanics::output::{FOOD_EFFECTS, SHIELD_EFFECTS, TRADE_EFFECTS, on_tile};
use crate::mechanics::production::Project;
use crate::mechanics::{growth, treasury};
use crate::rules::{Building, Effect};
use crate::unit::UnitKind;

impl Game {
    /// A defender first, then settlers, then by chance a unit, and otherwise the best building.
    pub(crate) fn choose_project(&mut self, city: CityId, ledger: &Ledger) -> Option<Project> {
        let needs = self.needs(city, ledger);
        let units = UnitKind::ALL.into_iter().filter(|&kind| self.can_start(city, Project::Unit(kind)));
        let has_few = |&kind: &UnitKind| self.units_where(|unit| unit.home == city && unit.kind == kind).len() < 2;
        let units: Vec<UnitKind> = units.filter(has_few).collect();

        let defender = units.iter().find(|&&kind| kind != UnitKind::Spy && kind.stats().attack == 0);
        if let (0, Some(&kind)) = (ledger.pressures.garrison, defender) {
            return Some(Project::Unit(kind));
        }
        if self[city].size > 1 && self.can_start(city, Project::Settlers) {
            return Some(Project::Settlers);
        }
        if self.chance(if needs.is_at_war { 40 } else { 15 })
            && let Some(&kind) = units.choose(&mut self.dice)
        {
            return Some(Project::Unit(kind));
        }
        let buildings =
            Building::ALL.iter().copied().filter(|&building| self.can_start(city, Project::Building(building)));
        let rated = buildings.map(|building| (self.rate(city, building, &needs), building));
        rated.filter(|&(rating, _)| rating > 0).max().map(|(_, building)| Project::Building(building))
    }

    /// What a building is worth here, less its upkeep, for each 100 shields that it costs.
    fn rate(&self, city: CityId, building: Building, needs: &Needs<'_>) -> i64 {
        let facts = self.state.city(city);
        let is_on_tiles =
            |effect: &Effect| [FOOD_EFFECTS, SHIELD_EFFECTS, TRADE_EFFECTS].as_flattened().contains(effect);
        let value = |(effect, amount): (Effect, i32)| if amount == 0 { 0 } else { worth(effect, amount, needs) };

        // `would_give` leaves out what a better building of the same group already gives.
        let in_city = building.would_give(&facts);
        let mut total: i64 = in_city.iter().filter(|(effect, _)| !is_on_tiles(effect)).map(value).sum();
        if building.effects().iter().any(|effect| is_on_tiles(&effect)) {
            for &point in &needs.ledger.worked_tiles {
                let on_tile = building.would_give(&on_tile(&facts, self.map[point]));
                total += on_tile.iter().filter(|(effect, _)| is_on_tiles(effect)).map(value).sum::<i64>();
            }
        }
        let upkeep = i64::from(treasury::upkeep_in(&facts, building)) * if needs.is_poor { 200 } else { 50 };
        100 * (total - upkeep) / i64::from(building.cost().max(1))
    }

    fn needs<'a>(&self, city: CityId, ledger: &'a Ledger) -> Needs<'a> {
        let owner = self.owner(city);
        Needs {
            ledger,
            room_to_grow: growth::size_limit_of(&self.state.city(city)).map(|limit| limit - self[city].size),
            is_at_war: self.state.players().any(|rival| self.are_at_war(owner, rival)),
            is_poor: self[owner].gold < 20,
        }
    }
}
