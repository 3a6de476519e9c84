//! The fixes of `effects check --fix`, and the edits of `effects fmt`.

use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Span};
use effects_core::text::brief;
use effects_language::{format, is_rules_file};
use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, DocumentFormattingParams, TextEdit};

use super::changes::Changes;
use crate::diagnostics::diagnostic;
use crate::view::View;

/// The cursor may be anywhere on a line of the mistake.
pub(super) fn actions(view: &View<'_>, file: FileId, params: &CodeActionParams) -> Vec<CodeAction> {
    let is_wanted = params.context.only.as_ref().is_none_or(|only| only.contains(&CodeActionKind::QuickFix));
    let is_here = |span: Span| {
        let range = (span.file == file).then(|| view.range(span));
        range
            .is_some_and(|range| range.start.line <= params.range.end.line && params.range.start.line <= range.end.line)
    };
    let action = |problem: &Problem| {
        let mut changes = Changes::default();
        changes.add(view, &problem.fix, false).ok()?;
        Some(CodeAction {
            title: title(problem, view),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(problem, view)]),
            is_preferred: Some(true),
            edit: Some(changes.finish(view.client, None)),
            ..CodeAction::default()
        })
    };
    let fixable = view.snapshot.problems().iter().filter(|problem| is_wanted && !problem.fix.is_empty());
    fixable.filter(|problem| problem.span.is_some_and(is_here)).filter_map(action).collect()
}

fn title(problem: &Problem, view: &View<'_>) -> String {
    let one = if let [edit] = &problem.fix[..] { Some(edit) } else { None };
    match one.map(|edit| (view.sources().text(edit.span).trim(), edit.replacement.trim())) {
        Some((old, "")) if !old.is_empty() => format!("Remove `{}`", brief(old)),
        Some(("", new)) if !new.is_empty() => format!("Add `{}`", brief(new)),
        Some((_, new)) if !new.is_empty() => format!("Change to `{}`", brief(new)),
        _ => format!("Fix: {}", brief(problem.help.as_ref().unwrap_or(&problem.message))),
    }
}

/// A file with a mistake of syntax is left alone.
pub(super) fn formatting(view: &View<'_>, file: FileId, _: &DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let source = Some(&view.sources()[file]).filter(|source| is_rules_file(&source.path))?;
    Some(format::edits(file, &source.text).ok()?.iter().map(|edit| view.text_edit(edit)).collect())
}
