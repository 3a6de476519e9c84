//! What the language's definition says that a program comes to, in fractions of any size.

mod effects;
mod evaluator;
mod numbers;
mod operators;

pub use evaluator::answer;
