//! Lints about meaning.

pub mod many_rules;

use crate::diagnostic::Report;
use crate::model::Model;

pub(super) fn check(model: &Model, report: &mut Report) {
    many_rules::check(model, report);
}
