use crate::dialect::lints::unread_data;
use crate::dialect::modern::negation::Negation;
use crate::dialect::modern::version::Version;
use crate::syntax::{Data, Record, Table};
use effects_core::diagnostic::{Lint, Problem};

pub static LINT: Lint = Lint {
    name: "lost_negation",
    summary: "a FALSE under no \"present\" header, which turns the requirement round",
    explanation: "A value counts only if the table's header has a column for it. Without \"present\" there, Freeciv \
                  drops the FALSE and asks for the very thing that the row was meant to rule out.",
    bad: example_table!("3.2", r#""type", "name", "range""#, r#""Gov", "Anarchy", "Player", FALSE"#),
    good: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player", FALSE"#),
};

/// Reports a value past the last column, whether or not it was meant to negate.
pub(in crate::dialect::modern) fn check(table: &Table, row: &Record, version: Version) -> Option<Problem> {
    let surplus = row.entries.iter().find_map(|cell| cell.values.get(1))?;
    let Negation { column, turning } = version.negation();
    let is_quoted = surplus.text().is_some_and(|text| text.eq_ignore_ascii_case(&turning.to_string()));
    let is_negation = (is_quoted || surplus.data == Data::Bool(turning)) && !(turning && may_survive(table, row));
    Some(if is_negation && !table.has_column(column) {
        let problem = Problem::lint(
            &LINT,
            surplus.span,
            format!("nothing reads this value, because the header has no `{column}`"),
        )
        .note("Freeciv requires what this row was meant to rule out")
        .help(format!("add `, \"{column}\"` to the header"));
        match table.columns.last().filter(|_| only_negates(table)) {
            Some((_, last)) => problem.fix(last.end(), format!(", \"{column}\"")),
            None => problem,
        }
    } else {
        unread_data::surplus(surplus)
    })
}

/// Whether every value past the header can only be meant for one more column, which turns rows round.
fn only_negates(table: &Table) -> bool {
    table.rows.values().all(|row| {
        row.entries.iter().all(|cell| match &cell.values[1..] {
            [] => true,
            [surplus] => {
                surplus.data == Data::Bool(false) || (surplus.data == Data::Bool(true) && !may_survive(table, row))
            }
            _ => false,
        })
    })
}

/// Whether a TRUE past the header may as well have been meant for `survives`.
fn may_survive(table: &Table, row: &Record) -> bool {
    !table.has_column("survives") && row.text("range").is_some_and(|range| range.eq_ignore_ascii_case("World"))
}
