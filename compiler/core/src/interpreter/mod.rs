//! Evaluates a model directly. It is kept obvious, because generated code and loaded rules are tested against it.

mod account;
mod facts;
mod lookup;
mod modifiers;
mod query;

pub use account::{Account, Term};
pub use effects_runtime::support::values::{apply, convert, fold};
pub use facts::{Facts, Instance, NoFacts, plainest};
pub use lookup::look_up;
pub use modifiers::{InterpretedModifiers, push_words};

pub use query::{Interpreter, Query};
