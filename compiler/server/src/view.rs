//! A snapshot's spans as the editor knows them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use effects_core::source::{Edit, FileId, Sources, Span};
use effects_editor::Snapshot;
use gen_lsp_types::{Location, Position, Range, TextEdit};
use url::Url;

use crate::client::Client;
use crate::document::Document;
use crate::lines::Lines;
use crate::loaded::Loaded;
use crate::workspace::Workspace;

pub(crate) struct View<'a> {
    pub(crate) client: &'a Client,
    pub(crate) workspace: &'a Workspace,
    pub(crate) snapshot: &'a dyn Snapshot,
    lines: RefCell<HashMap<FileId, Rc<Lines<'a>>>>,
}

impl<'a> View<'a> {
    pub(crate) fn new(client: &'a Client, workspace: &'a Workspace, loaded: &'a Loaded) -> Self {
        Self { client, workspace, snapshot: &*loaded.snapshot, lines: RefCell::default() }
    }

    pub(crate) fn sources(&self) -> &'a Sources {
        self.snapshot.sources()
    }

    pub(crate) fn document(&self, file: FileId) -> Option<&'a Document> {
        self.workspace.document_at(&self.sources()[file].path).map(|document| &**document)
    }

    pub(crate) fn lines(&self, file: FileId) -> Rc<Lines<'a>> {
        // An editor hides the byte order mark of a file that it opens, unless it has sent it to us.
        let has_mark = || self.document(file).is_some_and(Document::has_mark);
        let new = || Rc::new(Lines::new(&self.sources()[file].text, self.client.encoding, has_mark()));
        self.lines.borrow_mut().entry(file).or_insert_with(new).clone()
    }

    pub(crate) fn cursor(&self, file: FileId, position: Position) -> effects_editor::Position {
        effects_editor::Position { file, offset: self.lines(file).offset(position) }
    }

    pub(crate) fn uri(&self, file: FileId) -> Option<Url> {
        self.workspace.uri_of(&self.sources()[file].path)
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        self.lines(span.file).range(span.range())
    }

    pub(crate) fn location(&self, span: Span) -> Option<Location> {
        Some(Location { uri: self.uri(span.file)?, range: self.range(span) })
    }

    pub(crate) fn text_edit(&self, Edit { span, replacement }: &Edit) -> TextEdit {
        let mut range = self.range(*span);
        // This is how a fix removes a byte order mark.
        if span.range() == (0..0) && replacement.is_empty() {
            range.start = Position::default();
        }
        let document = self.document(span.file);
        TextEdit {
            range,
            new_text: document.map_or_else(|| replacement.clone(), |it| it.with_own_line_ends(replacement)),
        }
    }
}
