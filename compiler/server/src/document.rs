//! A file that is open in the editor.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use line_index::WideEncoding;
use serde::Deserialize;
use url::Url;

use crate::lines::{BYTE_ORDER_MARK, width};
use crate::links::Links;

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
    links: OnceLock<Links>,
}

/// Editors send such columns as -1 and 2^53. The protocol's own type would drop that range, and replace the whole text.
#[derive(Deserialize)]
pub(crate) struct Change {
    range: Option<Range>,
    text: String,
}

#[derive(Deserialize)]
struct Range {
    start: Position,
    end: Position,
}

#[derive(Clone, Copy, Deserialize)]
struct Position {
    line: f64,
    character: f64,
}

impl Document {
    /// `None` if it is no file, as one that was never saved is not.
    pub(crate) fn new(uri: Url, version: i32, written: String) -> Option<Self> {
        let given = path_of(&uri)?;
        let path = real_path(given.parent()?).join(given.file_name()?);
        Some(Self {
            uri,
            real_path: real_path(&path),
            path,
            version,
            text: plain(&written),
            written,
            links: OnceLock::new(),
        })
    }

    pub(crate) fn changed(&self, version: i32, changes: Vec<Change>, encoding: Option<WideEncoding>) -> Self {
        let mut written = self.written.clone();
        for Change { range, text } in changes {
            let ends = range.map(|Range { start, end }| [start, end].map(|end| offset(&written, end, encoding)));
            let [start, end] = ends.unwrap_or([0, written.len()]);
            written.replace_range(start.min(end)..start.max(end), &text);
        }
        let (uri, path, real_path) = (self.uri.clone(), self.path.clone(), self.real_path.clone());
        Self { uri, path, real_path, version, text: plain(&written), written, links: OnceLock::new() }
    }

    pub(crate) fn links(&self) -> &Links {
        self.links.get_or_init(|| Links::of(&self.text))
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
    let starts = [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|end| end + 1));
    let found = starts.zip(0_u32..).find(|&(_, line)| f64::from(line) >= position.line);
    let Some((start, _)) = found else { return written.len() };
    let mut column = 0;
    let before = written[start..].chars().take_while(|&c| {
        column += width(c, encoding);
        f64::from(column) <= position.character && c != '\n' && c != '\r'
    });
    start + before.map(char::len_utf8).sum::<usize>()
}
