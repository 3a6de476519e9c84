//! Governments, and changing them.

use effects_runtime::PlayerId;

use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Effect, Facts, Government};

/// What a government means for a city.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// The percent of trade and shields lost for each tile from the capital.
    pub loss_per_tile: i32,
    /// The most units that each calm a citizen.
    pub martial_law: i32,
    /// The unhappiness from each unit in the field.
    pub unhappiness_per_unit: i32,
}

/// The policy of the target's government.
pub fn policy(target: &impl Facts) -> Policy {
    let (loss_per_tile, martial_law, unhappiness_per_unit) = match target.government() {
        None | Some(Government::Anarchy) => (10, 3, 0),
        Some(Government::Chiefdom) => (6, 3, 0),
        Some(Government::Kingdom) => (4, 3, 1),
        Some(Government::Commonwealth) => (2, 1, 1),
        Some(Government::Federation) => (1, 0, 2),
    };
    Policy { loss_per_tile, martial_law, unhappiness_per_unit }
}

/// Whether a player may choose a government.
pub fn is_open(knows_its_tech: bool, any_government: i32) -> bool {
    knows_its_tech || any_government > 0
}

/// The turns of anarchy between two governments.
pub fn anarchy_turns(no_anarchy: i32) -> i32 {
    if no_anarchy > 0 { 0 } else { 3 }
}

impl Game {
    /// Moves towards the best government that is open: the last of them in the ruleset.
    pub fn govern(&mut self, player: PlayerId) {
        let facts = self.state.player(player);
        let any_government = Effect::AnyGovernment.amount(&facts);
        let turns = anarchy_turns(Effect::NoAnarchy.amount(&facts));
        let may_choose = |choice: &&Government| is_open(self.knows(player, choice.required_tech()), any_government);
        let Some(&best) = Government::ALL.iter().rfind(may_choose) else { return };

        if self[player].anarchy > 0 {
            self[player].anarchy -= 1;
        } else if self.state.government(player) == Some(best) {
            return;
        } else if turns == 0 {
            self.record(Topic::InstantGovernment, player, format!("becomes a {best} overnight"));
        } else {
            self[player].anarchy = turns;
            self.record(Topic::Anarchy, player, format!("falls into anarchy on its way to a {best}"));
        }
        let government = if self[player].anarchy > 0 { Government::Anarchy } else { best };
        self.state.set_government(player, government);
    }
}
