//! A small civilisation game whose building effects are compiled by `effects`.
//!
//! The files in `rulesets/` say how much of each effect a building gives, and `build.rs` compiles
//! them to [`rules`]. The [`mechanics`] say what those amounts do. No code here names a building,
//! so a designer can add, remove or retune one without touching it.

#![allow(clippy::must_use_candidate, reason = "the example reads better without the attribute on every formula")]

mod ai;
pub mod chronicle;
pub mod game;
pub mod map;
pub mod mechanics;
pub mod report;
pub mod unit;

/// The compiled rules.
pub mod rules {
    include!(concat!(env!("OUT_DIR"), "/buildings.rs"));
}
