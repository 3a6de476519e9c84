//! An action role-playing game in the manner of Path of Exile, where nearly everything is a modifier.

mod characters;
mod frames;
mod questions;

pub use characters::Character;
pub use frames::{Advance, FRAME, FRAMES_IN_A_PASS};
pub use questions::{ApplyReadRemove, Hit, Sheet};

pub mod rules {
    effects_macros::effects!("../../../shared/language/games/action_rpg/exile.rules", allow = [warnings]);
}

const GAME: &str = "exile";
const FILE: &str = "action_rpg/exile.rules";
