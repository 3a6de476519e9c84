//! The exact arithmetic, against fractions of unbounded size.

mod fractions;
mod powers;
mod random;
mod reference;
mod roundings;
mod sorter;
