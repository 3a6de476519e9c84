//! Cuts text into rows and fields.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::limits::MAX_SHEET_CELLS;

/// The rows that have anything in them.
#[derive(Default)]
pub(super) struct Rows {
    /// The text of every field, without quotes.
    pub(super) text: String,
    pub(super) fields: Vec<Field>,
    pub(super) rows: Vec<Row>,
    /// What stopped the reading, and where.
    pub(super) flaw: Option<(Flaw, Range<usize>)>,
}

#[derive(Clone, Copy)]
pub(super) enum Flaw {
    UnclosedQuote { row: usize, column: usize },
    TooManyCells,
}

pub(super) struct Field {
    /// Within `Rows::text`, without blanks at its ends.
    pub(super) text: Range<usize>,
    /// Within the file.
    pub(super) written: Range<usize>,
}

pub(super) struct Row {
    /// As a spreadsheet counts them: from 1, with the empty ones.
    pub(super) number: usize,
    pub(super) fields: Range<usize>,
}

impl Rows {
    /// Reads no more than `most` rows.
    pub(super) fn read(source: &str, delimiter: u8, most: usize) -> Self {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let (input, mut buffer) = (source.as_bytes(), vec![0; source.len() + 1]);
        let (mut all, mut at) = (Self::default(), 0);
        let (mut number, mut row_start, mut is_empty, mut cells) = (1, 0, true, 0);
        while all.rows.len() < most {
            let (mut start, mut filled) = (at, 0);
            let ends_row = loop {
                let (result, read, written) = reader.read_field(&input[at..], &mut buffer[filled..]);
                (at, filled) = (at + read, filled + written);
                match result {
                    ReadFieldResult::InputEmpty => {}
                    ReadFieldResult::Field { record_end } => break Some(record_end),
                    ReadFieldResult::OutputFull | ReadFieldResult::End => break None,
                }
            };
            let Some(ends_row) = ends_row else { break };
            // The reader passes over empty lines.
            while all.fields.len() == row_start && input.get(start) == Some(&b'\n') {
                (start, number) = (start + 1, number + 1);
            }
            let end = if at > start && (!ends_row || input[at - 1] == b'\n') { at - 1 } else { at };
            cells += 1;
            if cells > MAX_SHEET_CELLS {
                all.flaw = Some((Flaw::TooManyCells, start..start));
                break;
            }
            if input.get(start) == Some(&b'"') && is_unclosed(&source[start..end], at == input.len()) {
                all.flaw =
                    Some((Flaw::UnclosedQuote { row: number, column: all.fields.len() - row_start }, start..start + 1));
                break;
            }
            let mut field = Field { text: all.text.len()..all.text.len() + filled, written: start..end };
            all.text.push_str(str::from_utf8(&buffer[..filled]).expect("only ASCII was taken out"));
            field.trim(&all.text, source);
            is_empty &= field.text.is_empty();
            all.fields.push(field);
            if ends_row {
                if is_empty {
                    all.fields.truncate(row_start);
                } else {
                    all.rows.push(Row { number, fields: row_start..all.fields.len() });
                }
                (number, row_start, is_empty) = (number + 1, all.fields.len(), true);
            }
        }
        all
    }

    pub(super) fn texts(&self, row: &Row) -> impl Iterator<Item = &str> + Clone {
        self.fields[row.fields.clone()].iter().map(|field| &self.text[field.text.clone()])
    }
}

/// An open quote runs to the end of the file, or to one that opens a cell in a later row.
fn is_unclosed(quoted: &str, is_last: bool) -> bool {
    (is_last && quoted.matches('"').count() % 2 == 1) || (quoted.contains('\n') && !quoted.trim_end().ends_with('"'))
}

impl Field {
    fn trim(&mut self, text: &str, source: &str) {
        let is_plain = |byte: Option<&u8>| matches!(byte, None | Some(b'#'..=b'~'));
        let (bytes, is_quoted) = (&text.as_bytes()[self.text.clone()], self.written.len() != self.text.len());
        if is_plain(bytes.first()) && is_plain(bytes.last()) && !is_quoted {
            return;
        }
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let trim = |whole: &str, range: &mut Range<usize>| {
            range.end = range.start + whole[range.clone()].trim_end_matches(is_blank).len();
            range.start = range.end - whole[range.clone()].trim_start_matches(is_blank).len();
        };
        let unquote = |whole: &str, range: &mut Range<usize>| {
            if whole[range.clone()].strip_prefix('"').is_some_and(|rest| rest.ends_with('"')) {
                *range = range.start + 1..range.end - 1;
                trim(whole, range);
            }
        };
        trim(text, &mut self.text);
        // The reader takes quotes for text if a blank comes before them.
        if !is_quoted {
            unquote(text, &mut self.text);
        }
        trim(source, &mut self.written);
        unquote(source, &mut self.written);
    }
}
