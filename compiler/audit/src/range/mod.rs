//! The least and the greatest amount that an effect of Freeciv can reach.
//!
//! Each fact becomes variables of a SAT solver, and each rule a literal with a weight. `search` then looks for the
//! assignment of the greatest weight. The amount that is reported is the interpreter's, for that assignment's facts.

mod circuit;
mod extremes;
mod inclusions;
pub(crate) mod pins;
mod search;
mod terms;
mod variables;
mod witness;

pub use extremes::{BUDGET, Extreme, Range, Ranges};
pub(crate) use inclusions::Inclusions;
pub use witness::Witness;
