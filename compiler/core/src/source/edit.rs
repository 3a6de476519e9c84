//! Applies edits of a file's decoded text to the file's own bytes.

use std::{fs, io, iter};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::file::decode;
use super::write::overwrite;
use super::{Edit, SourceFile};

impl SourceFile {
    /// Makes the edits on disk. They must be in order and must not overlap.
    /// The encoding, the line ends, the owner, the permissions and every other byte stay as they are.
    pub fn rewrite(&self, edits: &[&Edit]) -> io::Result<()> {
        // The main file may be a link, which must stay one.
        let path = fs::canonicalize(&self.path)?;
        let bytes = fs::read(&path)?;
        if fs::metadata(&path)?.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        if decode(&bytes) != self.text {
            return Err(io::Error::other("it changed while it was being checked"));
        }
        overwrite(&path, &edited(&bytes, edits))
    }
}

/// A file's `bytes` with the edits of its decoded text. A new line end is like the file's first.
#[must_use]
pub fn edited(bytes: &[u8], edits: &[&Edit]) -> Vec<u8> {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let line_end = first_line_end(characters(&bytes[bom_length..], encoding).map(|(c, _)| c));
    let mut characters = characters(&bytes[bom_length..], encoding).peekable();
    let (mut text_offset, mut byte_offset) = (0, bom_length);
    let mut advance_to = |target: usize| {
        while text_offset < target
            && let Some((c, length)) = characters.next()
        {
            let line_feed = characters.next_if(|&(next, _)| (c, next) == ('\r', '\n'));
            byte_offset += length + line_feed.map_or(0, |(_, length)| length);
            text_offset += c.len_utf8();
        }
        byte_offset
    };
    let (mut output, mut copied) = (Vec::new(), 0);
    for Edit { span, replacement } in edits {
        if span.range() == (0..0) && replacement.is_empty() && encoding == UTF_8 {
            copied = bom_length;
        }
        output.extend(&bytes[copied..advance_to(span.range().start)]);
        let replacement = replacement.replace('\n', line_end);
        if encoding == UTF_8 {
            output.extend(replacement.bytes());
        } else {
            let to_bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            output.extend(replacement.encode_utf16().flat_map(to_bytes));
        }
        copied = advance_to(span.range().end);
    }
    output.extend(&bytes[copied..]);
    output
}

fn first_line_end(mut text: impl Iterator<Item = char>) -> &'static str {
    match (text.find(|c| matches!(c, '\r' | '\n')), text.next()) {
        (Some('\r'), Some('\n')) => "\r\n",
        (Some('\r'), _) => "\r",
        _ => "\n",
    }
}

/// Each decoded character, and how many bytes it came from.
fn characters<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Box<dyn Iterator<Item = (char, usize)> + 'a> {
    if encoding == UTF_8 {
        return Box::new(bytes.utf8_chunks().flat_map(|chunk| {
            let invalid = iter::once((char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
            chunk.valid().chars().map(|c| (c, c.len_utf8())).chain(invalid.filter(|&(_, length)| length > 0))
        }));
    }
    let from_bytes = if encoding == UTF_16BE { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = bytes.as_chunks().0.iter().map(move |&pair| from_bytes(pair));
    Box::new(
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).map(|c| (c, c.len_utf16() * 2)),
    )
}
