//! Trees to the model: what each name means, and whether the types fit.
//!
//! `run` gives the order of the steps. Each of the other files adds the methods for one subject to `Checker`.

mod calls;
mod cells;
mod changes;
mod checker;
mod effects;
mod fit;
mod formulas;
mod found;
mod functions;
mod gather;
mod grid;
mod interval;
mod kinds;
mod lets;
mod lines;
mod modifiers;
mod names;
mod narrowing;
mod probe;
mod readings;
mod revisit;
mod run;
mod sheets;
mod signatures;
mod steps;
mod tables;
mod types;
mod unknown;

pub use found::{Call, Probe, Wanted};
pub use revisit::Superseded;
pub use run::{DIALECT, Lowered, Options, lower};
pub use types::in_words;
