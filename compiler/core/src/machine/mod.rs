//! Runs a plan, for rules that are loaded while a game runs.
//!
//! The plan is assembled once into instructions. That changes how a value is held, and never what it is: all decisions
//! about meaning are the planner's. Traces are ignored.
//!
//! To choose the next instruction costs as much as two rules do, so each does what it can. Nearly all work in 64 bits,
//! and add an `Addend` to a register and a constant. One addend can be a whole list of `Rules`, which a short loop goes
//! over without a branch. Wider integers go through a `Chain`. All else, such as fractions and loops, is `General`.

mod addend;
mod arithmetic;
mod assembler;
mod check;
mod digit;
mod instruction;
mod integers;
mod layout;
mod nodes;
mod query;
mod registers;
mod rules;
mod run;
mod steps;
mod sum;
mod uses;

pub use effects_runtime::support::{Reader, Request};
pub use query::{Machine, Query};
