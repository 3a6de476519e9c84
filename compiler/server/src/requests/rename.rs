//! Renames in every ruleset that has the name, or in none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use effects_core::source::{FileId, SourceFile};
use effects_editor::{Position, RenameOffer};
use gen_lsp_types::{
    ChangeAnnotation, MessageType, PrepareRenamePlaceholder, RenameParams, TextDocumentPositionParams, WorkspaceEdit,
};

use super::changes::Changes;
use super::readers;
use crate::client::Client;
use crate::finding::is_section_file;
use crate::loaded::{Depth, Loaded};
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
    let readers = readers::of_name(client, rulesets, &params.text_document_position_params).ok_or(NO_RULESET)?;
    let (mut changes, mut offer, mut warnings) = (Changes::default(), None, BTreeSet::new());
    let mut edited = BTreeMap::new();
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
        for file in rename.edits.iter().map(|edit| edit.span.file).collect::<BTreeSet<_>>() {
            let source = &view.sources()[file];
            check_encoding(source)?;
            edited.insert(source.path.clone(), source.shown.clone());
        }
    }
    for (path, shown) in &edited {
        warnings.extend(strangers(rulesets, path, &readers).into_iter().map(|main| {
            format!(
                "The ruleset `{main}` reads `{shown}` too, and declares the name by itself. Rename it there as well."
            )
        }));
    }
    if !warnings.is_empty() {
        client.show(MessageType::Warning, Vec::from_iter(warnings).join("\n"));
    }
    Ok(changes.finish(client, offer.and_then(|offer| annotation(client, offer))))
}

/// An editor would take such a file for UTF-8, and may save it at once, with every accent lost.
fn check_encoding(file: &SourceFile) -> Result<(), String> {
    let is_not_utf_8 = || fs::read(&file.path).is_ok_and(|bytes| str::from_utf8(&bytes).is_err());
    let is_utf_16 = file.byte_order_mark.is_some_and(|encoding| encoding != "UTF-8");
    if file.text.contains(char::REPLACEMENT_CHARACTER) && !is_utf_16 && is_not_utf_8() {
        let shown = &file.shown;
        return Err(format!(
            "`{shown}` has this name too, and it is not UTF-8. Open it in its own encoding first, or it would lose its \
             accents. Nothing was renamed."
        ));
    }
    Ok(())
}

/// The `.rules` rulesets that read an edited file, but not the declaration that is renamed.
fn strangers(rulesets: &mut Rulesets, path: &Path, readers: &[(Arc<Loaded>, Position)]) -> Vec<String> {
    if is_section_file(path) {
        return Vec::new();
    }
    let all = rulesets.finder.readers(path).into_iter().map(|main| rulesets.load(&main, Depth::Whole));
    let is_stranger = |loaded: &Arc<Loaded>| {
        readers.iter().all(|(reader, _)| !Arc::ptr_eq(reader, loaded)) && loaded.file_where(|it| it == path).is_some()
    };
    all.filter(is_stranger).filter_map(|loaded| Some(loaded.snapshot.sources().files().next()?.shown.clone())).collect()
}

/// An editor that cannot ask takes the offer, since that is the safe choice, and the author is told.
fn annotation(client: &Client, RenameOffer { label, reason, .. }: RenameOffer) -> Option<ChangeAnnotation> {
    if Changes::can_offer(client) {
        return Some(ChangeAnnotation { label, needs_confirmation: Some(true), description: Some(reason) });
    }
    client.show(MessageType::Info, format!("The rename includes this: {label}. {reason}"));
    None
}
