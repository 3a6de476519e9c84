//! Lowers a ruleset's files to the model. No later stage knows what Freeciv is.

#[macro_use]
mod examples;
mod choice;
mod context;
mod family;
mod fields;
mod formulas;
mod freeciv;
pub mod freeciv20;
mod kept;
pub mod lints;
mod methods;
pub mod modern;
mod names;
mod own;
mod real_games;

pub use choice::{RULE_FORMS, lower, names};
pub use freeciv::without_qualifier;
pub use kept::Kept;
pub use real_games::{Classification, Presence, RealGames, Scale};
