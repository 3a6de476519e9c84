//! What typed formulas can come to, by their ranges and by the conditions that guard them.
//!
//! "It cannot" is certain. "It can" only says that no reason against it was found. All work is paid for from a budget.

mod assuming;
mod effects;
mod guards;
mod interval;
mod knowledge;
mod ranges;
mod reasoner;
mod rewriting;

pub(super) use guards::{Guard, each_guarded};
pub(super) use reasoner::{Reasoner, Trust};
pub(super) use rewriting::canonical;
