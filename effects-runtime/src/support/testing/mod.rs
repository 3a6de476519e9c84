//! Runs the tests of a `.rules` file through its generated `Rules`.
//!
//! The compiler writes each test as data: [`Step`]s over a list of words. A **place** is a position in that list.
//! `expect Damage(85) = want` asks for `Damage` with the place of the constant 85, and then compares the place of the
//! answer with that of `want`. What is more than such a comparison is a **formula**, which is compiled for the tests.
//!
//! Nothing here allocates, since a game's tests must run even if this crate has no `alloc`.

#[cfg(feature = "alloc")]
mod modifiers;
mod report;
mod runner;
mod script;
mod subject;

#[cfg(feature = "alloc")]
pub use modifiers::{change, wait};
pub use runner::{Counts, Formulas, run};
pub use script::{Change, Expectation, Form, Side, Step, Test};
pub use subject::Subject;
