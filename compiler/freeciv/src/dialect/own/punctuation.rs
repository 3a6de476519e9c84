//! A `;` for a `,`, and a comma at the end of a row. Each leaves sound syntax that means something else.

use std::collections::{BTreeMap, HashSet};

use super::layout::Layout;
use super::rows;
use super::vocabulary::VALUE_COLUMNS;
use crate::dialect::lints::{semicolon_for_comma, swallowed_row};
use crate::syntax::{Entry, Record, Table};
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{Sources, Span};

/// The keys that take any number of strings.
const LISTS: [&str; 7] = ["aliases", "help", "per", "removes", "replaces", "roles", "values"];

/// Runs last, because a comma that joins two rows is reported in place of the errors that it caused.
pub(super) fn check(layout: &Layout<'_>, sources: &Sources, report: &mut Report) {
    let declared = layout.facts.iter().chain(&layout.effects);
    let names = declared.flat_map(|section| section.texts("name").chain(section.texts("aliases")));
    let row_types = names.chain(["Condition", "Effect"]).map(str::to_ascii_lowercase).collect();
    let mut search = Search { sources, row_types, semicolons: Vec::new(), joins: BTreeMap::new() };
    let lists = [&layout.kinds, &layout.facts, &layout.effects, &layout.conditions, &layout.rules];
    for section in lists.into_iter().flatten() {
        section.entries.iter().for_each(|entry| search.list(entry));
        section.tables.iter().for_each(|table| search.table(table));
    }
    let Search { semicolons, mut joins, .. } = search;
    let mut blamed = HashSet::new();
    report.replace_errors(|error| {
        let (&row, comma) = joins.range(..=error.end()).next_back()?;
        let is_within = row.file == error.file && error.range().end <= row.range().end;
        is_within.then(|| {
            blamed.insert(row);
            comma.clone()
        })
    });
    joins.retain(|row, _| !blamed.contains(row));
    // A row that is sound as it stands may have been meant to go on, so no fix is certain.
    report.extend(joins.into_values().map(|comma| Problem { fix: Vec::new(), ..comma }));
    report.extend(semicolons);
}

struct Search<'a> {
    sources: &'a Sources,
    /// What a row of requirements may start with, in lower case.
    row_types: HashSet<String>,
    semicolons: Vec<Problem>,
    /// By the span of the two rows together.
    joins: BTreeMap<Span, Problem>,
}

impl Search<'_> {
    fn list(&mut self, entry: &Entry) {
        if LISTS.contains(&entry.key.as_str()) {
            self.semicolons.extend(semicolon_for_comma::check_list(entry, self.sources));
        }
    }

    fn table(&mut self, table: &Table) {
        let has_requirements = rows::TABLES.contains(&table.key.as_str());
        let columns = if has_requirements { &rows::COLUMNS } else { &VALUE_COLUMNS };
        self.semicolons.extend(semicolon_for_comma::check_header(table, columns, self.sources));
        if let Some((_, comma)) = swallowed_row::check_header(table, 1, |text| !columns.contains(&text), self.sources) {
            self.joins.insert(table.columns[0].1.to(table.columns[table.columns.len() - 1].1), comma);
        }
        for row in table.rows.values().filter(|row| !row.is_damaged) {
            self.semicolons.extend(semicolon_for_comma::check_row(table, row, self.sources));
            if let Some(last) = row.entries.last().filter(|cell| cell.key == "aliases") {
                self.list(last);
            }
            let comma = if has_requirements { self.join_of_requirements(row) } else { self.join_of_values(row) };
            self.joins.extend(comma.map(|comma| (row.span, comma)));
        }
    }

    fn join_of_requirements(&self, row: &Record) -> Option<Problem> {
        // The name after `"Effect"` is one that could start a row.
        let names_effect = row.text("type").is_some_and(|first| first.eq_ignore_ascii_case("Effect"));
        let starts_row = |text: &str| self.row_types.contains(&text.to_ascii_lowercase());
        swallowed_row::check_row(row, 1 + usize::from(names_effect), starts_row, self.sources).map(|(_, comma)| comma)
    }

    /// Any text may name a value, so a row is known by standing right under the one before.
    fn join_of_values(&self, row: &Record) -> Option<Problem> {
        let (position, comma) = swallowed_row::check_row(row, 1, |text| !text.is_empty(), self.sources)?;
        let next = row.entries.iter().flat_map(|cell| &cell.values).nth(position)?;
        let column = |span: Span| self.sources[span.file].line_and_column(span).1;
        (column(next.span) == column(row.span)).then_some(comma)
    }
}
