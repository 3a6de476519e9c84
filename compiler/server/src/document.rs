//! A file that is open in the editor.

use std::path::{Path, PathBuf};

use gen_lsp_types::{Position, TextDocumentContentChangeEvent as Change};
use line_index::WideEncoding;
use url::Url;

use crate::lines::{BYTE_ORDER_MARK, width};

pub(crate) struct Document {
    pub(crate) uri: Url,
    /// In its folder's real path, with its own name even if it is a link.
    pub(crate) path: PathBuf,
    pub(crate) real_path: PathBuf,
    pub(crate) version: i32,
    /// As the editor has it.
    pub(crate) written: String,
    /// As the compiler has it: with no byte order mark, and `\n` for every kind of line end.
    pub(crate) text: String,
}

impl Document {
    /// `None` if it is no file, as one that was never saved is not.
    pub(crate) fn new(uri: Url, version: i32, written: String) -> Option<Self> {
        let given = path_of(&uri)?;
        let path = real_path(given.parent()?).join(given.file_name()?);
        Some(Self { uri, real_path: real_path(&path), path, version, text: plain(&written), written })
    }

    pub(crate) fn changed(&self, version: i32, changes: Vec<Change>, encoding: Option<WideEncoding>) -> Self {
        let mut written = self.written.clone();
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => written = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let [start, end] = [part.range.start, part.range.end].map(|end| offset(&written, end, encoding));
                    written.replace_range(start.min(end)..start.max(end), &part.text);
                }
            }
        }
        let (uri, path, real_path) = (self.uri.clone(), self.path.clone(), self.real_path.clone());
        Self { uri, path, real_path, version, text: plain(&written), written }
    }

    pub(crate) fn is_at(&self, path: &Path) -> bool {
        self.real_path.as_os_str() == path || self.path.as_os_str() == path
    }

    pub(crate) fn has_mark(&self) -> bool {
        self.written.starts_with(BYTE_ORDER_MARK)
    }

    /// `text` with the line ends that this document has.
    pub(crate) fn with_own_line_ends(&self, text: &str) -> String {
        if text.contains('\n') && self.written.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() }
    }

    /// Whether the two texts differ only within one line, apart from blank ones.
    pub(crate) fn is_a_line_away_from(&self, other: &Self) -> bool {
        let (new, old) = (self.text.as_bytes(), other.text.as_bytes());
        let start = new.iter().zip(old).take_while(|(a, b)| a == b).count();
        let (new, old) = (&new[start..], &old[start..]);
        let end = new.iter().rev().zip(old.iter().rev()).take_while(|(a, b)| a == b).count();
        [new, old].iter().all(|rest| !rest[..rest.len() - end].trim_ascii().contains(&b'\n'))
    }
}

pub(crate) fn path_of(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

/// The path without links that a file has, or would have.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let through = |standing: &Path| {
        let rest = path.strip_prefix(standing).ok()?;
        Some(standing.canonicalize().ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.to_owned())
}

fn plain(written: &str) -> String {
    let text = written.strip_prefix(BYTE_ORDER_MARK).unwrap_or(written);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// A line may end with `\n`, `\r\n` or `\r`. A position past its end stands for that end.
fn offset(written: &str, position: Position, encoding: Option<WideEncoding>) -> usize {
    let bytes = written.as_bytes();
    let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    let mut starts = [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|end| end + 1));
    let Some(start) = starts.nth(position.line as usize) else { return written.len() };
    let mut column = 0;
    let before = written[start..].chars().take_while(|&c| {
        column += width(c, encoding);
        column <= position.character && c != '\n' && c != '\r'
    });
    start + before.map(char::len_utf8).sum::<usize>()
}
