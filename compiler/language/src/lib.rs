//! Reads the `.rules` language and its spreadsheets, and lowers them to the model. It knows nothing of evaluation.
//!
//! `syntax` makes a tree of each file, `files` follows `use`, `sheet` reads cells, and `lower` checks names and types.
//!
//! This crate is not API: use `effects-compiler`.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "this is public only to the project's own crates"
)]
#![allow(clippy::result_large_err, reason = "a problem is rare, and is reported as soon as it is made")]

mod files;
#[cfg(feature = "format")]
pub mod format;
pub mod limits;
mod lower;
mod number;
mod sheet;
pub mod swallowed_line;
pub mod syntax;

pub use files::{EXTENSION, MAIN_FILES, is_rules_file, main_of_folder};
pub use lower::{Call, DIALECT, Lowered, Options, Probe, Superseded, Wanted, in_words, lower};
pub use sheet::{Layout, Reader, Role, in_cell};
