//! Explanations of a model. It is written as a book, which the runtime's one walker evaluates.

mod author;
mod explainer;
mod items;

pub use effects_runtime::explain::Tree;
pub use explainer::Explainer;
pub use items::{Values, write_book};
