use crate::dialect::modern::columns::is_requirement_type;
use crate::syntax::Table;
use effects_core::diagnostic::{Lint, Problem};

pub static LINT: Lint = Lint {
    name: "headless_table",
    summary: "a table of requirements without its header, which Freeciv takes as empty",
    explanation: "The first line of a table names its columns. If it is a requirement instead, the table has no column \
                  \"type\", so Freeciv reads none of its rows and the rule always counts.",
    bad: example_rule!("3.2", "value = 1", "reqs  =", "  { \"Building\", \"Temple\", \"City\"", "  }"),
    good: example_table!("3.2", r#""type", "name", "range""#, r#""Building", "Temple", "City""#),
};

pub(in crate::dialect::modern) fn check(table: &Table) -> Option<Problem> {
    let (first, span) = table.columns.first()?;
    let is_headless = !table.has_column("type") && (is_requirement_type(first) || !table.has_column("name"));
    is_headless.then(|| {
        Problem::lint(&LINT, *span, format!("this `{}` table has no header", table.key))
            .note("Freeciv takes this line as the header, and reads no requirement from the table")
            .help("put `\"type\", \"name\", \"range\"` on a line before it")
    })
}
