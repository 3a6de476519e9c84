//! The one registry of lints. Those that only `effects check` raises are defined here, so that every entry point
//! knows their names.

pub mod byte_order_mark;
pub mod duplicate_name;
pub mod ignored_value;
pub mod missing_final_newline;
pub mod narrow_replacement;
pub mod never_enabled;
pub mod one_left_out;
pub mod refused_by_freeciv;
pub mod zero_value;

use crate::diagnostic::Lint;
use crate::{check, dialect, language, syntax};

/// Every lint, in the order of the stages that raise them.
pub static LINTS: &[&Lint] = &[
    &syntax::lints::dropped_text::LINT,
    &syntax::lints::missing_file::LINT,
    &syntax::lints::misspelt_boolean::LINT,
    &syntax::lints::unclosed_translation::LINT,
    &syntax::lints::unknown_lint::LINT,
    &dialect::lints::misspelt_key::LINT,
    &dialect::lints::misspelt_section::LINT,
    &dialect::lints::never_asked::LINT,
    &dialect::lints::out_of_reach::LINT,
    &dialect::lints::semicolon_for_comma::LINT,
    &dialect::lints::swallowed_row::LINT,
    &dialect::lints::unread_data::LINT,
    &dialect::lints::zero_replacement::LINT,
    &dialect::freeciv20::lints::spaceship_part::LINT,
    &dialect::modern::lints::default_value::LINT,
    &dialect::modern::lints::headless_table::LINT,
    &dialect::modern::lints::ignored_negation::LINT,
    &dialect::modern::lints::lost_negation::LINT,
    &dialect::modern::lints::not_a_boolean::LINT,
    &dialect::modern::lints::unknown_range::LINT,
    &dialect::modern::lints::unused_flaw::LINT,
    &dialect::modern::lints::void_requirement::LINT,
    &language::swallowed_line::LINT,
    &check::lints::contradiction::LINT,
    &check::lints::duplicate_rule::LINT,
    &check::lints::implied_requirement::LINT,
    &check::lints::many_rules::LINT,
    &check::lints::always_overridden::LINT,
    &check::lints::division_by_zero::LINT,
    &check::lints::empty_test::LINT,
    &check::lints::lost_fraction::LINT,
    &check::lints::never_applied::LINT,
    &check::lints::never_stacks::LINT,
    &check::lints::none_equals_none::LINT,
    &check::lints::unread_stacks::LINT,
    &check::lints::unused::LINT,
    &byte_order_mark::LINT,
    &duplicate_name::LINT,
    &ignored_value::LINT,
    &missing_final_newline::LINT,
    &narrow_replacement::LINT,
    &one_left_out::LINT,
    &never_enabled::LINT,
    &refused_by_freeciv::LINT,
    &zero_value::LINT,
];

/// The lint of that name.
#[must_use]
pub fn find(name: &str) -> Option<&'static Lint> {
    LINTS.iter().copied().find(|lint| lint.is_named(name))
}
