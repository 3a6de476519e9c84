//! Reads a table of requirements as the engine does, and reports what the engine passes over.

use std::borrow::Cow;

use super::columns::is_requirement_type;
use super::lints::{headless_table, ignored_negation, lost_negation, not_a_boolean};
use super::lowering::Lowering;
use super::negation::Negation;
use super::outdated;
use crate::dialect::fields::{self, Text};
use crate::dialect::lints::{misspelt_key, semicolon_for_comma, swallowed_row, unread_data};
use crate::syntax::{Data, Record, Section, Table};
use effects_core::diagnostic::{Problem, closest};
use effects_core::source::Span;

/// One requirement, as it is written.
pub(super) struct Row<'a> {
    pub(super) type_name: Text<'a>,
    pub(super) name: Cow<'a, str>,
    pub(super) name_span: Span,
    pub(super) range: Text<'a>,
    /// Where `survives` is set, if it is.
    pub(super) survives: Option<Span>,
    /// By `present` or `negated`.
    pub(super) is_negated: bool,
    pub(super) is_quiet: bool,
    pub(super) span: Span,
}

impl<'a> Lowering<'a> {
    /// The rows of the table `key` that the engine reads. One with an error is only its span, as is the first too many.
    pub(super) fn rows(&mut self, section: &'a Section, key: &str) -> Vec<Result<Row<'a>, Span>> {
        let Some(table) = section.table(key) else { return Vec::new() };
        if !self.check_header(table) {
            return Vec::new();
        }
        let is_read = |row: &&Record| row.is_damaged || row.text("type").is_some();
        let read: Vec<_> = table.leading_rows().take_while(is_read).collect();
        self.report.extend(table.rows.values().nth(read.len()).map(|unread| unread_data::later_rows(unread, "type")));
        let most = self.version.most_requirements();
        if let Some(extra) = read.get(most) {
            let problem = Problem::error(extra.span, format!("{} allows only {most} rows in a table", self.version));
            self.report.push(problem.help("use fewer requirements"));
        }
        let surplus = read.get(most).map(|extra| Err(extra.span));
        let rows: Vec<_> = read
            .into_iter()
            .take(most)
            .map(|record| self.row(table, record).ok_or(record.span))
            .chain(surplus)
            .collect();
        for Row { type_name, name, range, .. } in rows.iter().flatten() {
            self.report.extend(outdated::check(section, *type_name, name, *range, self.version));
        }
        rows
    }

    /// Whether the engine finds any row under this header.
    fn check_header(&mut self, table: &Table) -> bool {
        if let Some(problem) = semicolon_for_comma::check_header(table, self.version.columns(), self.sources) {
            let is_whole = ["name", "range"].iter().all(|column| table.has_column(column));
            self.report.push(if is_whole || table.rows.is_empty() { problem } else { problem.as_error() });
            return is_whole;
        }
        if let Some(problem) = headless_table::check(table) {
            self.report.push(problem);
            return false;
        }
        let swallowed = swallowed_row::check_header(table, 3, is_requirement_type, self.sources);
        let own_columns = swallowed.as_ref().map_or(table.columns.len(), |&(position, _)| position);
        self.report.extend(swallowed.map(|(_, problem)| problem));
        let known = self.version.columns();
        let lacking: Vec<_> = ["name", "range"].into_iter().filter(|column| !table.has_column(column)).collect();
        for (column, span) in table.columns[..own_columns].iter().filter(|(column, _)| !known.contains(&&**column)) {
            if let Some(problem) = ignored_negation::check_column(table, column, self.version) {
                self.report.push(problem);
            } else if !closest(column, known.iter().copied()).is_some_and(|near| lacking.contains(&near)) {
                self.report.push(misspelt_key::column(column, *span, known));
            }
        }
        table.has_column("type")
    }

    fn row(&mut self, table: &Table, record: &'a Record) -> Option<Row<'a>> {
        if record.is_damaged {
            return None;
        }
        let is_whole = ["name", "range"].iter().all(|key| record.entry(key).is_some());
        let cut_short = semicolon_for_comma::check_row(table, record, self.sources);
        if !is_whole && let Some(problem) = cut_short {
            self.report.push(problem.as_error());
            return None;
        }
        let swallowed =
            swallowed_row::check_row(record, 3, is_requirement_type, self.sources).map(|(_, problem)| problem);
        let is_explained = swallowed.is_some() || cut_short.is_some();
        self.report.extend(swallowed.into_iter().chain(cut_short));
        if is_whole
            && !is_explained
            && semicolon_for_comma::check_header(table, self.version.columns(), self.sources).is_none()
        {
            self.report.extend(lost_negation::check(table, record, self.version));
        }

        let Negation { column, turning } = self.version.negation();
        let mut flag = |key: &str, default: bool| {
            let value = record.value(key).filter(|_| self.version.columns().contains(&key));
            let flag = value.map(|value| not_a_boolean::read(value, key, default, self.version));
            flag.unwrap_or(Ok(default)).unwrap_or_else(|problem| {
                self.report.extend((!is_explained || problem.is_error).then_some(*problem));
                default
            })
        };
        let survives = flag("survives", false).then(|| record.value("survives")).flatten().map(|value| value.span);
        let (is_negated, is_quiet) = (flag(column, !turning) == turning, flag("quiet", false));
        let type_name = fields::text(record, "type", &mut self.report)?;
        let (name, name_span) = self.name_in(table, record)?;
        let range = self.required_cell(table, record, "range", "Player")?;
        Some(Row { type_name, name, name_span, range, survives, is_negated, is_quiet, span: record.span })
    }

    fn name_in(&mut self, table: &Table, record: &'a Record) -> Option<(Cow<'a, str>, Span)> {
        let unquoted = record.value("name").filter(|_| self.version.forgives_wrong_types());
        match unquoted.map(|value| (&value.data, value.span)) {
            Some((Data::Integer(number), span)) => Some((number.to_string().into(), span)),
            Some((&Data::Bool(flag), span)) => Some((u8::from(flag).to_string().into(), span)),
            _ => self.required_cell(table, record, "name", "Temple").map(|name| (name.text.into(), name.span)),
        }
    }

    fn required_cell(&mut self, table: &Table, record: &'a Record, key: &str, example: &str) -> Option<Text<'a>> {
        if table.has_column(key) {
            return fields::required_text(record, key, example, &mut self.report);
        }
        // It is reported at the header, so that all the rows give one error.
        let span = table.columns.last().map_or(table.key_span, |&(_, span)| span);
        let problem = Problem::error(span, format!("this table has no column `{key}`"))
            .help("start the header with \"type\", \"name\", \"range\"");
        self.report.push(fields::at_misspelt_column(problem, table, key));
        None
    }
}
