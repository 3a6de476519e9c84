use crate::diagnostic::{Lint, Problem};
use crate::source::{Sources, Span};
use crate::syntax::{Record, Table};

pub static LINT: Lint = Lint {
    name: "semicolon_for_comma",
    summary: "a `;` typed for a `,`, which hides the rest of a row",
    explanation: "A semicolon starts a comment. In the middle of a row it leaves the remaining columns with their \
                  defaults, so a FALSE after it no longer turns the requirement round.",
    bad: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player"; FALSE"#),
    good: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player", FALSE"#),
};

pub(in crate::dialect::modern) fn check_header(table: &Table, sources: &Sources) -> Option<Problem> {
    after(table.columns.last()?.1, sources, |text| {
        ["name", "range", "survives", "present", "negated", "quiet"]
            .iter()
            .any(|column| text == format!("\"{column}\""))
    })
}

/// Only a row with columns to spare can have lost a value.
pub(in crate::dialect::modern) fn check_row(table: &Table, row: &Record, sources: &Sources) -> Option<Problem> {
    let (next_column, _) = table.columns.get(row.entries.len())?;
    let wants_text = matches!(&**next_column, "type" | "name" | "range");
    after(row.span, sources, |text| {
        let is_text = text.len() > 1 && text.starts_with('"') && text.ends_with('"');
        if wants_text { is_text || text.parse::<i32>().is_ok() } else { is_flag(text) }
    })
}

/// The same finding, where the engine cannot do without what is hidden.
pub(in crate::dialect::modern) fn as_error(problem: Problem) -> Problem {
    Problem { is_error: true, lint: None, ..problem }
}

fn is_flag(text: &str) -> bool {
    ["TRUE", "FALSE", "0", "1"].iter().any(|flag| flag.eq_ignore_ascii_case(text))
}

/// Looks for a comment right after `span` whose first item passes `is_value`.
fn after(span: Span, sources: &Sources, is_value: impl Fn(&str) -> bool) -> Option<Problem> {
    let rest = sources[span.file].text[span.range().end..].lines().next()?;
    let comment = rest.trim_start().strip_prefix(';')?;
    let hidden = comment.split([',', ';', '#']).next()?.trim();
    let start = span.range().end + rest.len() - comment.len() - 1;
    let semicolon = Span::new(span.file, start..start + 1);
    is_value(hidden).then(|| {
        let problem = Problem::lint(&LINT, semicolon, "this `;` turns the rest of the line into a comment")
            .note(format!("Freeciv never sees `{hidden}`"))
            .help("did you mean `,`?");
        // After a space, it may be a value that was commented out.
        if rest.starts_with(';') { problem.fix(semicolon, ",") } else { problem }
    })
}
