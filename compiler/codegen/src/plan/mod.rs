//! Decides which tests to make, and in what order.
//!
//! The contract: a plan applies exactly the rules whose conditions hold, each once. Their order is
//! free, because every slot of a tally is a sum, a maximum or a minimum.

mod circuit;
mod logic;
mod tree;

pub(super) use circuit::{Signal, Tap, Wire, circuit};
pub(super) use logic::{Logic, Simplifier};
pub(super) use tree::{Step, plan};
