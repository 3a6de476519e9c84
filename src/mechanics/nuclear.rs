//! Nuclear weapons.

use effects_runtime::CityId;

use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Effect, Facts, Special};

const DISGRACE_OF_A_STRIKE: i32 = 400;

/// Whether a player may build nuclear weapons.
pub fn may_build_nukes(player: &impl Facts) -> bool {
    Effect::EnableNuke.amount(player) > 0
}

/// Whether a city's `Nuke_Proof` stops a strike this far from it.
pub fn is_shielded(distance: i32, nuke_proof: i32) -> bool {
    nuke_proof > 0 && distance <= nuke_proof
}

impl Game {
    /// Spends a nuke on a city. Unless any city but the attacker's own stops it, it kills half the
    /// citizens and every unit there, and leaves fallout.
    pub fn strike(&mut self, nuke: usize, city: CityId) {
        let (attacker, place, name) = (self.units[nuke].owner, self[city].place, self[city].name.clone());
        self.units[nuke].health = 0;
        self.disgrace(attacker, DISGRACE_OF_A_STRIKE);
        let shield = self.state.cities().filter(|&guard| self.owner(guard) != attacker).find(|&guard| {
            is_shielded(self[guard].place.distance(place), Effect::NukeProof.amount(&self.state.city(guard)))
        });
        if let Some(guard) = shield {
            self.record_in(Topic::Interception, guard, format!("shoots down a nuke aimed at {name}"));
            return;
        }
        self.record(Topic::NuclearStrike, attacker, format!("drops a nuke on {name}"));
        for unit in self.units_where(|unit| unit.place == place) {
            self.units[unit].health = 0;
        }
        for point in place.around(1) {
            self.map[point].specials.insert(Special::Fallout);
        }
        self.kill_citizens(city, self[city].size / 2);
    }
}
