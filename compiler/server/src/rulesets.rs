//! The rulesets of the open documents, each analysed again when one of its files changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use effects_core::diagnostic::Problem;
use effects_editor::Tests;
use effects_language::is_rules_file;
use url::Url;

use crate::background::Run;
use crate::document::Document;
use crate::finding::{Finder, Main};
use crate::loaded::{Depth, Loaded};
use crate::workspace::Workspace;

/// A `.rules` ruleset of fewer bytes gets the whole analysis at each keystroke.
const SMALL: usize = 16 << 10;
/// The tests that take longer are left to the background.
const TIME_FOR_TESTS: Duration = Duration::from_millis(5);
/// A file that hundreds of rulesets seem to name is not tried in all.
const MOST_TRIED: usize = 8;

#[derive(Default)]
pub(crate) struct Rulesets {
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) finder: Finder,
    /// Those that were tried for a document in vain are here too, so that they are not analysed again.
    pub(crate) all: BTreeMap<Main, Ruleset>,
    pub(crate) owners: BTreeMap<Url, Main>,
    /// What the finder gave for each document.
    candidates: HashMap<Url, Vec<Main>>,
    forgot_at: Option<Instant>,
}

pub(crate) struct Ruleset {
    pub(crate) latest: Arc<Loaded>,
    /// The last whole analysis, which may be the latest. Only it knows the spreadsheets of the tests.
    pub(crate) whole: Arc<Loaded>,
    /// Of the tests of `latest`.
    pub(crate) failures: Vec<Problem>,
    /// It stays after the run has ended.
    pub(crate) run: Option<Run>,
    is_stale: bool,
}

impl Ruleset {
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let earlier = (!Arc::ptr_eq(&self.latest, &self.whole)).then(|| self.whole.inputs());
        self.latest.inputs().chain(earlier.into_iter().flatten())
    }

    fn outdate(&mut self) {
        (self.is_stale, self.run) = (true, None);
    }
}

impl Rulesets {
    pub(crate) fn change(&mut self, workspace: &Arc<Workspace>) {
        let old = std::mem::replace(&mut self.workspace, workspace.clone());
        let mut has_same_links = workspace.has_same_folders(&old);
        if !has_same_links {
            self.all.values_mut().for_each(Ruleset::outdate);
        }
        for document in workspace.differences(&old) {
            self.outdate_where(|input| document.is_at(input));
            let is_sheet = Finder::alone(&document.path).is_none();
            let versions = old.documents.get(&document.uri).zip(workspace.documents.get(&document.uri));
            has_same_links &= versions.is_some_and(|(old, new)| is_sheet || old.links() == new.links());
        }
        if !has_same_links {
            self.forget_links();
        }
    }

    /// Takes note of a change on disk, and tells whether it matters.
    pub(crate) fn touch(&mut self, paths: &[PathBuf]) -> bool {
        if !paths.is_empty() {
            self.workspace.cache.clear();
        }
        // The editor's text counts, whatever is saved.
        let paths: Vec<_> = paths.iter().filter(|path| self.workspace.document_at(path).is_none()).collect();
        let is_input = self.outdate_where(|input| paths.iter().any(|path| input.starts_with(path)));
        let matters = is_input || paths.iter().any(|path| Finder::alone(path).is_some());
        if matters {
            self.forget_links();
        }
        matters
    }

    /// Only the rulesets of open documents are watched. This forgets all others, unless it did so within `patience`.
    pub(crate) fn forget_unwatched(&mut self, patience: Duration) {
        if self.forgot_at.is_none_or(|then| then.elapsed() >= patience) {
            self.workspace.cache.clear();
            self.forget_links();
            self.refresh();
            self.forgot_at = Some(Instant::now());
        }
    }

    fn forget_links(&mut self) {
        self.finder = Finder::new(self.workspace.clone());
        self.candidates.clear();
    }

    /// Brings the ruleset of each document up to date, and drops all others.
    pub(crate) fn refresh(&mut self) {
        let (workspace, mut tried) = (self.workspace.clone(), BTreeSet::new());
        let owner = |document: &Arc<Document>| Some((document.uri.clone(), self.find_owner(document, &mut tried)?));
        self.owners = workspace.documents.values().filter_map(owner).collect();
        self.all.retain(|main, _| tried.contains(main));
    }

    fn find_owner(&mut self, document: &Arc<Document>, tried: &mut BTreeSet<Main>) -> Option<Main> {
        let candidates = self.candidates.entry(document.uri.clone()).or_insert_with(|| {
            let mut candidates = self.finder.owners(&document.path);
            // A nation belongs to many rulesets, and the one that the author is working on is meant.
            candidates.sort_by_key(|main| !self.owners.values().any(|owner| owner == main));
            candidates.truncate(MOST_TRIED);
            candidates
        });
        let alone = Finder::alone(&document.path);
        let found = candidates.clone().into_iter().chain(alone.clone()).find(|main| {
            tried.insert(main.clone());
            // The spreadsheet of a test need not be read again until it changes.
            let was_read = |whole: &Loaded| {
                let analysed = whole.workspace.documents.get(&document.uri);
                analysed.is_some_and(|it| Arc::ptr_eq(it, document)) && whole.file_of(document).is_some()
            };
            self.load(main, Depth::Quick).file_of(document).is_some()
                || was_read(&self.all[main].whole)
                || self.load(main, Depth::Whole).file_of(document).is_some()
        });
        found.or(alone)
    }

    /// The document's ruleset, analysed deeply enough to have it.
    pub(crate) fn load_owner(&mut self, document: &Document) -> Option<Arc<Loaded>> {
        let main = self.owners.get(&document.uri)?.clone();
        let latest = self.load(&main, Depth::Quick);
        Some(if latest.file_of(document).is_some() { latest } else { self.load(&main, Depth::Whole) })
    }

    /// The ruleset as it is now, to at least this depth.
    pub(crate) fn load(&mut self, main: &Main, least: Depth) -> Arc<Loaded> {
        let known = self.all.get(main);
        let is_deep_enough = |known: &&Ruleset| least == Depth::Quick || known.latest.depth == Depth::Whole;
        if let Some(known) = known.filter(|known| !known.is_stale).filter(is_deep_enough) {
            return known.latest.clone();
        }
        let is_large = |whole: &Loaded| whole.snapshot.sources().files().map(|it| it.text.len()).sum::<usize>() > SMALL;
        let whole = known.map(|known| known.whole.clone());
        let whole = whole.filter(|whole| least == Depth::Quick && is_rules_file(&main.path) && is_large(whole));
        let depth = if whole.is_some() { Depth::Quick } else { Depth::Whole };
        let latest = Arc::new(Loaded::new(main, self.workspace.clone(), depth));

        let start = Instant::now();
        let in_time =
            &mut |_| if start.elapsed() < TIME_FOR_TESTS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        let failures = latest.snapshot.run_tests(Tests::WithoutSheets, in_time);
        let whole = whole.unwrap_or_else(|| latest.clone());
        self.all.insert(main.clone(), Ruleset { latest: latest.clone(), whole, failures, run: None, is_stale: false });
        latest
    }

    pub(crate) fn of(&self, uri: &Url) -> Option<&Ruleset> {
        self.all.get(self.owners.get(uri)?)
    }

    /// Whether any was outdated.
    pub(crate) fn outdate_where(&mut self, has_changed: impl Fn(&Path) -> bool) -> bool {
        let changed = self.all.values_mut().filter(|ruleset| ruleset.inputs().any(&has_changed));
        changed.map(Ruleset::outdate).count() > 0
    }
}
