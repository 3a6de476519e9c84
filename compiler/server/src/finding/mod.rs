//! Finds the ruleset that a file belongs to, from which file names which.

mod graph;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use effects_audit::File;
use effects_core::source::RULES_FILES;
use effects_language::is_rules_file;

use crate::workspace::Workspace;
use graph::Graph;

/// What `effects check` would be given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Main {
    pub(crate) path: PathBuf,
    pub(crate) mods: Vec<PathBuf>,
}

/// It scans the workspace when it first needs to. A new one is made when a link may have changed.
#[derive(Default)]
pub(crate) struct Finder {
    workspace: Arc<Workspace>,
    rules: OnceCell<Graph>,
    sections: OnceCell<Graph>,
}

impl Main {
    fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), mods: Vec::new() }
    }
}

impl Finder {
    pub(crate) fn new(workspace: Arc<Workspace>) -> Self {
        Self { workspace, ..Self::default() }
    }

    /// The rulesets that may be the file's own, the likeliest first. A game's file is not taken for a part of a mod.
    pub(crate) fn owners(&self, path: &Path) -> Vec<Main> {
        self.folder_of(path).map_or_else(|| self.climb(path, false), |folder| vec![folder])
    }

    /// The ruleset that is the file alone. A spreadsheet is none.
    pub(crate) fn alone(path: &Path) -> Option<Main> {
        (is_rules_file(path) || is_section_file(path)).then(|| Main::at(path))
    }

    /// Every ruleset that may read the file, mods too.
    pub(crate) fn readers(&self, path: &Path) -> Vec<Main> {
        self.climb(path, true)
    }

    /// The rulesets of the workspace.
    pub(crate) fn all(&self) -> Vec<Main> {
        let rules = self.rules().files().filter(|path| self.rules().users(path).is_empty());
        let sections = self.sections().files().filter_map(|path| self.folder_of(path));
        let mut all: Vec<_> = rules.map(|path| self.main_for(path)).chain(sections).collect();
        all.retain(|main| self.workspace.holds(&main.path));
        all.sort();
        all.dedup();
        all
    }

    /// Follows each user of the file to the files that no other uses.
    fn climb(&self, path: &Path, with_mods: bool) -> Vec<Main> {
        let graph = if is_section_file(path) { self.sections() } else { self.rules() };
        let (mut mains, mut seen, mut open) = (Vec::new(), HashSet::from([path]), vec![path]);
        while let Some(file) = open.pop() {
            let folder = self.folder_of(file);
            let mut users = graph.users(file);
            users.retain(|user| with_mods || (folder.is_none() && !graph.is_mod_of(user, file)));
            let is_top = users.is_empty() && Self::alone(file).is_some();
            mains.extend(folder.or_else(|| is_top.then(|| self.main_for(file))).filter(|main| !mains.contains(main)));
            open.extend(users.into_iter().rev().filter(|user| seen.insert(user)));
        }
        mains
    }

    /// A mod need not know where its game keeps the files that it uses.
    fn main_for(&self, top: &Path) -> Main {
        match is_rules_file(top).then(|| self.rules().distant_file_of(top)).flatten() {
            Some(used) => Main { path: self.rules().game_of(used).to_owned(), mods: vec![top.to_owned()] },
            None => Main::at(top),
        }
    }

    /// The file's folder, if that is a ruleset and the file has one of the names that a ruleset's files have.
    fn folder_of(&self, path: &Path) -> Option<Main> {
        let mut names = File::ALL.map(File::name).into_iter().chain(RULES_FILES);
        let folder = path.parent().filter(|_| names.any(|name| path.ends_with(name)))?;
        let is_there = |file: PathBuf| self.workspace.document_at(&file).is_some() || file.is_file();
        RULES_FILES.iter().any(|name| is_there(folder.join(name))).then(|| Main::at(folder))
    }

    fn rules(&self) -> &Graph {
        self.rules.get_or_init(|| Graph::scan(&self.workspace, is_rules_file))
    }

    fn sections(&self) -> &Graph {
        self.sections.get_or_init(|| Graph::scan(&self.workspace, is_section_file))
    }
}

pub(crate) fn is_section_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ruleset"))
}
