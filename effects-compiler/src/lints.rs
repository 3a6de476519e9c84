//! The one registry of lints.

use crate::diagnostic::Lint;
use crate::{check, dialect, syntax};

/// Every lint, in the order of the stages that raise them.
pub static LINTS: &[&Lint] = &[
    &syntax::lints::dropped_text::LINT,
    &syntax::lints::missing_file::LINT,
    &syntax::lints::unclosed_translation::LINT,
    &dialect::lints::out_of_reach::LINT,
    &dialect::lints::unread_data::LINT,
    &dialect::freeciv20::lints::spaceship_part::LINT,
    &check::lints::many_rules::LINT,
];

/// The lint of that name, with `-` or `_` between its words.
#[must_use]
pub fn find(name: &str) -> Option<&'static Lint> {
    let name = name.replace('-', "_");
    LINTS.iter().copied().find(|lint| lint.name == name)
}
