//! Builds the nodes of a plan. It folds constants and simplifies as it goes, and knows nothing of effects.

mod grouping;
mod integers;
mod logic;
mod numbers;
mod schedule;
mod sieve;
mod store;
mod tables;
mod tally;

pub(super) use integers::common_divisor;
pub(super) use numbers::Number;
pub(super) use store::{Action, FALSE, Graph, Loop, ONE, Pending, TRUE, ZERO};
