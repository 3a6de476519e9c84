//! The checks and the interpreter, on models that are built by hand.

mod build;
mod checks;
mod steps;
mod values;
