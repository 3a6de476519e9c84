//! Runs a plan, for rules that are loaded while a game runs.
//!
//! The plan is assembled once into instructions over registers. That changes how a value is held, and never what it
//! is: all decisions about meaning are the planner's. Traces are ignored.

mod arithmetic;
mod assembler;
mod check;
mod feeds;
mod instruction;
mod layout;
mod nodes;
mod query;
mod registers;
mod run;
mod steps;

pub use effects_runtime::support::{Reader, Request};
pub use query::{Machine, Query};
