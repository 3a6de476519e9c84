//! What Freeciv loads from 2.1 on, but not as its author meant.

pub mod default_value;
pub mod headless_table;
pub mod ignored_negation;
pub mod lost_negation;
pub mod not_a_boolean;
pub mod unknown_range;
pub mod unused_flaw;
pub mod void_requirement;

use super::tables::requirement_types::REQUIREMENT_TYPES;

/// Whether `text` is what a row starts with, in any version.
pub(super) fn is_requirement_type(text: &str) -> bool {
    REQUIREMENT_TYPES.iter().any(|kind| kind.name.eq_ignore_ascii_case(text))
}
