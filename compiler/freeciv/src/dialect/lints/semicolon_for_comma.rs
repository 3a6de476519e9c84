use crate::syntax::{Entry, Record, Table};
use effects_core::diagnostic::{Lint, Problem};
use effects_core::source::{Sources, Span};

pub static LINT: Lint = Lint {
    name: "semicolon_for_comma",
    summary: "a `;` typed for a `,`, which hides the rest of a row",
    explanation: "A semicolon starts a comment. In the middle of a row it leaves the remaining columns with their \
                  defaults, so a FALSE after it no longer turns the requirement round.",
    bad: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player"; FALSE"#),
    good: example_table!("3.2", r#""type", "name", "range", "present""#, r#""Gov", "Anarchy", "Player", FALSE"#),
};

/// `columns` are those that a header may name.
#[must_use]
pub fn check_header(table: &Table, columns: &[&str], sources: &Sources) -> Option<Problem> {
    after(table.columns.last()?.1, sources, |text| columns.iter().any(|column| text == format!("\"{column}\"")))
}

/// Only a row with columns to spare can have lost a value.
#[must_use]
pub fn check_row(table: &Table, row: &Record, sources: &Sources) -> Option<Problem> {
    let (next_column, _) = table.columns.get(row.entries.len())?;
    let wants_flag = matches!(&**next_column, "survives" | "present" | "negated" | "quiet");
    after(row.span, sources, |text| {
        // `""` skips a column in `+effects-1`.
        if wants_flag { is_flag(text) || text == "\"\"" } else { is_text(text) || text.parse::<i32>().is_ok() }
    })
}

/// For a key or a last column that takes any number of strings.
#[must_use]
pub fn check_list(list: &Entry, sources: &Sources) -> Option<Problem> {
    after(list.values.last()?.span, sources, is_text)
}

fn is_text(text: &str) -> bool {
    let text = text.strip_prefix("_(").and_then(|marked| marked.strip_suffix(')')).unwrap_or(text);
    text.len() > 1 && text.starts_with('"') && text.ends_with('"')
}

fn is_flag(text: &str) -> bool {
    ["TRUE", "FALSE", "0", "1"].iter().any(|flag| flag.eq_ignore_ascii_case(text))
}

/// Looks for a comment right after `span` whose first item passes `is_value`.
fn after(span: Span, sources: &Sources, is_value: impl Fn(&str) -> bool) -> Option<Problem> {
    let rest = sources[span.file].text[span.range().end..].lines().next()?;
    let comment = rest.trim_start().strip_prefix(';')?;
    // A name may itself hold a comma.
    let starts_with_text = comment.trim_start().trim_start_matches("_(").starts_with('"');
    let quoted = comment.match_indices('"').nth(1).filter(|_| starts_with_text).map_or(0, |it| it.0);
    let hidden = comment[..comment[quoted..].find([',', ';', '#']).map_or(comment.len(), |end| quoted + end)].trim();
    let start = span.range().end + rest.len() - comment.len() - 1;
    let semicolon = Span::new(span.file, start..start + 1);
    is_value(hidden).then(|| {
        let problem = Problem::lint(&LINT, semicolon, "this `;` turns the rest of the line into a comment")
            .note(format!("`{hidden}` is never read"))
            .help("did you mean `,`?");
        // After a space, it may be a value that was commented out.
        if rest.starts_with(';') { problem.fix(semicolon, ",") } else { problem }
    })
}
