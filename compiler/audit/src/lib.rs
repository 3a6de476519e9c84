//! Checks every file of a Freeciv ruleset, and reports all that the engine would refuse.
//!
//! This crate is not API: use the `effects` command.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    reason = "this is public only to the project's own crates"
)]

mod analyse;
mod coverage;
mod datafile;
mod files;
mod findings;
pub mod inventory;
mod keys;
mod loading;
mod names;
mod porting;
pub mod range;
pub mod read;
mod repeats;
mod requirements;
mod ruleset;
pub mod schema;
mod sense;
mod syntax;
mod totals;
mod verdict;

pub use analyse::{Beside, analyse, with_files};
pub use files::{File, Files};
pub use names::LONGEST_NAME;
pub use requirements::{RequirementTable, RequirementTables};
pub use ruleset::Ruleset;
