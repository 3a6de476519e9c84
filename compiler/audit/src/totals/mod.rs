//! Lints on how an effect's rules add up.

mod demands;
pub(crate) mod narrow_replacement;
pub(crate) mod one_left_out;
pub(crate) mod zero_value;
