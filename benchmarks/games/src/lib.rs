//! Workloads on real games' `.rules`, and a [`Race`] that sets any peer beside them.
//!
//! Each workload has seeded random actors, and asks about them in a random order. There are too many for a branch
//! predictor to learn. The games' rules and data are compiled and read from the folder `shared` beside the checkout.

pub mod aoe2;
pub mod exile;
pub mod pokemon;
mod race;
mod random;

pub use race::{Options, Race, Way, Workload};

/// The folder of the games' rules and data.
pub const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/language/games");
