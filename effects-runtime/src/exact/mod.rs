//! The exact arithmetic of formulas, shared by the interpreter, generated code and loaded rules.
//!
//! Nothing here allocates, panics or uses floats, so every platform gives the same answer.
//! Operands that fit 64 bits take a short inline path. The rest go through 256 bits, out of line.

mod display;
mod lowest_terms;
mod multiply;
mod operators;
mod power;
mod ratio;
mod rounding;
mod sorter;
mod wide;

pub use multiply::multiply;
pub use ratio::Ratio;
pub use rounding::Rounding;
pub use sorter::{Ranked, Sorter};
