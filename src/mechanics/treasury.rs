//! Gold: upkeep, minting and debt.

use effects_runtime::PlayerId;

use super::PLENTY;
use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Building, Effect, Facts, Target};

/// What a building costs each turn: nothing if `Upkeep_Free` covers it, otherwise the full price.
pub fn upkeep(listed: i32, upkeep_free: i32) -> i32 {
    if listed <= upkeep_free { 0 } else { listed.clamp(0, PLENTY) }
}

/// [`upkeep`] for a building of a city. It is the target, so rows with the range Local count.
pub fn upkeep_in(city: &impl Facts, building: Building) -> i32 {
    upkeep(building.upkeep(), Effect::UpkeepFree.amount(&Target::of(city).with_building(building)))
}

/// Whether working on this building turns shields into gold. Such a building is never finished.
pub fn mints_gold(city: &impl Facts, building: Building) -> bool {
    building.would_give(city)[Effect::ProdToGold] > 0
}

impl Game {
    pub(crate) fn earn(&mut self, player: PlayerId, gold: i32) {
        self[player].gold = self[player].gold.saturating_add(gold);
    }

    /// A player in debt sells the building that is dearest to keep, for a gold a shield.
    pub(crate) fn settle_debts(&mut self, player: PlayerId) {
        if self[player].gold >= 0 {
            return;
        }
        let state = &self.state;
        let owned = state.cities_of(player).flat_map(|city| state.buildings(city).iter().map(move |b| (city, b)));
        let priced = owned.map(|(city, building)| (upkeep_in(&state.city(city), building), city, building));
        if let Some((1.., city, building)) = priced.max() {
            self.state.sell(city, building).expect("the city has it");
            self.earn(player, building.cost());
            self.record_in(Topic::Sale, city, format!("sells its {building} to pay a debt"));
        }
    }
}
