//! Kinds, tables and tests from spreadsheets.

use std::path::Path;

use effects_core::diagnostic::Problem;
use effects_core::limits::MAX_ERRORS;
use effects_core::model::{AttributeId, Cells, KindId, Name, Run, Symbol, TableId, Type, Value, VariableId};
use effects_core::source::{FileId, ReadError};

use super::checker::Checker;
use super::grid::{self, KeyRange};
use super::tables::{Entry, Part};
use crate::sheet::{Cell, Header, Sheet, find_columns, find_was, misplaced_results, row_of_totals};
use crate::syntax::Word;

/// After this many bad cells, the rest of a spreadsheet is not read.
const MOST_BAD_CELLS: usize = 20;
const WORKBOOKS: [&str; 7] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers", "gsheet"];

/// A spreadsheet with a row for each thing, and the column of each of its fields.
pub(super) struct Records {
    sheet: Sheet,
    columns: Vec<usize>,
}

impl Checker<'_> {
    fn open_file(&mut self, name: &Word) -> Option<FileId> {
        let extension = Path::new(&name.text).extension().unwrap_or_default();
        let workbook = || {
            let problem = Problem::error(name.span, format!("`{}` is a workbook, and not a CSV file", name.text));
            problem.help("save the sheet as CSV UTF-8, and name that file")
        };
        let problem = if WORKBOOKS.iter().any(|workbook| extension.eq_ignore_ascii_case(workbook)) {
            workbook()
        } else {
            match self.sources.find_from(name.span.file, &name.text) {
                Ok(file) => return Some(file),
                Err(error @ ReadError::NotText) => Problem::unreadable(name.span, &name.text, &error)
                    .help("if it is a workbook, save the sheet as CSV UTF-8"),
                Err(error) => Problem::unreadable(name.span, &name.text, &error),
            }
        };
        self.report(problem);
        None
    }

    /// The spreadsheet from its header on. It has at least one more row.
    fn open_sheet(&mut self, name: &Word, header: &Header<'_>) -> Option<Sheet> {
        if self.is_refused() {
            return None;
        }
        let file = self.open_file(name)?;
        let sheet = Sheet::read(file, &self.sources[file].text, header);
        let sheet = sheet.map_err(|problem| self.report(problem.related(name.span, "it is read here"))).ok()?;
        // One file may be read many times.
        self.spend_terms(sheet.size() / 8, name.span).then_some(sheet)
    }

    fn open_records(&mut self, file: &Word, names: &[&str], header: &Header<'_>) -> Option<Records> {
        let sheet = self.open_sheet(file, header)?;
        let columns = find_columns(&sheet, names, matches!(header, Header::Kind { .. }));
        let columns = columns.map_err(|problem| self.report(problem.related(file.span, "it is read here"))).ok()?;
        Some(Records { sheet, columns })
    }

    /// Sorting a sheet with its header leaves rows above that, which would pass for titles and be lost.
    fn check_title(&mut self, records: &Records, types: impl IntoIterator<Item = Type>) {
        let cells: Vec<_> =
            records.columns.iter().filter_map(|&column| records.sheet.cell_above_header(column)).collect();
        if let Some(first) = cells.iter().find(|cell| !cell.text.is_empty())
            && cells.iter().zip(types).all(|(&cell, ty)| self.looks_like_value(cell, ty))
        {
            let help = "move the header to the top; or, if this row is a title, leave an empty one below it";
            self.report(first.problem("this row holds data, and is above the header", help));
        }
    }

    /// Declares a kind's values, and gives the row of each.
    pub(super) fn read_values(&mut self, kind: KindId, file: &Word) -> Option<(Records, Vec<usize>)> {
        let own = self.model[kind].clone();
        let attributes: Vec<_> = own.attributes.iter().map(|attribute| attribute.name.rule_name.as_str()).collect();
        let records =
            self.open_records(file, &attributes, &Header::Kind { name: &own.name.rule_name, attributes: &attributes })?;
        let sheet = &records.sheet;
        let was =
            find_was(sheet).map_err(|problem| self.report(problem)).ok()?.filter(|was| !records.columns.contains(was));
        for (position, &column) in records.columns.iter().enumerate() {
            self.note_usage(sheet.cell(0, column).span, Symbol::Attribute(kind, AttributeId(position)));
        }
        self.report_some(row_of_totals(sheet));
        let (mut rows, before) = (Vec::new(), self.problems.len());
        for row in sheet.body() {
            if self.has_many_bad_cells(before) {
                break;
            }
            let cell = sheet.cell(row, 0);
            let mut name = match cell.name() {
                Ok(text) => Name::new(text, cell.span),
                Err(problem) => {
                    self.report(problem);
                    continue;
                }
            };
            if let Some(first) = self.names.value(kind, &name.ident) {
                let first = sheet.cell(rows[first.0], 0);
                let cause = if first.text == cell.text {
                    format!("`{}` comes twice", cell.text)
                } else {
                    format!("`{}` and `{}` are both `{}` in rules", first.text, cell.text, name.ident)
                };
                self.report(
                    cell.problem(cause, "rename or delete one of them")
                        .related(first.span, format!("the first, in {}", first.place())),
                );
                continue;
            }
            name.aliases.extend(
                was.into_iter().flat_map(|was| sheet.cell(row, was).members()).map(|member| member.text.to_owned()),
            );
            if self.add_value(kind, &name.ident.clone(), name) {
                rows.push(row);
            }
        }
        if rows.len() < sheet.body().len() {
            self.names.incomplete.insert(kind);
        }
        Some((records, rows))
    }

    pub(super) fn read_attributes(&mut self, kind: KindId, records: &Records, rows: &[usize]) {
        if records.sheet.cell_above_header(0).is_some_and(|name| !name.text.is_empty()) {
            let types: Vec<_> = self.model[kind].attributes.iter().map(|attribute| attribute.ty).collect();
            self.check_title(records, types);
        }
        let before = self.problems.len();
        for (position, &column) in records.columns.iter().enumerate() {
            let ty = self.model[kind].attributes[position].ty;
            let cells = rows.iter().map(|&row| {
                let value =
                    (!self.has_many_bad_cells(before)).then(|| self.cell_value(records.sheet.cell(row, column), ty));
                value.flatten().unwrap_or(Value::None)
            });
            self.model[kind].attributes[position].cells = cells.collect();
        }
    }

    pub(super) fn read_runs(&mut self, file: &Word, parameters: &[VariableId]) -> Vec<Run> {
        let variables: Vec<_> = parameters.iter().map(|&parameter| self.model[parameter].clone()).collect();
        let names: Vec<_> = variables.iter().map(|variable| variable.name.as_str()).collect();
        let Some(records) = self.open_records(file, &names, &Header::Test(&names)) else { return Vec::new() };
        self.check_title(&records, variables.iter().map(|variable| variable.ty));
        let Records { sheet, columns } = records;
        for (&column, &parameter) in columns.iter().zip(parameters) {
            self.note_usage(sheet.cell(0, column).span, Symbol::Variable(parameter));
        }
        let (mut runs, before) = (Vec::new(), self.problems.len());
        for row in sheet.body() {
            let cells = columns
                .iter()
                .zip(&variables)
                .map(|(&column, variable)| self.cell_value(sheet.cell(row, column), variable.ty));
            let run = |arguments| Run { arguments, span: sheet.row_span(row), row: Some(sheet.row_number(row)) };
            runs.extend(cells.collect::<Option<_>>().map(run));
            if self.has_many_bad_cells(before) {
                break;
            }
        }
        runs
    }

    /// The rows of a table with one key.
    pub(super) fn read_entries(&mut self, file: &Word, table: TableId, key: KeyRange) -> Option<Vec<Entry>> {
        let (ty, down) = (self.model[table].ty, self.key_test(key));
        let sheet = self.open_sheet(file, &Header::List(&down))?;
        let before = self.problems.len();
        let results = used_columns(&sheet).next().unwrap_or(1);
        let (first, second) = (sheet.cell(0, 0), sheet.cell(0, results));
        let is_result = self.looks_like_value(second, ty) || second.text.starts_with(|c: char| c.is_ascii_digit());
        if is_result && self.looks_like_key(first, key) {
            self.report(missing_header(first));
            return None;
        }
        let table = &self.model[table];
        if let Some(problem) =
            misplaced_results(&sheet, results, &table.name.rule_name, &self.model[table.keys[0]].name)
        {
            self.report(problem);
            return None;
        }
        let mut entries = Vec::new();
        for row in sheet.body() {
            let (keys, value) = (self.cell_key(sheet.cell(row, 0), key), self.cell_value(sheet.cell(row, results), ty));
            entries.extend(keys.zip(value).map(|(keys, value)| Entry { keys, value, span: sheet.cell(row, 0).span }));
            if self.has_many_bad_cells(before) {
                break;
            }
        }
        (entries.len() == sheet.body().len()).then_some(entries)
    }

    /// A table with the first key down and the second across.
    pub(super) fn read_grid(&mut self, file: &Word, keys: [KeyRange; 2], ty: Type) -> Option<Cells> {
        let across = self.key_test(keys[1]);
        let sheet = self.open_sheet(file, &Header::Grid(&across))?;
        let before = self.problems.len();
        if self.looks_like_key(sheet.cell(0, 0), keys[0]) {
            self.report(missing_header(sheet.cell(0, 0)));
            return None;
        }
        let (rows, width) = (sheet.body(), sheet.width());
        if !self.spend_terms(rows.len().saturating_mul(width) / 8, file.span) {
            return None;
        }
        let columns: Vec<_> = used_columns(&sheet).collect();
        let mut edge = |cells: &mut dyn Iterator<Item = (usize, usize)>, key: KeyRange, part| {
            let mut entries = Vec::new();
            for cell in cells.map(|(row, column)| sheet.cell(row, column)) {
                let keys = (!self.has_many_bad_cells(before)).then(|| self.cell_key(cell, key)).flatten();
                entries.push(keys.map(|keys| Entry { keys, value: Value::None, span: cell.span }));
            }
            self.coverage(&entries.into_iter().collect::<Option<Vec<_>>>()?, &[key], ty, file.span, part)
        };
        let down = edge(&mut rows.clone().map(|row| (row, 0)), keys[0], Part::Down);
        let (across, down) = (edge(&mut columns.iter().map(|&column| (0, column)), keys[1], Part::Across)?, down?);
        let axes = [down.axes, across.axes].concat();
        if !self.spend_cells(grid::size(&axes), file.span) {
            return None;
        }
        let mut values = Vec::with_capacity(rows.len() * columns.len());
        for (row, &column) in rows.flat_map(|row| columns.iter().map(move |column| (row, column))) {
            values.push(self.cell_value(sheet.cell(row, column), ty).unwrap_or(Value::None));
            if self.has_many_bad_cells(before) {
                return None;
            }
        }
        let value = |row: Option<usize>, column: Option<usize>| {
            row.zip(column).map_or(Value::None, |(row, column)| values[row * columns.len() + column].clone())
        };
        let cells =
            down.rows.iter().flat_map(|&row| across.rows.iter().map(move |&column| value(row, column))).collect();
        Some(Cells::Grid { axes, cells })
    }

    fn has_many_bad_cells(&self, problems_before: usize) -> bool {
        self.problems.len() >= (problems_before + MOST_BAD_CELLS).min(MAX_ERRORS) || self.is_refused()
    }
}

/// Those after the first that are not empty.
fn used_columns(sheet: &Sheet) -> impl Iterator<Item = usize> {
    (1..sheet.width()).filter(|&column| (0..sheet.body().end).any(|row| !sheet.cell(row, column).text.is_empty()))
}

fn missing_header(first: Cell<'_>) -> Problem {
    first.problem("the header is missing: this row holds data", "add a row above it that names the columns")
}
