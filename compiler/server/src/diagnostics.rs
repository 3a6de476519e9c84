//! Publishes the problems of every file, and takes back those that are gone.

use std::collections::{BTreeMap, BTreeSet};

use effects_core::diagnostic::{Code, Problem};
use effects_core::text::brief;
use gen_lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Range};
use url::Url;

use crate::client::Client;
use crate::rulesets::Rulesets;
use crate::view::View;

/// What the editor has been sent for each file.
#[derive(Default)]
pub(crate) struct Published(BTreeMap<Url, Sent>);

/// A document's version, and its diagnostics.
type Sent = (Option<i32>, Vec<Diagnostic>);

impl Published {
    /// Each version of an open document gets an answer, even if nothing in it has changed.
    pub(crate) fn update(&mut self, client: &Client, rulesets: &Rulesets) {
        let mut old = std::mem::replace(&mut self.0, gather(client, rulesets));
        let send = |uri: &Url, (version, diagnostics): Sent| {
            let params = PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics };
            client.notify("textDocument/publishDiagnostics", params);
        };
        let (open, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|(_, (version, _))| version.is_some());
        for (uri, new) in open.into_iter().chain(others) {
            if old.remove(uri).as_ref() != Some(new) {
                send(uri, new.clone());
            }
        }
        for uri in old.keys() {
            send(uri, Sent::default());
        }
    }
}

fn gather(client: &Client, rulesets: &Rulesets) -> BTreeMap<Url, Sent> {
    let workspace = &*rulesets.workspace;
    let mut files: BTreeMap<_, Sent> = rulesets
        .owners
        .keys()
        .map(|uri| (uri.clone(), (workspace.documents.get(uri).map(|it| it.version), Vec::new())))
        .collect();
    // Two rulesets may read one file, and find the same in it.
    let mut seen = BTreeSet::new();
    let mut add = |uri: Option<Url>, problem: &Problem, view: &View<'_>| {
        let diagnostic = diagnostic(problem, view);
        let Range { start, end } = diagnostic.range;
        let key = (uri.clone(), [start.line, start.character, end.line, end.character], problem.message.clone());
        if let Some(uri) = uri.filter(|_| seen.insert(key)) {
            files.entry(uri).or_default().1.push(diagnostic);
        }
    };
    for (main, ruleset) in &rulesets.all {
        let Some((first, _)) = rulesets.owners.iter().find(|(_, owner)| *owner == main) else { continue };
        let view = View::new(client, workspace, &ruleset.latest);
        for problem in view.snapshot.problems().iter().chain(&ruleset.failures) {
            // What no file is to blame for is shown where the author is looking.
            add(problem.span.map_or(Some(first.clone()), |span| view.uri(span.file)), problem, &view);
        }
        // What was found in the spreadsheets of the tests stands until they are read again.
        let view = View::new(client, workspace, &ruleset.whole);
        for problem in view.snapshot.problems() {
            let is_unread =
                |file| ruleset.latest.file_where(|path| path.as_os_str() == view.sources()[file].path).is_none();
            if let Some(span) = problem.span.filter(|span| is_unread(span.file)) {
                add(view.uri(span.file), problem, &view);
            }
        }
    }
    files
}

pub(crate) fn diagnostic(problem: &Problem, view: &View<'_>) -> Diagnostic {
    let notes = problem.notes.iter().map(|note| format!("note: {}", brief(note)));
    let help = problem.help.iter().map(|help| format!("help: {}", brief(help)));
    let asks_for_folder = problem.code == Some(Code::NEEDS_DATA_FOLDER);
    let setting = asks_for_folder.then(|| "note: in an editor, data folders are the setting `effects.dataDirs`".into());
    let lines: Vec<_> = [brief(&problem.message)].into_iter().chain(notes).chain(help).chain(setting).collect();
    let related = problem.related.iter().filter_map(|(span, label)| {
        Some(DiagnosticRelatedInformation { location: view.location(*span)?, message: brief(label) })
    });
    Diagnostic {
        range: problem.span.map(|span| view.range(span)).unwrap_or_default(),
        severity: Some(if problem.is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: problem.lint.map(|lint| lint.name.into()),
        source: Some("effects".to_owned()),
        message: lines.join("\n").into(),
        related_information: Some(related.collect()).filter(|related: &Vec<_>| !related.is_empty()),
        ..Diagnostic::default()
    }
}
