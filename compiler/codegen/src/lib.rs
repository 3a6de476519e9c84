//! Writes a checked model as Rust.
//!
//! This crate is not API: use `effects-compiler`.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "this is public only to the project's own crates"
)]

mod amounts;
mod code;
mod enums;
mod evaluation;
mod generated;
mod paths;
mod questions;
mod tokens;

pub use code::Code;
pub use paths::{Paths, checked_derive};
pub use questions::TestRows;
