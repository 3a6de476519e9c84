//! Wording in the notation of formulas: `Damage +20% when Level >= 10`.
//!
//! It is made from the model, so it says what is meant and not how that was spelt. Arguments are never left out,
//! `per` is a product, and what narrows a line is one of its conditions. It is only ever shown.

mod declarations;
mod expressions;
mod lines;
mod values;
mod writer;

pub use expressions::{fold_name, rounding_name};
pub use values::written_range;
