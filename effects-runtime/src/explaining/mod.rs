//! Makes the tree of an explanation, for compiled rules, loaded rules and the command alike.
//!
//! The `walker` evaluates a book and leaves a `trace`. `everything` and `tooltip` each make nodes of that.

#![allow(missing_docs, reason = "this is public only to the project's own crates")]

mod actors;
mod everything;
mod naming;
mod questions;
mod steps;
mod tooltip;
mod trace;
mod walker;
mod words;

pub use actors::{Actors, Applied};
pub use questions::{explain_expression, explain_item};
pub use words::explain_entry;

/// Past so many nodes, a tree only finishes the effects that it has begun, so that their steps still add up.
const MAX_NODES: usize = 10_000;
