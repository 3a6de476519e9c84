//! What keeps the engine from reading a file at all.

use std::collections::BTreeSet;

use effects_compiler::lints::{byte_order_mark, missing_final_newline};
use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Sources, Span};
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::syntax::Log;
use effects_freeciv::syntax::lints::missing_file;

use crate::files::{File, Files};
use crate::findings::Findings;
use crate::verdict::{REFUSED, is_lint};

/// Every installation of Freeciv has it.
const SIGN_OF_FREECIV: &str = "default/default.lua";

/// `version` is `None` for 2.0.
pub(crate) fn check(files: &Files, version: Option<Version>, sources: &mut Sources, findings: &mut Findings) {
    let mut paths = Paths::new(sources, version, files.is_fragment());
    let mut parsed = BTreeSet::new();
    for (_, document) in files.documents() {
        paths.check(&document.log, findings);
        parsed.extend(document.log.file.into_iter().chain(document.log.includes.iter().map(|&(_, file)| file)));
    }
    // Up to 2.4 a ruleset may leave files to `default`.
    if paths.sees_freeciv || version >= Some(Version::V2_5) {
        for file in File::ALL.into_iter().filter(|&file| file.is_in(version) && files.document(file).is_none()) {
            let problem = Problem::error(None, format!("cannot find `{}`", file.name()));
            findings.refuse_absence(problem.help("add it to the ruleset's folder"));
        }
    }
    // Freeciv21 takes both.
    for file in parsed.into_iter().filter(|_| version != Some(Version::F21)) {
        let problems = [marked_start(file, sources), open_end(file, sources)];
        problems.into_iter().flatten().for_each(|problem| findings.warn(problem));
    }
}

/// Where the engine looks for the files that a ruleset names.
struct Paths<'a> {
    sources: &'a mut Sources,
    /// The name of the ruleset's folder.
    own: String,
    /// Whether Freeciv's own data is among the data folders. If not, it may have what we miss.
    sees_freeciv: bool,
    skips_missing_includes: bool,
    is_fragment: bool,
}

impl<'a> Paths<'a> {
    fn new(sources: &'a mut Sources, version: Option<Version>, is_fragment: bool) -> Self {
        let own = sources.folder().and_then(|folder| folder.file_name()).unwrap_or_default().to_string_lossy().into();
        let sees_freeciv = sources.is_found_by_freeciv(SIGN_OF_FREECIV);
        let skips_missing_includes = version.is_none_or(Version::skips_missing_includes);
        Self { sources, own, sees_freeciv, skips_missing_includes, is_fragment }
    }

    fn check(&mut self, log: &Log, findings: &mut Findings) {
        for problem in log.problems.iter().cloned() {
            if problem.is_error {
                findings.refuse_outright(problem);
            } else if is_lint(&problem, &missing_file::LINT) && self.is_lost(problem.span) {
                findings.refuse_absence(problem);
            } else {
                findings.warn(problem);
            }
        }
        let (lost, doubtful): (Vec<_>, Vec<_>) =
            log.missing_includes.iter().partition(|include| !self.skips_missing_includes && self.is_lost(include.span));
        for include in lost {
            findings.refuse_absence(include.clone());
        }
        for include in doubtful.iter().filter(|_| !self.skips_missing_includes) {
            findings.excuse(include.span);
        }
        // A missing folder of nations is one mistake, not hundreds.
        if let Some(&first) = doubtful.first() {
            findings.warn(first.clone().as_lint(&missing_file::LINT));
        }
        for &(span, file) in &log.includes {
            self.check_found(span, file, findings);
        }
    }

    fn name_at(&self, span: Span) -> &str {
        self.sources.text(span).trim_matches(['"', '*'])
    }

    /// Whether the engine too would miss the file that is named at `span`.
    fn is_lost(&self, span: Option<Span>) -> bool {
        let folder = span.and_then(|span| self.name_at(span).split_once('/')).map(|(folder, _)| folder);
        self.sees_freeciv || folder.is_none_or(|folder| folder == self.own)
    }

    /// We look in the ruleset's own folder too, and the engine does not.
    fn check_found(&mut self, span: Span, file: FileId, findings: &mut Findings) {
        let name = self.name_at(span).to_owned();
        let is_beside = self.sources.folder().is_some_and(|folder| folder.join(&name) == self.sources[file].path);
        if !is_beside || !self.is_lost(Some(span)) || self.sources.is_found_by_freeciv(&name) {
            return;
        }
        let meant = format!("\"{}/{name}\"", self.own);
        let problem = Problem::error(span, format!("Freeciv would not find `{name}`"))
            .note("it looks in the data folders, and not beside the file that includes it")
            .help(format!("write `{meant}`"));
        // A fragment's folder need not have the name that Freeciv will know it by.
        let problem = if self.is_fragment || self.own.contains('"') { problem } else { problem.fix(span, meant) };
        if self.skips_missing_includes {
            findings.warn(problem.as_lint(&missing_file::LINT));
        } else {
            findings.refuse(problem);
        }
    }
}

fn marked_start(file: FileId, sources: &Sources) -> Option<Problem> {
    let (encoding, start) = (sources[file].byte_order_mark?, Span::new(file, 0..0));
    let problem = Problem::lint(&byte_order_mark::LINT, start, "this file starts with a byte order mark");
    let problem = problem.note(REFUSED).help("save it as UTF-8 without one");
    Some(if encoding == "UTF-8" { problem.fix(start, "") } else { problem })
}

fn open_end(file: FileId, sources: &Sources) -> Option<Problem> {
    let text = &sources[file].text;
    let last = text.rsplit('\n').next()?.trim_ascii_start();
    if last.is_empty() || last.starts_with([';', '#']) {
        return None;
    }
    let span = Span::new(file, text.len() - last.len()..text.len());
    let problem = Problem::lint(&missing_final_newline::LINT, span, "the last line has no line end");
    let outcome = if last.starts_with('}') { REFUSED } else { "Freeciv drops the whole line" };
    Some(problem.note(outcome).help("add one").fix(span.end(), "\n"))
}
