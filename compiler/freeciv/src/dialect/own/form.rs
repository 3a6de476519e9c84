//! A section or a row in which every key is known, and every value is read.

use std::fmt::Display;

use crate::dialect::fields::{self, Text};
use crate::syntax::{Data, Entry, Record, Section, Table, Value};
use effects_core::diagnostic::{Problem, Report, quoted_list};
use effects_core::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Form<'a> {
    record: &'a Record,
    tables: &'a [Table],
    is_row: bool,
    /// Whether an error was reported in it, so that what it lacks is no further news.
    pub(super) is_damaged: bool,
}

impl<'a> Form<'a> {
    /// Reports all that `section` holds besides these keys and tables.
    pub(super) fn new(section: &'a Section, keys: &[&str], tables: &[&str], report: &mut Report) -> Self {
        let known = || keys.iter().chain(tables.iter().filter(|table| !keys.contains(table))).copied();
        let misplaced = |key: &str, span: Span| {
            if keys.contains(&key) {
                Problem::error(span, format!("`{key}` cannot be a table")).help("write its value after the `=`")
            } else if tables.contains(&key) {
                Problem::error(span, format!("`{key}` must be a table"))
                    .help("put `{`, a line of column names, the rows and `}` after the `=`")
            } else {
                Problem::unknown("key", key, span, known())
            }
        };
        let odd_entries = section.entries.iter().filter(|entry| !keys.contains(&entry.key.as_str()));
        let odd_tables = section.tables.iter().filter(|table| !tables.contains(&table.key.as_str()));
        let odd = odd_entries.map(|entry| (&entry.key, entry.key_span));
        let mut is_damaged = section.is_damaged;
        for (key, span) in odd.chain(odd_tables.map(|table| (&table.key, table.key_span))) {
            is_damaged = true;
            // A table whose `{` was lost has been reported as stray lines.
            if !(section.is_damaged && tables.contains(&key.as_str())) {
                report.push(misplaced(key, span));
            }
        }
        Self { record: section, tables: &section.tables, is_row: false, is_damaged }
    }

    pub(super) fn span(self) -> Span {
        self.record.span
    }

    pub(super) fn table(self, key: &str) -> Option<&'a Table> {
        self.tables.iter().find(|table| table.key == key)
    }

    /// The rows of a table whose header may have these columns and must have the first.
    pub(super) fn rows(self, key: &str, columns: &[&str], report: &mut Report) -> Vec<Self> {
        let Some(table) = self.table(key) else { return Vec::new() };
        let odd = table.columns.iter().filter(|(column, _)| !columns.contains(&column.as_str()));
        let mut problems: Vec<_> =
            odd.map(|(column, span)| Problem::unknown("column", column, *span, columns.iter().copied())).collect();
        if problems.len() == table.columns.len() && problems.len() > 1 {
            let problem = Problem::error(table.columns[0].1, "this table has no header");
            problems = vec![
                problem.help(format!("start it with a line of column names: {}", quoted_list(columns.iter().copied()))),
            ];
        } else if problems.is_empty() && !table.has_column(columns[0]) {
            let problem = Problem::error(table.key_span, format!("this table has no column `{}`", columns[0]));
            problems.push(problem.help("add it to the header and to each row"));
        }
        let has_odd_header = !problems.is_empty();
        report.extend(problems);
        let row = |record: &'a Record| Self {
            record,
            tables: &[],
            is_row: true,
            is_damaged: record.is_damaged || has_odd_header,
        };
        table.rows.values().map(row).collect()
    }

    /// In a row, `""` skips a column.
    pub(super) fn entry(self, key: &str) -> Option<&'a Entry> {
        self.record
            .entry(key)
            .filter(|entry| !(self.is_row && entry.values.len() == 1 && entry.value().text() == Some("")))
    }

    /// The only value under `key`.
    pub(super) fn value(self, key: &str, report: &mut Report) -> Option<&'a Value> {
        match &self.entry(key)?.values[..] {
            [only] => return Some(only),
            [.., last] if last.data == Data::Invalid => {}
            [first, second, ..] => report.push(self.surplus(key, first, second)),
            [] => {}
        }
        None
    }

    fn surplus(self, key: &str, first: &Value, second: &Value) -> Problem {
        let is_tight = first.span.range().end + 1 == second.span.range().start;
        if is_tight && matches!((&first.data, &second.data), (Data::Integer(_), Data::Integer(_))) {
            Problem::error(
                first.span.to(second.span),
                "this number has a decimal comma, or a comma between its thousands",
            )
            .help("write decimals after a point, as in `1.5`, and thousands with no comma")
        } else if self.is_row {
            Problem::error(second.span, "this value is under no column")
                .help("add its column to the header, or remove it")
        } else {
            Problem::error(second.span, format!("`{key}` takes only one value")).help("remove the others")
        }
    }

    /// Reports `key` if it is missing. `example` is a value as it would be typed.
    pub(super) fn require(self, key: &str, example: impl Display, report: &mut Report) {
        if self.entry(key).is_none() && !self.is_damaged {
            let help = if self.is_row {
                format!("give this row a `{key}`, such as {example}, with that column in the header")
            } else {
                format!("add a line such as `{key} = {example}`")
            };
            report.push(Problem::error(self.span(), format!("`{key}` is missing")).help(help));
        }
    }

    pub(super) fn text(self, key: &str, report: &mut Report) -> Option<Text<'a>> {
        fields::as_text(self.value(key, report)?, key, report)
    }

    pub(super) fn required_text(self, key: &str, example: &str, report: &mut Report) -> Option<Text<'a>> {
        self.require(key, format_args!("\"{example}\""), report);
        self.text(key, report)
    }

    /// Every string under `key`.
    pub(super) fn texts(self, key: &str, report: &mut Report) -> Vec<Text<'a>> {
        let values = self.entry(key).into_iter().flat_map(|entry| &entry.values);
        values.filter_map(|value| fields::as_text(value, key, report)).collect()
    }

    pub(super) fn flag(self, key: &str, report: &mut Report) -> Option<bool> {
        self.value(key, report)?;
        fields::flag(self.record, key, report)
    }

    /// The entry of `choices` that `key` names, or the first if there is no such key.
    pub(super) fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)], report: &mut Report) -> Option<T> {
        if self.entry(key).is_none() {
            return Some(choices[0].1);
        }
        fields::choice(self.text(key, report)?, key, choices, report)
    }
}
