use crate::syntax::{Record, Table, comma_after};
use effects_core::diagnostic::{Lint, Problem};
use effects_core::source::{Sources, Span};

pub static LINT: Lint = Lint {
    name: "swallowed_row",
    summary: "a comma at the end of a row, which swallows the next one",
    explanation: "A comma always asks for another value, even from the next line. The next row then becomes the tail of \
                  this one, and Freeciv never reads it.",
    bad: example_table!(
        "3.2",
        r#""type", "name", "range""#,
        r#""Building", "Temple", "City","#,
        r#""Tech", "Mysticism", "Player""#
    ),
    good: example_table!(
        "3.2",
        r#""type", "name", "range""#,
        r#""Building", "Temple", "City""#,
        r#""Tech", "Mysticism", "Player""#
    ),
};

/// Like [`check_row`], for the header.
pub fn check_header(
    table: &Table,
    least: usize,
    starts_row: impl Fn(&str) -> bool,
    sources: &Sources,
) -> Option<(usize, Problem)> {
    let cells: Vec<_> = table.columns.iter().map(|(column, span)| (Some(column.as_str()), *span)).collect();
    check(&cells, least, starts_row, sources)
}

/// Looks, past the `least` cells that every row has, for a line that starts as a row does.
/// Also gives the position of that cell.
pub fn check_row(
    row: &Record,
    least: usize,
    starts_row: impl Fn(&str) -> bool,
    sources: &Sources,
) -> Option<(usize, Problem)> {
    let cells: Vec<_> =
        row.entries.iter().flat_map(|cell| &cell.values).map(|value| (value.text(), value.span)).collect();
    check(&cells, least, starts_row, sources)
}

fn check(
    cells: &[(Option<&str>, Span)],
    least: usize,
    starts_row: impl Fn(&str) -> bool,
    sources: &Sources,
) -> Option<(usize, Problem)> {
    (least..cells.len()).find_map(|position| {
        let ((_, last), (text, first)) = (cells[position - 1], cells[position]);
        let comma = comma_after(last, first, sources).filter(|_| text.is_some_and(&starts_row))?;
        let problem = Problem::lint(&LINT, comma, "this comma joins the next row to this line")
            .related(first, "so this is never read as a row")
            .help("remove the comma");
        Some((position, problem.fix(comma, "")))
    })
}
