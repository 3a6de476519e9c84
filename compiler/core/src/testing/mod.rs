//! Runs the tests that a ruleset holds, with the interpreter.
//!
//! A *run* is one pass over a test's steps. A test with a spreadsheet has one for each row. Runs share nothing, so
//! a caller can stop between any two, or spread them over threads.

mod outcome;
mod runner;
mod scene;
mod sides;

pub use outcome::{Expectation, Outcome, Side};
pub use runner::run;
pub use scene::Scene;
pub use sides::{sides, written};
