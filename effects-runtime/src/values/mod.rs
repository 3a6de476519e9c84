//! Types, values and what operators make of them. The compiler's interpreter and explanations share these.

#![allow(missing_docs, reason = "this is public only to the project's own crates")]

mod lookup;
mod operator;
mod operators;
mod types;
mod value;

pub use crate::fixed::MILLION;
pub use lookup::{Axis, cell_position, interpolate};
pub use operator::{Fold, Operator};
pub use operators::{apply, count, fold, is_true, number, one, preference};
pub use types::{Domain, KindId, Sort, Type};
pub use value::{Members, Value, ValueId, convert};
