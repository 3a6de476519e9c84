//! Learning techs: by science, from rivals, and as a gift.

use effects_runtime::PlayerId;
use rand::seq::IndexedRandom;

use super::count;
use crate::chronicle::Topic;
use crate::game::Game;
use crate::rules::{Effect, Tech};

/// The science that the next tech takes.
pub fn tech_cost(techs_known: i32) -> i32 {
    30 + 5 * techs_known * techs_known
}

/// Whether `Tech_Parasite` brings a tech that this many rivals know.
pub fn is_borrowed(rivals_who_know: i32, tech_parasite: i32) -> bool {
    tech_parasite > 0 && rivals_who_know >= tech_parasite
}

impl Game {
    /// Takes what `Tech_Parasite` brings, then buys one tech if the science is there.
    pub fn research(&mut self, player: PlayerId) {
        let parasite = Effect::TechParasite.amount(&self.state.player(player));
        for &tech in Tech::ALL {
            let knowers = self.state.players().filter(|&rival| self.state.techs(rival).contains(tech));
            if is_borrowed(count(knowers), parasite) && self.state.learn(player, tech) {
                self.record(Topic::BorrowedTech, player, format!("picks up {tech} from its rivals"));
            }
        }
        let cost = tech_cost(count(self.state.techs(player)));
        if self[player].science >= cost
            && let Some(tech) = self.learn_any(player)
        {
            self[player].science -= cost;
            self.record(Topic::Discovery, player, format!("discovers {tech}"));
        }
    }

    pub(crate) fn grant_techs(&mut self, player: PlayerId, number: i32) {
        for _ in 0..number {
            let Some(tech) = self.learn_any(player) else { return };
            self.record(Topic::FreeTech, player, format!("is handed {tech} for free"));
        }
    }

    /// Learns a random tech of those whose prerequisites are known.
    fn learn_any(&mut self, player: PlayerId) -> Option<Tech> {
        let known = self.state.techs(player);
        let is_next =
            |tech: &Tech| !known.contains(*tech) && !tech.is_removed() && (tech.required_techs() - known).is_empty();
        let next: Vec<Tech> = Tech::ALL.iter().copied().filter(is_next).collect();
        let &tech = next.choose(&mut self.dice)?;
        self.state.learn(player, tech);
        Some(tech)
    }
}
