//! What each version has, as data.

pub(super) mod branches;
pub mod built_in;
pub(super) mod casts;
pub(super) mod changes;
pub(super) mod effects;
pub(super) mod facts;
pub(super) mod lists;
pub(super) mod requirement_types;
pub(super) mod targets;
