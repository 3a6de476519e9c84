//! The `#[cfg(test)]` modules that run a ruleset's own tests through its `Rules`.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `tests` | A `#[test]` for each test |
//! | `test_check` | What each of those calls |
//! | `test_steps` | The tests' steps, as data for the runtime's `support::testing` |
//! | `test_subject` | The calls of `Rules` and `Target` that those steps make |
//! | `test_formulas` | The compiled code of what else they work out |

mod formulas;
mod functions;
mod modules;
mod steps;
mod subject;

pub use functions::TestRows;
pub(crate) use modules::add_tests;
