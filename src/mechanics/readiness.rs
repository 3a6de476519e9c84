//! Keeping units fit: recovery, veterans and upgrades. Missiles count as aircraft here.

use effects_runtime::PlayerId;

use super::with_bonus;
use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Effect, Facts};
use crate::unit::{Class, FULL_HEALTH, UnitKind};

const PROMOTION_CHANCE: i32 = 30;

/// A unit's health after a turn: a point more, and `Unit_Recover`. In a city with `*_Regen`, all of it.
pub fn healed(health: i32, unit_recover: i32, regen: i32) -> i32 {
    if regen > 0 { FULL_HEALTH } else { (health + 1 + unit_recover).clamp(health, FULL_HEALTH) }
}

/// Whether a city's new units of this class are veterans.
pub fn trains_veterans(city: &impl Facts, class: Class) -> bool {
    by_class(class, [Effect::LandVeteran, Effect::SeaVeteran, Effect::AirVeteran]).amount(city) > 0
}

/// The chance, in percent, that the winner of a fight is promoted. `*_Vet_Combat` adds a share of it.
pub fn promotion_chance(player: &impl Facts, class: Class) -> i32 {
    let effect = by_class(class, [Effect::LandVetCombat, Effect::SeaVetCombat, Effect::AirVetCombat]);
    with_bonus(PROMOTION_CHANCE, effect.amount(player))
}

fn by_class(class: Class, [land, sea, air]: [Effect; 3]) -> Effect {
    match class {
        Class::Land => land,
        Class::Sea => sea,
        Class::Air | Class::Missile => air,
    }
}

impl Game {
    /// Gives each of a player's wounded units a turn's rest.
    pub fn heal_units(&mut self, player: PlayerId) {
        let recover = Effect::UnitRecover.amount(&self.state.player(player));
        for index in self.units_where(|unit| unit.owner == player && unit.health < FULL_HEALTH) {
            let unit = self.units[index];
            let effect = by_class(unit.kind.stats().class, [Effect::LandRegen, Effect::SeaRegen, Effect::AirRegen]);
            let regen = self.shelter(&unit).map_or(0, |city| effect.amount(&self.state.city(city)));
            self.units[index].health = healed(unit.health, recover, regen);
            if regen > 0 {
                self.record(Topic::Recovery, player, format!("restores a wounded {:?} in one turn", unit.kind));
            }
        }
    }

    /// Upgrades as many outdated units as `Upgrade_Unit` allows, oldest first.
    pub fn upgrade_units(&mut self, player: PlayerId) {
        let mut allowance = Effect::UpgradeUnit.amount(&self.state.player(player));
        for index in self.units_where(|unit| unit.owner == player) {
            let old = self.units[index].kind;
            if allowance > 0
                && let Some(new) = self.successor(player, old)
            {
                self.units[index].kind = new;
                self.record(Topic::Upgrade, player, format!("turns a {old:?} into a {new:?}"));
                allowance -= 1;
            }
        }
    }

    /// The type that has made this one outdated for a player.
    pub(crate) fn successor(&self, player: PlayerId, kind: UnitKind) -> Option<UnitKind> {
        kind.stats().successor.filter(|next| self.knows(player, next.stats().tech))
    }
}
