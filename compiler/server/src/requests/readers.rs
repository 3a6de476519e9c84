//! A name in every ruleset that has it: the open file's own, and the mods that build on its declaration.

use std::sync::Arc;
use std::time::Duration;

use effects_editor::Position;
use gen_lsp_types::{Location, ReferenceParams, TextDocumentPositionParams};

use crate::client::Client;
use crate::loaded::{Depth, Loaded};
use crate::rulesets::Rulesets;
use crate::view::View;

/// Each ruleset with the name's position in it, the document's own first.
pub(super) fn of_name(
    client: &Client,
    rulesets: &mut Rulesets,
    at: &TextDocumentPositionParams,
) -> Option<Vec<(Arc<Loaded>, Position)>> {
    rulesets.forget_unwatched(Duration::ZERO);
    let (workspace, uri) = (rulesets.workspace.clone(), &at.text_document.uri);
    let owner = rulesets.owners.get(uri)?.clone();
    let own = rulesets.load(&owner, Depth::Whole);
    let cursor = View::new(client, &workspace, &own).cursor(own.file_of(workspace.documents.get(uri)?)?, at.position);
    let mut readers = vec![(own.clone(), cursor)];
    if let Some(declaration) = own.snapshot.definitions(cursor).into_iter().find(|span| !span.range().is_empty()) {
        let path = &own.snapshot.sources()[declaration.file].path;
        let mut mains = rulesets.finder.readers(path);
        mains.extend(rulesets.owners.values().cloned());
        mains.sort();
        mains.dedup();
        for main in mains.iter().filter(|main| **main != owner) {
            let loaded = rulesets.load(main, Depth::Whole);
            let file = loaded.file_where(|other| other == path);
            // A file that is not watched may have changed since the first ruleset read it.
            let file = file
                .filter(|&file| loaded.snapshot.sources()[file].text == own.snapshot.sources()[declaration.file].text);
            readers.extend(file.map(|file| (loaded.clone(), Position { file, offset: declaration.range().start })));
        }
    }
    Some(readers)
}

pub(super) fn references(client: &Client, rulesets: &mut Rulesets, params: &ReferenceParams) -> Option<Vec<Location>> {
    let mut locations = Vec::new();
    for (loaded, at) in of_name(client, rulesets, &params.text_document_position_params)? {
        let view = View::new(client, &rulesets.workspace, &loaded);
        let wanted = view.snapshot.references(at).into_iter();
        let wanted = wanted.filter(|reference| params.context.include_declaration || !reference.is_declaration);
        locations.extend(wanted.filter_map(|reference| view.location(reference.span)));
    }
    locations.sort_by_cached_key(|it| (it.uri.clone(), it.range.start.line, it.range.start.character));
    locations.dedup();
    Some(locations)
}
