//! Text to a tree with spans. It knows what is written, and not what any name means.

mod build;
mod comments;
mod cursor;
mod declarations;
mod diagnose;
mod formula;
mod formulas;
pub(crate) mod grammar;
mod members;
mod mend;
mod parser;
mod recover;
mod scan;
mod slots;
mod tree;
mod unfinished;

pub use build::RESERVED;
pub use comments::Comment;
pub use cursor::{Cursor, Mended};
pub use formula::{Binary, Formula, Number, Shape, Word};
pub use parser::parse;
pub use slots::Slot;
pub use tree::*;
