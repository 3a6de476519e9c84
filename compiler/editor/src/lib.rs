//! Answers an editor's questions about a ruleset. It knows nothing of the protocol.
//!
//! A [`Snapshot`] is a ruleset at one moment. `rules` makes those of `.rules` files, and `sections` those of
//! `.ruleset` files. Offsets are bytes of a file's decoded text, in which every line ends with `\n`.
//!
//! This crate is not API: use the `effects` command.

#![allow(
    missing_docs,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    reason = "this is public only to the project's own crates"
)]

mod answers;
mod open;
mod rules;
mod sections;
mod snapshot;

pub use answers::{
    Category, Completion, Draft, Hover, InlayHint, Position, Reference, Rename, RenameOffer, Signature, Symbol, Token,
};
pub use open::open;
pub use snapshot::{Progress, Snapshot, Tests};
