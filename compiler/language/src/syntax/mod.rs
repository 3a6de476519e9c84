//! Text to a tree with spans. It knows what is written, and not what any name means.

mod build;
mod comments;
mod declarations;
mod diagnose;
mod formula;
mod formulas;
pub(crate) mod grammar;
mod members;
mod parser;
mod recover;
mod scan;
mod tree;

pub use comments::Comment;
pub use formula::{Binary, Formula, Number, Shape, Word};
pub use parser::parse;
pub use tree::*;
