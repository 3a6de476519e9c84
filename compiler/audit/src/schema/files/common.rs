//! What several files have.

use effects_freeciv::dialect::modern::Version::{F21, V3_0};

use crate::schema::key::{Key, any, number, text};
use crate::schema::kind::{Kind, section};

pub(super) static DATAFILE: Kind = section(
    "datafile",
    &[&[
        text("options").required(),
        number("format_version").within(1, i32::MAX).or(1).only(V3_0),
        number("format_version").within(1, i32::MAX).required().since(F21),
        any("{description, ruledit}"),
    ]],
);

/// Rules know a thing by its `rule_name`, or else by its `name`.
pub(super) const NAMED: &[Key] = &[text("name").required(), text("rule_name")];

pub(super) const HELP: Key = text("helptext").list();

/// The columns of a table that declares flags.
pub(super) const FLAG_COLUMNS: &[Key] = &[text("name"), text("helptxt")];
