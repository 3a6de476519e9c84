//! Lowers section files to the model: every version of Freeciv, and `+effects-1`.
//!
//! This crate is not API: use `effects-compiler`.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    reason = "this is public only to the project's own crates"
)]

pub mod dialect;
pub mod syntax;
