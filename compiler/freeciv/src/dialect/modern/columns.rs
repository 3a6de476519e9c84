//! What the columns of a table of requirements hold.

use super::tables::requirement_types::REQUIREMENT_TYPES;

/// Whether `text` is what a row starts with, in any version.
pub(super) fn is_requirement_type(text: &str) -> bool {
    REQUIREMENT_TYPES.iter().any(|kind| kind.name.eq_ignore_ascii_case(text))
}
