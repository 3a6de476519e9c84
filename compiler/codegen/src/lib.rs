//! Writes a checked model as Rust.
//!
//! This crate is not API: use `effects-compiler`.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "this is public only to the project's own crates"
)]

mod adapter;
mod answers;
mod code;
mod emitter;
mod evaluation;
mod facts;
mod kinds;
mod paths;
mod queries;
mod reading;
mod rule_tables;
mod rules_handle;
mod snapshot;
mod target;
mod tokens;

pub use code::Code;
pub use paths::{Paths, checked_derive};
