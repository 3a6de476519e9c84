//! The record of what happened in a match.

use effects_runtime::{CityId, PlayerId};
use serde::{Deserialize, Serialize};

use crate::game::Game;

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// When.
    pub turn: i32,
    /// What sort of thing.
    pub topic: Topic,
    /// A sentence, without its full stop.
    pub text: String,
}

macro_rules! topics {
    ($($topic:ident),* $(,)?) => {
        /// A sort of event.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum Topic { $($topic),* }

        impl Topic {
            /// Every topic.
            pub const ALL: &[Self] = &[$(Self::$topic),*];
        }
    };
}

topics! {
    Founding, Growth, SizeLimit, Famine, Disorder, Pollution, Building, Wonder, Minting, Sale,
    Discovery, BorrowedTech, FreeTech, Anarchy, InstantGovernment,
    Veteran, Promotion, Recovery, Upgrade, Airlift, Sinking, Battle, Casualties, Conquest, Ruin,
    NuclearStrike, Interception, Embassy, Duel, Sabotage, FoiledSabotage, Revolt, War, Peace,
    SpaceshipPart, Launch, Arrival,
}

impl Game {
    /// Records a sentence whose subject is a player.
    pub(crate) fn record(&mut self, topic: Topic, player: PlayerId, deed: impl AsRef<str>) {
        let text = format!("{} {}", self[player].name, deed.as_ref());
        self.chronicle.push(Event { turn: self.turn, topic, text });
    }

    /// Records a sentence whose subject is a city.
    pub(crate) fn record_in(&mut self, topic: Topic, city: CityId, deed: impl AsRef<str>) {
        let text = format!("{} ({}) {}", self[city].name, self[self.owner(city)].name, deed.as_ref());
        self.chronicle.push(Event { turn: self.turn, topic, text });
    }
}
