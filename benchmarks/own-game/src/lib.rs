//! A role-playing game's 200 rules, compiled and written by hand, and random fighters to ask about.

pub mod by_hand;
mod fighter;

pub use fighter::{Fighter, fighters};

pub mod rules {
    effects_macros::effects!("rules.ruleset");
}

/// The file that [`rules`] is compiled from.
pub const RULESET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/rulesets/rules.ruleset");
