use super::is_requirement_type;
use crate::diagnostic::{Lint, Problem};
use crate::source::{Sources, Span};
use crate::syntax::{Record, Table};

pub static LINT: Lint = Lint {
    name: "swallowed_row",
    summary: "a comma at the end of a row, which swallows the next one",
    explanation: "A comma always asks for another value, even from the next line. The next row then becomes the tail of \
                  this one, and Freeciv never tests it.",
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

/// Also gives the position of the first column that is really part of a row.
pub(in crate::dialect::modern) fn check_header(table: &Table, sources: &Sources) -> Option<(usize, Problem)> {
    let cells: Vec<_> = table.columns.iter().map(|(column, span)| (Some(column.as_str()), *span)).collect();
    check(&cells, sources)
}

pub(in crate::dialect::modern) fn check_row(row: &Record, sources: &Sources) -> Option<Problem> {
    let cells: Vec<_> =
        row.entries.iter().flat_map(|cell| &cell.values).map(|value| (value.text(), value.span)).collect();
    check(&cells, sources).map(|(_, problem)| problem)
}

/// Looks, past the three cells that every row has, for a type at the start of a line.
fn check(cells: &[(Option<&str>, Span)], sources: &Sources) -> Option<(usize, Problem)> {
    (3..cells.len()).find_map(|position| {
        let ((_, last), (text, first)) = (cells[position - 1], cells[position]);
        if !text.is_some_and(is_requirement_type) {
            return None;
        }
        let rest = &sources[last.file].text[last.range().end..];
        let gap = rest.len() - rest.trim_start().strip_prefix(',')?.len();
        let comma = Span::new(last.file, last.range().end + gap - 1..last.range().end + gap);
        let problem = Problem::lint(&LINT, comma, "this comma joins the next row to this line")
            .related(first, "so Freeciv never tests this requirement")
            .help("remove the comma");
        let ends_line = sources.text(last.to(first)).contains('\n');
        let problem = if ends_line { problem.fix(comma, "") } else { problem };
        Some((position, problem))
    })
}
