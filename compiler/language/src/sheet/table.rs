//! A spreadsheet from its header on.

use std::ops::Range;

use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Span};

use super::cell::{Cell, Style, could_be_thousands, place};
use super::header::Header;
use super::rows::{Flaw, Row, Rows};
use crate::limits::MAX_SHEET_CELLS;

/// Row 0 is the header, and column 0 is the first that has anything in it, or else a kind's column of names.
pub(crate) struct Sheet {
    file: FileId,
    rows: Rows,
    /// The last title, unless an empty row sets it off from the header.
    title: Option<Row>,
    delimiter: u8,
    empty_columns: usize,
    /// The column that changes places with column 0.
    names: usize,
    style: Style,
}

impl Sheet {
    pub(crate) fn read(file: FileId, text: &str, header: &Header<'_>) -> Result<Self, Problem> {
        let (delimiter, title_rows) = header.find(text);
        let mut rows = Rows::read(text, delimiter, usize::MAX);
        if let Some((flaw, range)) = rows.flaw.take() {
            let problem = |message| Problem::error(Span::new(file, range), message);
            return Err(match flaw {
                Flaw::TooManyCells => {
                    problem(format!("this spreadsheet passes the limit of {MAX_SHEET_CELLS} cells")).help("split it")
                }
                Flaw::UnclosedQuote { row, column } => {
                    problem(format!("{}: this quote is never closed", place(row, column)))
                        .help("close it, or delete it")
                }
            });
        }
        if header.is_unclear(&rows, title_rows) {
            let (first, second) = (&rows.rows[0], &rows.rows[1]);
            let message = format!("the header could be row {} or row {}", first.number, second.number);
            let span = Span::new(file, rows.fields[first.fields.start].written.clone());
            return Err(Problem::error(span, message).help("write `name` in the header's first column"));
        }
        let could_lack_header = header.could_be_missing(&rows, title_rows);
        let title = rows.rows.drain(..title_rows.min(rows.rows.len())).next_back();
        if rows.rows.len() < 2 {
            let span = Span::new(file, rows.fields.last().map_or(0..0, |last| last.written.clone()));
            return Err(Problem::error(span, "this spreadsheet has no rows").help("write a header, and rows below it"));
        }
        let leading = |row| rows.texts(row).take_while(|text| text.is_empty()).count();
        let empty_columns = rows.rows.iter().map(leading).min().unwrap_or(0);
        let title = title.filter(|title| title.number + 1 == rows.rows[0].number);
        let mut sheet =
            Self { file, names: 0, style: Style::of(&rows, delimiter), rows, title, delimiter, empty_columns };
        if could_lack_header {
            let first = sheet.cell(0, 0);
            let help = "if it is the header, write `name` there; if not, add a row above it that says `name`";
            return Err(first.problem(format!("`{}` could be the header or a value", first.shown()), help));
        }
        let flaw = |row| sheet.split_cell(row).or_else(|| sheet.joined_cells(row));
        if let Some(problem) = sheet.body().find_map(flaw) {
            return Err(problem);
        }
        sheet.names = header.column_of_names(sheet.rows.texts(&sheet.rows.rows[0]).skip(empty_columns));
        Ok(sheet)
    }

    /// From a column's number to its place in the file, or back.
    fn swapped(&self, column: usize) -> usize {
        match column {
            0 => self.names,
            _ if column == self.names => 0,
            _ => column,
        }
    }

    pub(super) fn delimiter(&self) -> char {
        self.delimiter.into()
    }

    /// The row and the column of the cell whose text holds the byte at `offset`.
    pub(super) fn position_of(&self, offset: usize) -> Option<(usize, usize)> {
        let field = self.rows.fields.partition_point(|field| field.written.end <= offset);
        self.rows.fields.get(field).filter(|field| field.written.contains(&offset))?;
        let row = self.rows.rows.partition_point(|row| row.fields.end <= field);
        Some((row, self.swapped(field.checked_sub(self.rows.rows.get(row)?.fields.start + self.empty_columns)?)))
    }

    pub(super) fn field_count(&self, row: usize) -> usize {
        self.rows.rows[row].fields.len() - self.empty_columns
    }

    /// A comma that was typed within a cell, without quotes, moves the cells after it past the header's end.
    fn split_cell(&self, row: usize) -> Option<Problem> {
        let (width, count) = (self.field_count(0), self.field_count(row));
        if self.delimiter != b',' || count <= width {
            return None;
        }
        let cells: Vec<_> = (0..count).map(|column| self.cell(row, column).text).collect();
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let halves = cells.windows(2).map(|pair| (pair[0].trim_start_matches('-'), pair[1]));
        let mut halves = halves.filter(|(before, after)| is_digits(before) && is_digits(after));
        let extra = (width..count).find(|&column| !cells[column].is_empty());
        let is_split = if extra.is_some() {
            width == 1 || halves.next().is_some()
        } else {
            // If other rows have such empty cells too, they are only empty columns.
            let is_like = |other| self.body().contains(&other) && self.field_count(other) == count;
            !is_like(row - 1) && !is_like(row + 1) && halves.any(|(before, after)| could_be_thousands(before, after))
        };
        let help = "write a point for decimals and nothing between thousands, put a text with a comma in quotes, \
                    or give the column a header";
        is_split
            .then(|| self.cell(row, extra.unwrap_or(width)).problem("this row has more cells than the header", help))
    }

    /// A row that was pasted from a file with another mark between its cells.
    fn joined_cells(&self, row: usize) -> Option<Problem> {
        let (cell, marks) = (self.cell(row, 0), self.field_count(0) - 1);
        let is_joined = self.field_count(row) == 1
            && marks > 0
            && [',', ';'].into_iter().any(|mark| cell.text.matches(mark).count() == marks);
        is_joined.then(|| cell.problem("this row has another mark between its cells", "use that of the header"))
    }

    /// The rows below the header.
    pub(crate) fn body(&self) -> Range<usize> {
        1..self.rows.rows.len()
    }

    /// That of the widest row.
    pub(crate) fn width(&self) -> usize {
        self.rows.rows.iter().map(|row| row.fields.len()).max().unwrap_or(0) - self.empty_columns
    }

    pub(crate) fn size(&self) -> usize {
        self.rows.fields.len()
    }

    /// A cell past the end of its row is empty.
    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.cell_of(&self.rows.rows[row], column)
    }

    /// A cell of the row just above the header, if that has anything in it.
    pub(crate) fn cell_above_header(&self, column: usize) -> Option<Cell<'_>> {
        self.title.as_ref().map(|title| self.cell_of(title, column))
    }

    fn cell_of(&self, row: &Row, column: usize) -> Cell<'_> {
        let column = self.swapped(column) + self.empty_columns;
        let (text, written) = if row.fields.start + column < row.fields.end {
            let field = &self.rows.fields[row.fields.start + column];
            (&self.rows.text[field.text.clone()], field.written.clone())
        } else {
            let end = self.rows.fields[row.fields.end - 1].written.end;
            ("", end..end)
        };
        Cell { text, span: Span::new(self.file, written), row: row.number, column, style: self.style }
    }

    pub(crate) fn row_number(&self, row: usize) -> usize {
        self.rows.rows[row].number
    }

    pub(crate) fn row_span(&self, row: usize) -> Span {
        let fields = &self.rows.fields[self.rows.rows[row].fields.clone()];
        Span::new(self.file, fields[0].written.start..fields[fields.len() - 1].written.end)
    }
}
