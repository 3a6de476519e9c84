//! The steps that a `State` refuses.

use core::fmt::{self, Display};

use super::{CityId, PlayerId};
use crate::text::Shown;

/// A step that a [`State`](super::State) refused. The state is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateError {
    /// The city was destroyed, or this state never had it.
    #[non_exhaustive]
    NoSuchCity {
        /// The id that was given.
        city: CityId,
    },
    /// This state has no such player.
    #[non_exhaustive]
    NoSuchPlayer {
        /// The id that was given.
        player: PlayerId,
    },
    /// The city already has this building.
    #[non_exhaustive]
    AlreadyBuilt {
        /// The building's rule name.
        building: &'static str,
    },
    /// The city does not have this building.
    #[non_exhaustive]
    NotBuilt {
        /// The building's rule name.
        building: &'static str,
    },
    /// Another city has this great wonder.
    #[non_exhaustive]
    WonderStands {
        /// The building's rule name.
        building: &'static str,
    },
    /// This great wonder was built and has been destroyed.
    #[non_exhaustive]
    WonderDestroyed {
        /// The building's rule name.
        building: &'static str,
    },
}

impl Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchCity { city } => write!(f, "there is no city {}", city.index()),
            Self::NoSuchPlayer { player } => write!(f, "there is no player {}", player.index()),
            Self::AlreadyBuilt { building } => write!(f, "the city already has {}", Shown(building)),
            Self::NotBuilt { building } => write!(f, "the city does not have {}", Shown(building)),
            Self::WonderStands { building } => {
                write!(f, "{} is a great wonder, and another city has it", Shown(building))
            }
            Self::WonderDestroyed { building } => write!(f, "{} is a great wonder, and was destroyed", Shown(building)),
        }
    }
}

impl core::error::Error for StateError {}
