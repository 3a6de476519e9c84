//! Loads a `.rules` file, whose effects are typed questions.
//!
//! The plan is made in the loaded file's own order of things, because the order of a kind's values has a meaning: it
//! breaks ties. So positions are translated wherever words pass between the game and the machine.

mod binding;
mod engine;
mod modifiers;
mod order;
mod pairing;
mod translation;
mod words;

pub(super) use engine::Engine;
