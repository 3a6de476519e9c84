//! Evaluates a model directly. It is kept obvious, because generated code and loaded rules are tested against it.

mod account;
mod facts;
mod lookup;
mod modifiers;
mod operators;
mod query;

pub use account::{Account, Term};
pub use facts::{Facts, Instance, NoFacts, convert, plainest};
pub use lookup::look_up;
pub use modifiers::InterpretedModifiers;
pub use operators::{apply, fold};
pub use query::{Interpreter, Query};
