//! Attacks on cities. Units never fight in the open.

use effects_runtime::CityId;
use rand::RngExt;

use super::{readiness, with_bonus};
use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Effect, Facts};
use crate::unit::{Class, Unit};

/// A strength in tenths, with a veteran's half more and then a bonus in percent.
pub fn strength(listed: i32, is_veteran: bool, bonus: i32) -> i32 {
    with_bonus(listed * if is_veteran { 15 } else { 10 }, bonus)
}

/// The [`strength`] of a unit that defends a city against this class of attacker.
pub fn defence(city: &impl Facts, defender: &Unit, attacker: Class) -> i32 {
    let effect = match attacker {
        Class::Land => Effect::LandDefend,
        Class::Sea => Effect::SeaDefend,
        Class::Air => Effect::AirDefend,
        Class::Missile => Effect::MissileDefend,
    };
    strength(defender.kind.stats().defence, defender.is_veteran, effect.amount(city))
}

/// The citizens that die with a city's defender.
pub fn casualties(unit_no_lose_pop: i32) -> i32 {
    i32::from(unit_no_lose_pop <= 0)
}

impl Game {
    /// Fights a city's best defender to the death. If it has none, a land unit takes the city.
    pub fn attack(&mut self, attacker: usize, city: CityId) {
        let Unit { kind, owner, is_veteran, .. } = self.units[attacker];
        let (stats, facts, name) = (kind.stats(), self.state.city(city), self[city].name.clone());
        let defenders =
            self.garrison(city).into_iter().map(|unit| (defence(&facts, &self.units[unit], stats.class), unit));
        let Some((defence, defender)) = defenders.max() else {
            if stats.class == Class::Land {
                self.record(Topic::Conquest, owner, format!("takes {name} from {}", self[self.owner(city)].name));
                self.hand_over(city, owner);
                self.units[attacker].place = self[city].place;
            }
            return;
        };
        let casualties = casualties(Effect::UnitNoLosePop.amount(&facts));

        let attack = strength(stats.attack, is_veteran, 0);
        while self.units[attacker].is_alive() && self.units[defender].is_alive() {
            let hit = if self.dice.random_range(0..=attack + defence) < attack { defender } else { attacker };
            self.units[hit].health -= 1;
        }
        let has_won = self.units[attacker].is_alive();
        if stats.class == Class::Missile {
            self.units[attacker].health = 0;
        }
        let result = if has_won { "wins" } else { "loses" };
        self.record(Topic::Battle, owner, format!("attacks {name} with a {kind:?}, and {result}"));
        self.promote(if has_won { attacker } else { defender });
        if has_won && casualties > 0 {
            self.record_in(Topic::Casualties, city, "loses a citizen with its defender");
            self.kill_citizens(city, casualties);
        }
    }

    fn promote(&mut self, index: usize) {
        let unit = self.units[index];
        let chance = readiness::promotion_chance(&self.state.player(unit.owner), unit.kind.stats().class);
        if unit.is_alive() && !unit.is_veteran && self.chance(chance) {
            self.units[index].is_veteran = true;
            self.record(Topic::Promotion, unit.owner, format!("promotes a {:?} after a fight", unit.kind));
        }
    }
}
