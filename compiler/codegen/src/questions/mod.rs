//! The items of a `.rules` file, where each effect is a type with its arguments, and has its own type of answer.

mod effects;
mod explain;
mod facts;
mod items;
mod modifiers;
mod rules;
mod scope;
mod target;
mod testing;
mod timing;
mod words;

pub(crate) use items::generate;
pub use testing::TestRows;
pub(crate) use testing::add_tests;
