//! The spaceship. The first to arrive wins the match.

use effects_runtime::PlayerId;
use serde::{Deserialize, Serialize};

use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Building, Effect, Facts};

/// The effect that marks the parts of each section, and how many of them a ship needs.
const SECTIONS: [(Effect, i32); 3] = [(Effect::SsStructural, 4), (Effect::SsComponent, 2), (Effect::SsModule, 2)];
const VOYAGE_TURNS: i32 = 15;

/// A ship, on the ground or on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spaceship {
    /// The parts of its frame, its drive and its living quarters.
    pub parts: [i32; 3],
    /// Once it is launched, the turn when it arrives.
    pub arrival: Option<i32>,
}

impl Spaceship {
    pub(crate) fn add(&mut self, section: usize) {
        self.parts[section] += 1;
    }

    fn lacks(self, section: usize) -> bool {
        self.parts[section] < SECTIONS[section].1
    }
}

/// The position in [`Spaceship::parts`] that a building adds to, if it is a part.
pub fn section_of(city: &impl Facts, building: Building) -> Option<usize> {
    let gives = building.would_give(city);
    SECTIONS.iter().position(|&(effect, _)| gives[effect] > 0)
}

impl Game {
    /// Whether a player has `Enable_Space`, and room for another part of this section.
    pub(crate) fn may_add(&self, player: PlayerId, section: usize) -> bool {
        Effect::EnableSpace.amount(&self.state.player(player)) > 0 && self[player].spaceship.lacks(section)
    }

    /// Launches a finished ship, or lands one that is due.
    pub(crate) fn fly_spaceship(&mut self, player: PlayerId) {
        let ship = self[player].spaceship;
        if ship.arrival.is_none() && !(0..SECTIONS.len()).any(|section| ship.lacks(section)) {
            self[player].spaceship.arrival = Some(self.turn + VOYAGE_TURNS);
            self.record(Topic::Launch, player, "launches its spaceship");
        } else if ship.arrival == Some(self.turn) && self.winner.is_none() {
            self.winner = Some(player);
            self.record(Topic::Arrival, player, "reaches the stars, and wins");
        }
    }
}
