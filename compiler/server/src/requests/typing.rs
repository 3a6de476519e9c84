//! Completion and signature help, whose positions are in the document as it is now.

use effects_editor::{Completion, Draft};
use gen_lsp_types::{
    CompletionItem, CompletionItemTextEdit, CompletionList, CompletionResponse, ParameterInformation, SignatureHelp,
    SignatureInformation, TextDocumentPositionParams, TextEdit,
};

use super::styles::{markdown, style};
use crate::client::Client;
use crate::document::Document;
use crate::lines::{Lines, narrow, width};
use crate::loaded::Loaded;

/// Of a longer list, such as a spreadsheet's thousand rows, only this many are sent.
const MOST_OFFERED: usize = 200;

pub(super) fn completion(
    client: &Client,
    document: &Document,
    loaded: &Loaded,
    params: &TextDocumentPositionParams,
) -> Option<CompletionResponse> {
    let (draft, lines) = draft(client, document, loaded, params)?;
    let item = |(rank, Completion { label, category, detail, documentation, replaces, text })| {
        // An editor matches what is typed from the first character, and a name's quote may not have been typed.
        let has_quote = document.text.get(replaces.clone()).is_some_and(|typed| typed.starts_with('"'));
        let filter = if has_quote { &text } else { text.trim_start_matches('"') };
        CompletionItem {
            kind: Some(style(category).item),
            detail,
            documentation: documentation.map(|text| markdown(text).into()),
            sort_text: Some(format!("{rank:05}")),
            filter_text: (filter != label).then(|| filter.to_owned()),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit {
                range: lines.range(replaces),
                new_text: text,
            })),
            label,
            ..CompletionItem::default()
        }
    };
    let mut offers = loaded.snapshot.completions(draft);
    if offers.len() <= MOST_OFFERED {
        return Some(offers.into_iter().enumerate().map(item).collect::<Vec<_>>().into());
    }
    let typed = |offer: &Completion| document.text.get(offer.replaces.start..draft.offset).unwrap_or_default();
    offers.retain(|offer| has_letters(&offer.text, typed(offer)));
    offers.sort_by_cached_key(|offer| {
        !letters(&offer.text).take(letters(typed(offer)).count()).eq(letters(typed(offer)))
    });
    // The editor then asks again after each letter.
    let items = offers.into_iter().take(MOST_OFFERED).enumerate().map(item).collect();
    Some(CompletionList { is_incomplete: true, items, ..CompletionList::default() }.into())
}

/// Whether `name` has the letters of `typed` in their order, as `Thunderbolt` has those of `tbolt`.
fn has_letters(name: &str, typed: &str) -> bool {
    let mut rest = letters(name);
    letters(typed).all(|letter| rest.any(|other| other == letter))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

pub(super) fn signature(
    client: &Client,
    document: &Document,
    loaded: &Loaded,
    params: &TextDocumentPositionParams,
) -> Option<SignatureHelp> {
    let signature = loaded.snapshot.signature(draft(client, document, loaded, params)?.0)?;
    let column = |offset: usize| signature.label[..offset].chars().map(|c| width(c, client.encoding)).sum::<u32>();
    let has_offsets =
        client.can("/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
    let parameters = signature.parameters.iter().map(|range| ParameterInformation {
        label: if has_offsets {
            (column(range.start), column(range.end)).into()
        } else {
            signature.label[range.clone()].into()
        },
        documentation: None,
    });
    let information = SignatureInformation {
        parameters: Some(parameters.collect()),
        documentation: signature.documentation.map(|text| markdown(text).into()),
        label: signature.label,
        active_parameter: None,
    };
    let active_parameter = signature.active.map(|active| narrow(active).into());
    Some(SignatureHelp { signatures: vec![information], active_signature: Some(0), active_parameter })
}

fn draft<'a>(
    client: &Client,
    document: &'a Document,
    loaded: &Loaded,
    params: &TextDocumentPositionParams,
) -> Option<(Draft<'a>, Lines<'a>)> {
    let (file, text) = (loaded.file_of(document)?, &*document.text);
    let lines = Lines::new(text, client.encoding, document.has_mark());
    Some((Draft { file, text, offset: lines.offset(params.position) }, lines))
}
