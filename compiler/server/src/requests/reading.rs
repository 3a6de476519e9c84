//! What is shown of one file.

use effects_core::source::FileId;
use gen_lsp_types::{
    Hover, InlayHint, InlayHintParams, Location, Position, SemanticToken, SemanticTokens, SemanticTokensParams,
    TextDocumentPositionParams,
};

use super::styles::{markdown, style};
use crate::view::View;

pub(super) fn hover(view: &View<'_>, file: FileId, params: &TextDocumentPositionParams) -> Option<Hover> {
    let hover = view.snapshot.hover(view.cursor(file, params.position))?;
    Some(Hover { contents: markdown(hover.markdown).into(), range: Some(view.range(hover.span)) })
}

pub(super) fn definition(view: &View<'_>, file: FileId, params: &TextDocumentPositionParams) -> Vec<Location> {
    let spans = view.snapshot.definitions(view.cursor(file, params.position));
    spans.into_iter().filter_map(|span| view.location(span)).collect()
}

pub(super) fn inlay_hints(view: &View<'_>, file: FileId, params: &InlayHintParams) -> Vec<InlayHint> {
    let lines = view.lines(file);
    let asked = lines.offset(params.range.start)..=lines.offset(params.range.end);
    let hints = view.snapshot.inlay_hints(file).into_iter().filter(|hint| asked.contains(&hint.at.offset));
    let hints = hints.map(|hint| InlayHint {
        position: lines.position(hint.at.offset),
        label: hint.label.into(),
        tooltip: hint.tooltip.map(|text| markdown(text).into()),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        data: None,
    });
    hints.collect()
}

/// Each is placed from the one before it. One that spans lines becomes one for each.
pub(super) fn tokens(view: &View<'_>, file: FileId, _: &SemanticTokensParams) -> SemanticTokens {
    let (lines, mut data, mut previous) = (view.lines(file), Vec::new(), Position::default());
    for token in view.snapshot.tokens(file) {
        let mut offset = token.span.range().start;
        for piece in view.sources().text(token.span).split('\n') {
            let range = lines.range(offset..offset + piece.len());
            offset += piece.len() + 1;
            if !piece.is_empty() {
                let from = if range.start.line == previous.line { previous.character } else { 0 };
                data.push(SemanticToken {
                    delta_line: range.start.line - previous.line,
                    delta_start: range.start.character - from,
                    length: range.end.character - range.start.character,
                    token_type: style(token.category).token,
                    token_modifiers_bitset: token.is_declaration.into(),
                });
                previous = range.start;
            }
        }
    }
    SemanticTokens { result_id: None, data }
}
