//! Lints that follow from the specification of Freeciv 2.0.

pub mod spaceship_part;
