//! Spies: embassies, duels, revolts and sabotage.

use effects_runtime::{CityId, PlayerId};

use super::{percent, with_bonus};
use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Effect, Facts};
use crate::unit::UnitKind;

/// The gold that makes a city change sides. The nearer its capital, the dearer.
///
/// `Incite_Dist_Pct` multiplies the distance. An amount of 0 means that no rule counts, and leaves it alone.
pub fn incite_cost(size: i32, distance: i32, incite_dist_pct: i32) -> i32 {
    let distance = if incite_dist_pct == 0 { distance } else { percent(distance, incite_dist_pct).max(0) };
    400 * size / (distance + 3)
}

/// The chance, in percent, that a city's own spy beats an intruder: even, but for `Spy_Resistant`.
pub fn duel_chance(city: &impl Facts) -> i32 {
    let defender = with_bonus(100, Effect::SpyResistant.amount(city));
    100 * defender / (100 + defender)
}

/// The chance, in percent, that sabotage fails. Spies here always aim at a chosen building.
pub fn foiling_chance(city: &impl Facts) -> i32 {
    Effect::SpyResistant.amount(city).clamp(0, 100)
}

impl Game {
    /// The [`incite_cost`] of a city. A capital, or a city with `No_Incite`, has no price.
    pub fn price_of_revolt(&self, city: CityId) -> Option<i32> {
        let amount = |effect: Effect| effect.amount(&self.state.city(city));
        let is_for_sale = amount(Effect::NoIncite) <= 0 && amount(Effect::CapitalCity) <= 0;
        is_for_sale.then(|| incite_cost(self[city].size, self.distance_to_capital(city), amount(Effect::InciteDistPct)))
    }

    /// Spends a spy on a rival's city: an embassy if there is none, else a revolt, else sabotage.
    pub fn infiltrate(&mut self, spy: usize, city: CityId) {
        let (player, rival, place) = (self.units[spy].owner, self.owner(city), self[city].place);
        self.units[spy].health = 0;
        if !self.has_embassy(player, rival) {
            self.relation(player, rival).has_embassy = true;
            self.record(Topic::Embassy, player, format!("opens an embassy in {}", self[rival].name));
            return;
        }
        for guard in self.units_where(|unit| unit.kind == UnitKind::Spy && unit.owner == rival && unit.place == place) {
            if self.chance(duel_chance(&self.state.city(city))) {
                self.record_in(Topic::Duel, city, "is saved by its own spy");
                return;
            }
            self.units[guard].health = 0;
        }
        match self.price_of_revolt(city).filter(|&price| price <= self[player].gold) {
            Some(price) => {
                self.record_in(Topic::Revolt, city, format!("goes over to {} for {price} gold", self[player].name));
                self.earn(player, -price);
                self.hand_over(city, player);
            }
            None => self.sabotage(player, city),
        }
    }

    /// Aims at the dearest building that is no wonder.
    fn sabotage(&mut self, player: PlayerId, city: CityId) {
        let ordinary = self.state.buildings(city).iter().filter(|building| !building.is_wonder());
        let Some(building) = ordinary.max_by_key(|building| building.cost()) else { return };
        if self.chance(foiling_chance(&self.state.city(city))) {
            self.record_in(Topic::FoiledSabotage, city, format!("catches a saboteur at its {building}"));
        } else {
            self.state.sell(city, building).expect("the city has it");
            self.record(Topic::Sabotage, player, format!("wrecks the {building} of {}", self[city].name));
        }
    }
}
