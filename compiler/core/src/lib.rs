//! What a ruleset means, and how to evaluate it. It knows no syntax, no game and no Rust tokens.
//!
//! This crate is not API: use `effects-compiler`.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "this is public only to the project's own crates"
)]

pub mod check;
pub mod diagnostic;
pub mod explaining;
pub mod interpreter;
pub mod limits;
pub mod machine;
pub mod model;
pub mod plan;
pub mod source;
pub mod testing;
pub mod text;
