use crate::diagnostic::{Lint, Problem};
use crate::syntax::{Record, Value};

pub static LINT: Lint = Lint {
    name: "unread_data",
    summary: "a table, row or value that nothing reads",
    explanation: "Freeciv asks for the columns that it knows, row by row, and passes over the rest in silence. A value \
                  under no column is lost, and so is every row from the first that lacks its first column.",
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
