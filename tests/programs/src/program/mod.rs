//! Random `.rules` files, each with a tree of its own that shares nothing with the compiler's model.

mod declarations;
mod dice;
mod formulas;
mod tables;
mod text;
mod tree;

pub use dice::Dice;
pub use tree::*;
