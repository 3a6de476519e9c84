//! What Freeciv loads from 2.1 on, but not as its author meant.

pub mod default_value;
pub mod headless_table;
pub mod ignored_negation;
pub mod lost_negation;
pub mod not_a_boolean;
pub mod unknown_range;
pub mod unused_flaw;
pub mod void_requirement;
