//! What Freeciv loads from 2.1 on, but not as its author meant.

/// A whole ruleset of a version, for a lint's examples.
macro_rules! example {
    ($version:literal, $($line:literal),+ $(,)?) => {
        concat!("[datafile]\noptions = \"+Freeciv-", $version, "-ruleset\"\n\n", $($line, "\n"),+)
    };
}

/// A ruleset with one rule, which ends with these lines.
macro_rules! example_rule {
    ($version:literal, $($line:literal),+ $(,)?) => {
        example!($version, "[effect_temple]", "type  = \"Make_Content\"", $($line),+)
    };
}

/// A ruleset with one rule, whose `reqs` have this header and these rows.
macro_rules! example_table {
    ($version:literal, $header:literal, $($row:literal),+ $(,)?) => {
        concat!(example_rule!($version, "value = 1", "reqs  ="), "  { ", $header, "\n", $("    ", $row, "\n",)+ "  }\n")
    };
}

pub mod default_value;
pub mod headless_table;
pub mod ignored_negation;
pub mod lost_negation;
pub mod not_a_boolean;
pub mod semicolon_for_comma;
pub mod swallowed_row;
pub mod unknown_range;
pub mod unused_flaw;
pub mod void_requirement;

use super::tables::requirement_types::REQUIREMENT_TYPES;

/// Whether `text` is what a row starts with, in any version.
fn is_requirement_type(text: &str) -> bool {
    REQUIREMENT_TYPES.iter().any(|kind| kind.name.eq_ignore_ascii_case(text))
}
