//! The fixes of `effects check --fix`, the names that it only suggests, and the edits of `effects fmt`.

use effects_core::diagnostic::Problem;
use effects_core::source::{Edit, FileId, Span};
use effects_core::text::brief;
use effects_editor::Draft;
use effects_language::{format, is_rules_file};
use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, DocumentFormattingParams, TextEdit};

use super::changes::Changes;
use crate::diagnostics::diagnostic;
use crate::view::View;

/// A selection may hold thousands of mistakes.
const MOST_ACTIONS: usize = 50;

/// The cursor may be anywhere on a line of the mistake.
pub(super) fn actions(view: &View<'_>, file: FileId, params: &CodeActionParams) -> Vec<CodeAction> {
    let is_wanted = params.context.only.as_ref().is_none_or(|only| only.contains(&CodeActionKind::QuickFix));
    let is_here = |span: Span| {
        let range = (span.file == file).then(|| view.range(span));
        range
            .is_some_and(|range| range.start.line <= params.range.end.line && params.range.start.line <= range.end.line)
    };
    let action = |problem: &Problem| {
        let is_certain = !problem.fix.is_empty();
        let (title, edits) =
            if is_certain { (title(problem, view), problem.fix.clone()) } else { guess(problem, view)? };
        let mut changes = Changes::default();
        changes.add(view, &edits, false).ok()?;
        Some(CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(problem, view)]),
            // An editor may apply a preferred one without asking.
            is_preferred: Some(is_certain),
            edit: Some(changes.finish(view.client, None)),
            ..CodeAction::default()
        })
    };
    let here = view.snapshot.problems().iter().filter(|problem| is_wanted && problem.span.is_some_and(is_here));
    here.filter_map(action).take(MOST_ACTIONS).collect()
}

/// The completion of the mistaken word that the help suggests, since a completion knows how to write a name there.
fn guess(problem: &Problem, view: &View<'_>) -> Option<(String, Vec<Edit>)> {
    let (&(span, ref meant), sources) = (problem.guess.as_ref()?, view.sources());
    let word_end = span.range().start + sources.text(span).trim_end_matches(|c: char| !c.is_alphanumeric()).len();
    let draft = Draft { file: span.file, text: &sources[span.file].text, offset: word_end };
    let completion = view.snapshot.completions(draft).into_iter().find(|completion| completion.label == *meant)?;
    let edit = Edit { span: Span::new(span.file, completion.replaces), replacement: completion.text };
    Some((format!("Change to `{}`", brief(meant)), vec![edit]))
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
