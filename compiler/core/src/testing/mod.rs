//! Runs the tests that a ruleset holds, with the interpreter. `script` prepares them for compiled code.
//!
//! A *run* is one pass over a test's steps. A test with a spreadsheet has one for each row. Runs share nothing, so
//! a caller can stop between any two, or spread them over threads.

mod outcome;
mod runner;
mod scene;
mod script;
mod sides;

pub use effects_runtime::support::testing::Step;
pub use outcome::{Expectation, Outcome, Side, ToldSide};
pub use runner::run;
pub use scene::Scene;
pub use script::{Expected, Question, Script, Scripts, ShownSide, rows_of, scripts};
pub use sides::{sides, written};
