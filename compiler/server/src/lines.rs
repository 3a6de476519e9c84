//! Turns offsets into the protocol's positions, and back.

use std::ops;

use effects_core::text::boundary_before;
use gen_lsp_types::{Position, Range};
use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};

pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) struct Lines<'a> {
    /// Every line ends with `\n`.
    text: &'a str,
    index: LineIndex,
    encoding: Option<WideEncoding>,
    /// The columns of a byte order mark that the editor counts, and that `text` lacks.
    mark_width: u32,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, encoding: Option<WideEncoding>, has_mark: bool) -> Self {
        let mark_width = if has_mark { width(BYTE_ORDER_MARK, encoding) } else { 0 };
        Self { text, index: LineIndex::new(text), encoding, mark_width }
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let place = self.index.line_col(TextSize::new(narrow(boundary_before(self.text, offset.min(self.text.len())))));
        let wide = self.encoding.and_then(|encoding| self.index.to_wide(encoding, place));
        let mark = if place.line == 0 { self.mark_width } else { 0 };
        Position { line: place.line, character: wide.map_or(place.col, |wide| wide.col) + mark }
    }

    pub(crate) fn range(&self, range: ops::Range<usize>) -> Range {
        Range { start: self.position(range.start), end: self.position(range.end) }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(crate) fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(whole) = self.index.line(line) else { return self.text.len() };
        let text = self.text[whole].trim_end_matches('\n');
        let col = character.saturating_sub(if line == 0 { self.mark_width } else { 0 }).min(narrow(text.len()));
        let bytes = self.encoding.and_then(|encoding| self.index.to_utf8(encoding, WideLineCol { line, col }));
        let bytes = bytes.unwrap_or(LineCol { line, col }).col as usize;
        usize::from(whole.start()) + boundary_before(text, bytes.min(text.len()))
    }
}

/// How many columns a character takes.
pub(crate) fn width(character: char, encoding: Option<WideEncoding>) -> u32 {
    narrow(encoding.map_or(character.len_utf8(), |encoding| encoding.measure(character.encode_utf8(&mut [0; 4]))))
}

pub(crate) fn narrow(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
