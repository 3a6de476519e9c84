//! What only Freeciv's dialects have: rules that a multiplier scales, and `would_give`.

pub mod city;
mod naive;
pub mod properties;
mod random;
