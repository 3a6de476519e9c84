//! All that a ruleset says beside its effects, in a form that is the same however it is spelt.
//!
//! A section becomes a [`Thing`], known by its rule name and not by its header. Each key that the engine reads becomes
//! a [`Field`], with its default filled in. What only players see or hear is left out.

mod contents;
mod fields;
mod presentation;
mod requirements;
mod thing;

pub use contents::Contents;
pub use thing::{Field, Item, Thing};
