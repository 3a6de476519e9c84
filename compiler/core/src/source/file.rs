//! One file's text, and spans of it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::limits::MAX_SEPARATORS;

/// A file of [`Sources`](super::Sources).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    #[must_use]
    pub fn new(index: usize) -> Self {
        Self(narrow(index))
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of bytes in a file's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    #[must_use]
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: narrow(range.start), end: narrow(range.end) }
    }

    #[must_use]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The empty span just after this one, for inserting text.
    #[must_use]
    pub fn end(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// From here to the end of `last`, or just this span if an include lies between them.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        if self.file == last.file { Self { end: last.end.max(self.end), ..self } } else { self }
    }
}

/// Text to put in place of a span. Nothing in place of the empty span at a file's start removes its byte order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub replacement: String,
}

/// A file that was read.
#[derive(Debug)]
pub struct SourceFile {
    /// For watching the file: absolute, unless there is no disk. It never reaches the output.
    pub path: PathBuf,
    /// The path that messages show.
    pub shown: String,
    /// The path within the folder that held it, which generated code shows.
    pub name: String,
    /// Decoded, with `\n` for every kind of line end.
    pub text: String,
    /// The encoding that the file's byte order mark names, such as `UTF-8`. `text` lacks the mark.
    pub byte_order_mark: Option<&'static str>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub(super) fn new(shown: String, name: String, path: PathBuf, bytes: &[u8]) -> Self {
        let byte_order_mark = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.name());
        Self { path, shown, name, text: decode(bytes), byte_order_mark, line_starts: OnceLock::new() }
    }

    /// The line and the column in characters, both from 1, at which `span` starts.
    #[must_use]
    pub fn line_and_column(&self, span: Span) -> (u32, u32) {
        let offset = span.range().start;
        let line = self.line_index(offset);
        let column = self.text[self.line_starts()[line]..offset].chars().count();
        (narrow(line + 1), narrow(column + 1))
    }

    /// The line, from 1, at which `span` starts.
    #[must_use]
    pub fn line(&self, span: Span) -> usize {
        self.line_index(span.range().start) + 1
    }

    /// The whole line that holds `offset`, without its end.
    #[must_use]
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let (line, starts) = (self.line_index(offset), self.line_starts());
        let last_end = || self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length);
        starts[line]..starts.get(line + 1).map_or_else(last_end, |next| next - 1)
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    fn line_starts(&self) -> &[usize] {
        // A file is refused at the first line past the limit, so no span lies beyond that one.
        let line_ends = || self.text.match_indices('\n').zip(0..MAX_SEPARATORS);
        let after_line_ends = || line_ends().map(|((offset, _), _)| offset + 1);
        self.line_starts.get_or_init(|| [0].into_iter().chain(after_line_ends()).collect())
    }
}

/// Only UTF-16 has zero bytes, and it is known by its byte order mark. That of UTF-32 starts the same way.
pub(super) fn is_text(bytes: &[u8]) -> bool {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding != encoding_rs::UTF_8 => !bytes[length..].starts_with(&[0, 0]),
        _ => !bytes.contains(&0),
    }
}

pub(super) fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
    if text.contains('\r') { with_line_feeds(text) } else { text }
}

/// A plain loop, because in an unoptimised macro `replace` takes seconds on a large file.
fn with_line_feeds(text: String) -> String {
    let mut buffer = text.into_bytes();
    let bytes = buffer.as_mut_slice();
    let (mut read, mut written, mut previous) = (0, 0, 0);
    let length = bytes.len();
    while read < length {
        let byte = bytes[read];
        if byte != b'\n' || previous != b'\r' {
            bytes[written] = if byte == b'\r' { b'\n' } else { byte };
            written += 1;
        }
        (read, previous) = (read + 1, byte);
    }
    buffer.truncate(written);
    String::from_utf8(buffer).expect("only ASCII was changed")
}

fn narrow(number: usize) -> u32 {
    u32::try_from(number).expect("the limit on bytes keeps offsets small")
}
