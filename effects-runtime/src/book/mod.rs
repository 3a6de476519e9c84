//! A **book** is what explanations need to know of a ruleset: its expressions, lines, labels and cells, as one string.
//!
//! One literal costs a build next to nothing. A record is found by its offset, so only what a question meets is read.

#![allow(missing_docs, reason = "this is public only to the project's own crates")]

mod coding;
mod pages;
mod records;

pub use coding::{At, Coded, List};
pub use pages::{Book, Writer};
pub use records::{
    Attribute, Body, Contents, Effect, Expr, Group, Item, Kind, Line, Modifier, Name, Parameter, Place, Table,
};
