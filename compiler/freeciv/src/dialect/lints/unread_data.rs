use std::fmt::Display;

use crate::syntax::{Record, Section, Value};
use effects_core::diagnostic::{Lint, Problem, Report};
use effects_core::source::Span;

pub static LINT: Lint = Lint {
    name: "unread_data",
    summary: "a table, row or value that nothing reads",
    explanation: "Freeciv asks for the columns that it knows, row by row, and passes over the rest in silence. A value \
                  under no column is lost, and so is every row from the first that lacks its first column. \
                  A rule is lost if it is in another file than the version keeps its rules in.",
    bad: "[building_temple]\nname = \"Temple\"\neffect =\n  { \"name\"\n    \"Make_Content\", 2\n  }\n",
    good: "[building_temple]\nname = \"Temple\"\neffect =\n  { \"name\", \"value\"\n    \"Make_Content\", 2\n  }\n",
};

/// A value past a table's last column.
pub fn surplus(value: &Value) -> Problem {
    Problem::lint(&LINT, value.span, "nothing reads this value, because it is under no column")
        .help("add its column to the header, or remove it and the comma before it")
}

/// The first row that lacks the column `lead`.
pub fn later_rows(row: &Record, lead: &str) -> Problem {
    Problem::lint(&LINT, row.span, "nothing reads this row or those after it")
        .note(format!("Freeciv stops at the first row without a `{lead}`"))
        .help(format!("give every row a `{lead}`, in double quotes"))
}

/// Rules in a file or a form that `version` does not look in. `home` says where it does.
pub fn misplaced_rules(span: Span, version: impl Display, home: &str) -> Problem {
    Problem::lint(&LINT, span, format!("{version} does not look for rules here")).help(format!("move this to {home}"))
}

/// Warns of any value after the first under `keys`, which each take one. `1,5` is two values.
pub fn check_single(section: &Section, keys: &[&str], report: &mut Report) {
    for entry in keys.iter().filter_map(|key| section.entry(key)).filter(|_| !section.is_damaged) {
        report.extend(entry.values.get(1).map(|surplus| {
            let message = format!("nothing reads this, because `{}` takes one value", entry.key);
            Problem::lint(&LINT, surplus.span, message).help("remove it and its comma")
        }));
    }
}
