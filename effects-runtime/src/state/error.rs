//! The steps that a `State` refuses.

use core::fmt::{self, Display};

use super::{CityId, PlayerId};
use crate::text::Shown;

/// A step that a [`State`](super::State) refused. The state is unchanged.
///
/// Buildings are given by rule name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateError {
    /// The city was destroyed, or belongs to another state.
    NoSuchCity(CityId),
    /// The player belongs to another state.
    NoSuchPlayer(PlayerId),
    /// The city already has this building.
    AlreadyBuilt(&'static str),
    /// The city does not have this building.
    NotBuilt(&'static str),
    /// Another city has this great wonder.
    WonderStands(&'static str),
    /// This great wonder was built and has been destroyed.
    WonderDestroyed(&'static str),
}

impl Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchCity(city) => write!(f, "there is no city {}", city.index()),
            Self::NoSuchPlayer(player) => write!(f, "there is no player {}", player.index()),
            Self::AlreadyBuilt(name) => write!(f, "the city already has {}", Shown(name)),
            Self::NotBuilt(name) => write!(f, "the city does not have {}", Shown(name)),
            Self::WonderStands(name) => write!(f, "{} is a great wonder, and another city has it", Shown(name)),
            Self::WonderDestroyed(name) => write!(f, "{} is a great wonder, and was destroyed", Shown(name)),
        }
    }
}

impl core::error::Error for StateError {}
