//! Runs a plan, for rules that are loaded while a game runs.
//!
//! The plan is assembled once into instructions. That changes how a value is held, and never what it is: all decisions
//! about meaning are the planner's. Traces are ignored.
//!
//! To choose the next instruction costs as much as several rules do. So all that it can of an effect goes into one
//! instruction, a `Product` of `Sum`s, whose rules are lists that short loops go over without a branch. All else, such
//! as fractions and loops, is a `General` instruction from registers to registers.

mod arithmetic;
mod assembler;
mod check;
mod instruction;
mod integers;
mod layout;
mod nodes;
mod product;
mod query;
mod registers;
mod run;
mod steps;
mod sum;
mod uses;

pub use effects_runtime::support::{Reader, Request};
pub use query::{Machine, Query};
