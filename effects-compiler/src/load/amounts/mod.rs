//! Loads a section file, whose effects are whole amounts.

mod binding;
mod engine;
mod listing;
mod translation;

pub(super) use engine::Engine;
