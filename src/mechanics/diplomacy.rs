//! Reputation, love, war and peace.

use effects_runtime::PlayerId;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::Effect;

/// Reputation and love are out of this.
pub const SCALE: i32 = 1000;
/// A player declares war when its love falls this far below 0, and makes peace this far above.
const TIPPING_POINT: i32 = 150;
const DISGRACE_OF_WAR: i32 = 200;

/// How one player stands with another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relation {
    /// How much it likes the other, from -1000 to 1000.
    pub love: i32,
    /// Always the same on both sides.
    pub is_at_war: bool,
    /// Whether one of its spies has opened an embassy there.
    pub has_embassy: bool,
}

/// A player's disgrace a turn later: 2 less, and `Regen_Reputation` less again.
pub fn faded_disgrace(disgrace: i32, regen_reputation: i32) -> i32 {
    (disgrace - 2 - regen_reputation).clamp(0, SCALE)
}

/// The love for a player a turn later. Peace breeds rivalry, war wearies, and disgrace repels.
pub fn next_love(relation: Relation, their_disgrace: i32, their_gain_ai_love: i32) -> i32 {
    let drift = if relation.is_at_war { 12 } else { -5 };
    (relation.love + drift - their_disgrace / 200 + their_gain_ai_love).clamp(-SCALE, SCALE)
}

impl Game {
    pub(crate) fn meet_rivals(&mut self) {
        for player in self.state.players() {
            for rival in self.state.players().filter(|&rival| rival != player) {
                self.relation(player, rival).love = self.dice.random_range(0..400);
            }
        }
    }

    /// Mends a player's reputation, and lets each rival think again about war and peace with them.
    /// Peace takes an embassy, on either side.
    pub fn conduct_diplomacy(&mut self, player: PlayerId) {
        let amounts = Effect::amounts(&self.state.player(player));
        let disgrace = faded_disgrace(self[player].disgrace, amounts[Effect::RegenReputation]);
        self[player].disgrace = disgrace;
        for rival in self.state.players().filter(|&rival| rival != player) {
            if self.state.cities_of(rival).next().is_none() {
                continue;
            }
            let can_talk = self.has_embassy(player, rival) || self.has_embassy(rival, player);
            let relation = self.relation(rival, player);
            relation.love = next_love(*relation, disgrace, amounts[Effect::GainAiLove]);
            if !relation.is_at_war && relation.love <= -TIPPING_POINT {
                self.set_war(player, rival, true);
                self.disgrace(rival, DISGRACE_OF_WAR);
                self.record(Topic::War, rival, format!("declares war on {}", self[player].name));
            } else if relation.is_at_war && relation.love >= TIPPING_POINT && can_talk {
                self.set_war(player, rival, false);
                self.record(Topic::Peace, rival, format!("makes peace with {}", self[player].name));
            }
        }
    }

    /// Whether a player has an embassy with a rival, or `Have_Embassies` in its place.
    pub fn has_embassy(&self, player: PlayerId, rival: PlayerId) -> bool {
        self[player].relations.get(&rival).is_some_and(|relation| relation.has_embassy)
            || Effect::HaveEmbassies.amount(&self.state.player(player)) > 0
    }

    /// Whether two players are at war.
    pub fn are_at_war(&self, player: PlayerId, rival: PlayerId) -> bool {
        self[player].relations.get(&rival).is_some_and(|relation| relation.is_at_war)
    }

    /// How `player` stands with `rival`.
    pub fn relation(&mut self, player: PlayerId, rival: PlayerId) -> &mut Relation {
        self[player].relations.entry(rival).or_default()
    }

    pub(crate) fn disgrace(&mut self, player: PlayerId, amount: i32) {
        self[player].disgrace = (self[player].disgrace + amount).min(SCALE);
    }

    /// Both sides start a war or a peace with the same feelings, so that neither ends it at once.
    fn set_war(&mut self, one: PlayerId, other: PlayerId, is_at_war: bool) {
        let love = if is_at_war { -TIPPING_POINT } else { TIPPING_POINT };
        for (player, rival) in [(one, other), (other, one)] {
            let relation = self.relation(player, rival);
            *relation = Relation { love, is_at_war, ..*relation };
        }
    }
}
