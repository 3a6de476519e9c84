//! Renames in every ruleset that has the name, or in none.

use std::collections::BTreeSet;

use effects_core::source::FileId;
use effects_editor::RenameOffer;
use gen_lsp_types::{
    ChangeAnnotation, MessageType, PrepareRenamePlaceholder, RenameParams, TextDocumentPositionParams, WorkspaceEdit,
};

use super::changes::Changes;
use super::readers;
use crate::client::Client;
use crate::rulesets::Rulesets;
use crate::view::View;

const NO_RULESET: &str = "No ruleset reads this file.";

pub(super) fn prepare(
    file: Option<(&View<'_>, FileId)>,
    params: &TextDocumentPositionParams,
) -> Result<PrepareRenamePlaceholder, String> {
    let (view, file) = file.ok_or(NO_RULESET)?;
    let (span, placeholder) = view.snapshot.renamable(view.cursor(file, params.position))?;
    Ok(PrepareRenamePlaceholder { range: view.range(span), placeholder })
}

pub(super) fn rename(client: &Client, rulesets: &mut Rulesets, params: &RenameParams) -> Result<WorkspaceEdit, String> {
    // Only the rulesets of open documents are watched, so what is known of any other may be old.
    rulesets.forget_links();
    rulesets.refresh();
    let readers = readers::of_name(client, rulesets, &params.text_document_position_params).ok_or(NO_RULESET)?;
    let (mut changes, mut offer, mut warnings) = (Changes::default(), None, BTreeSet::new());
    let is_outside =
        |file| format!("`{file}` has this name too, and it is outside the workspace. Nothing was renamed.");
    for (position, (loaded, at)) in readers.iter().enumerate() {
        let view = View::new(client, &rulesets.workspace, loaded);
        // A mod may have removed the thing, or be too broken to have it.
        if position > 0 && view.snapshot.renamable(*at).is_err() {
            let main = view.sources().files().next().map_or("", |main| &main.shown);
            warnings.insert(format!("The name was not found in the ruleset `{main}`, which reads the same file."));
            continue;
        }
        let rename = view.snapshot.rename(*at, &params.new_name)?;
        changes.add(&view, &rename.edits, false).map_err(is_outside)?;
        if let Some(own) = rename.offer.filter(|_| position == 0) {
            changes.add(&view, &own.edits, true).map_err(is_outside)?;
            offer = Some(own);
        }
        warnings.extend(rename.warnings);
        // An editor that misreads such a file writes the wrong bytes back.
        let closed = rename.edits.iter().map(|edit| edit.span.file).filter(|&file| view.document(file).is_none());
        let files = closed.collect::<BTreeSet<_>>().into_iter().map(|file| &view.sources()[file]);
        let misread = files.filter(|file| file.text.contains(char::REPLACEMENT_CHARACTER));
        warnings
            .extend(misread.map(|file| format!("`{}` is not UTF-8, so check its accents before saving.", file.shown)));
    }
    if !warnings.is_empty() {
        client.show(MessageType::Warning, Vec::from_iter(warnings).join("\n"));
    }
    Ok(changes.finish(client, offer.and_then(|offer| annotation(client, offer))))
}

/// An editor that cannot ask takes the offer, since that is the safe choice, and the author is told.
fn annotation(client: &Client, RenameOffer { label, reason, .. }: RenameOffer) -> Option<ChangeAnnotation> {
    if Changes::can_offer(client) {
        return Some(ChangeAnnotation { label, needs_confirmation: Some(true), description: Some(reason) });
    }
    client.show(MessageType::Info, format!("The rename includes this: {label}. {reason}"));
    None
}
