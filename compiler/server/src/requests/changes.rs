//! Edits of several files, none of which may be outside the workspace.

use std::collections::{BTreeMap, HashMap};

use effects_core::source::Edit;
use gen_lsp_types::{
    AnnotatedTextEdit, ChangeAnnotation, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit,
    TextDocumentIdentifier, TextEdit, WorkspaceEdit,
};
use url::Url;

use crate::client::Client;
use crate::view::View;

const OFFER: &str = "offer";

#[derive(Default)]
pub(super) struct Changes {
    files: BTreeMap<Url, FileChanges>,
}

#[derive(Default)]
struct FileChanges {
    /// `None` unless it is open.
    version: Option<i32>,
    /// Each with whether it is only offered.
    edits: Vec<(TextEdit, bool)>,
}

impl Changes {
    /// Fails with the name of a file that is outside the workspace.
    pub(super) fn add(&mut self, view: &View<'_>, edits: &[Edit], is_offered: bool) -> Result<(), String> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for edit in edits {
            by_file.entry(edit.span.file).or_default().push(edit);
        }
        for (file, edits) in by_file {
            let source = &view.sources()[file];
            let uri =
                view.uri(file).filter(|_| view.workspace.holds(&source.path)).ok_or_else(|| source.shown.clone())?;
            let changes = self.files.entry(uri).or_default();
            changes.version = view.document(file).map(|document| document.version);
            changes.edits.extend(edits.into_iter().map(|edit| (view.text_edit(edit), is_offered)));
        }
        Ok(())
    }

    /// Whether the editor can let the author take or leave an offer.
    pub(super) fn can_offer(client: &Client) -> bool {
        Self::has_versions(client) && client.can("/workspace/workspaceEdit/changeAnnotationSupport")
    }

    fn has_versions(client: &Client) -> bool {
        client.can("/workspace/workspaceEdit/documentChanges")
    }

    /// Without an `offer` to show, the offered edits are made like the others.
    pub(super) fn finish(mut self, client: &Client, offer: Option<ChangeAnnotation>) -> WorkspaceEdit {
        // Two rulesets that read one file make the same edits in it.
        for FileChanges { edits, .. } in self.files.values_mut() {
            edits.sort_by_key(|(edit, is_offered)| (edit.range.start.line, edit.range.start.character, *is_offered));
            edits.dedup();
        }
        if !Self::has_versions(client) {
            let plain = |changes: FileChanges| changes.edits.into_iter().map(|(edit, _)| edit).collect();
            let changes = self.files.into_iter().map(|(uri, changes)| (uri, plain(changes))).collect();
            return WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() };
        }
        let annotated = |(text_edit, is_offered): (TextEdit, bool)| {
            if is_offered && offer.is_some() {
                AnnotatedTextEdit { annotation_id: OFFER.to_owned(), text_edit }.into()
            } else {
                text_edit.into()
            }
        };
        let documents = self.files.into_iter().map(|(uri, FileChanges { version, edits })| {
            let text_document_identifier = TextDocumentIdentifier { uri };
            let text_document = OptionalVersionedTextDocumentIdentifier { version, text_document_identifier };
            TextDocumentEdit { text_document, edits: edits.into_iter().map(annotated).collect() }.into()
        });
        WorkspaceEdit {
            changes: None,
            document_changes: Some(documents.collect()),
            change_annotations: offer.map(|offer| HashMap::from([(OFFER.to_owned(), offer)])),
        }
    }
}
