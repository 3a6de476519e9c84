//! The machine, on plans that are written by hand.

mod operations;
mod sketch;
mod steps;
