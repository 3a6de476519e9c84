//! Turns tests into steps over words, which the runtime's `support::testing` takes with a game's own `Rules`.
//!
//! A read of a public effect or of an attribute becomes a question to `Rules`. So the game's code is what is tested,
//! and no effect is planned again for each constant that a test passes. The rest goes into a plan of its own.

mod operands;
mod questions;
mod scripter;
mod scripts;
mod steps;

pub use scripts::{Expected, Question, Script, Scripts, ShownSide, rows_of};
pub use steps::scripts;
