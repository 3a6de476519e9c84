//! What is written in a file and its includes, however broken.
//!
//! The compiler's parser drops what follows a mistake, and a half-written line is one. This keeps every token.

use std::collections::HashMap;

use effects_core::limits::MAX_INCLUDE_DEPTH;
use effects_core::source::{FileId, Span};
use effects_freeciv::syntax::{Token, TokenKind, tokenise};

use super::cell::{Cell, Texts};

#[derive(Default)]
pub(super) struct Outline {
    pub(super) sections: Vec<Section>,
    /// The quoted name of each include, and its file if that was found.
    pub(super) includes: Vec<(Cell, Option<FileId>)>,
    /// What was open where each file was included.
    pub(super) starts: HashMap<FileId, Start>,
}

#[derive(Clone)]
pub(super) struct Section {
    pub(super) header: Cell,
    /// From the header to the last token in the same file.
    pub(super) span: Span,
    pub(super) entries: Vec<Entry>,
    /// Words that start a line and are not yet keys.
    pub(super) strays: Vec<Cell>,
}

/// `key = value, value`, which has one row, or a table.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) key: Span,
    pub(super) columns: Option<Vec<Cell>>,
    pub(super) rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub(super) struct Start {
    /// With only its last entry, and only the last row of that.
    section: Option<Section>,
    state: State,
}

#[derive(Clone, Copy, Default)]
struct State {
    within: Within,
    /// Whether a `=`, a `{` or a comma has yet to get its value, so that the line goes on in the next.
    wants_value: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Within {
    #[default]
    Section,
    Values,
    Header,
    Table,
    Row,
}

impl Outline {
    pub(super) fn with_includes(texts: Texts<'_>, file: FileId) -> Self {
        let mut reader = Reader { texts, outline: Self::default(), state: State::default() };
        reader.outline.starts.insert(file, Start::default());
        reader.read(file, MAX_INCLUDE_DEPTH);
        reader.outline
    }

    pub(super) fn of_one_file(texts: Texts<'_>, file: FileId, start: Start) -> Self {
        let outline = Self { sections: start.section.into_iter().collect(), ..Self::default() };
        let mut reader = Reader { texts, outline, state: start.state };
        reader.read(file, 0);
        reader.outline
    }
}

struct Reader<'a> {
    texts: Texts<'a>,
    outline: Outline,
    state: State,
}

impl Reader<'_> {
    fn read(&mut self, file: FileId, depth_left: usize) {
        let mut tokens = tokenise(file, self.texts.of(file)).into_iter().peekable();
        while let Some(token) = tokens.next() {
            if token.kind != TokenKind::Include {
                self.take(token);
            } else if let Some(name) = tokens.next_if(|name| name.kind != TokenKind::Newline) {
                self.include(Cell::new(name, self.texts), depth_left);
            }
        }
    }

    /// A file is read only where it is first included, so no cycle or bomb costs anything.
    fn include(&mut self, name: Cell, depth_left: usize) {
        let file = self.texts.sources.found(self.texts.at(name.inner));
        self.outline.includes.push((name, file));
        if let Some(file) = file.filter(|file| depth_left > 0 && !self.outline.starts.contains_key(file)) {
            let section = self.outline.sections.last().map(Section::open_end);
            self.outline.starts.insert(file, Start { section, state: self.state });
            self.read(file, depth_left - 1);
        }
    }

    fn take(&mut self, token: Token) {
        let (texts, state) = (self.texts, &mut self.state);
        if token.kind == TokenKind::Section {
            let header = Cell::new(token, texts);
            self.outline.sections.push(Section { header, span: token.span, entries: Vec::new(), strays: Vec::new() });
            *state = State::default();
            return;
        }
        let Some(section) = self.outline.sections.last_mut() else { return };
        if token.kind != TokenKind::Newline {
            section.span = section.span.to(token.span);
        }
        match (token.kind, state.within, section.entries.last_mut()) {
            (TokenKind::Newline, ..) if state.wants_value => {}
            (TokenKind::Newline, Within::Header | Within::Table | Within::Row, _) => state.within = Within::Table,
            (TokenKind::Newline | TokenKind::Close, ..) => *state = State::default(),
            (TokenKind::Key, ..) => {
                let start = token.span.range().start;
                let length = texts.at(token.span).find([' ', '\t', '=']).unwrap_or(0);
                let key = Span::new(token.span.file, start..start + length);
                section.entries.push(Entry { key, columns: None, rows: vec![Vec::new()] });
                *state = State { within: Within::Values, wants_value: true };
            }
            (TokenKind::Open, Within::Values, Some(entry)) => {
                (entry.columns, entry.rows) = (Some(Vec::new()), Vec::new());
                *state = State { within: Within::Header, wants_value: true };
            }
            (TokenKind::Open, ..) | (TokenKind::Comma, Within::Section, _) => {}
            (TokenKind::Comma, Within::Values | Within::Header | Within::Row, _) if !state.wants_value => {
                state.wants_value = true;
            }
            (_, Within::Section, _) | (.., None) => section.strays.push(Cell::new(token, texts)),
            // A comma with nothing before it is a cell of its own, so that the later ones keep their columns.
            (kind, within, Some(entry)) => {
                if within == Within::Table {
                    entry.rows.push(Vec::new());
                    state.within = Within::Row;
                }
                let cells = if within == Within::Header { entry.columns.as_mut() } else { entry.rows.last_mut() };
                if let Some(cells) = cells {
                    cells.push(Cell::new(token, texts));
                }
                state.wants_value = kind == TokenKind::Comma;
            }
        }
    }
}

impl Section {
    fn open_end(&self) -> Self {
        let open_end = |entry: &Entry| Entry {
            key: entry.key,
            columns: entry.columns.clone(),
            rows: entry.rows.last().cloned().into_iter().collect(),
        };
        let entries = self.entries.last().map(open_end).into_iter().collect();
        Self { header: self.header, span: self.span, entries, strays: Vec::new() }
    }
}
