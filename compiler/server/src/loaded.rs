//! One analysis of a ruleset.

use std::path::Path;
use std::sync::Arc;

use effects_compiler::options::Options;
use effects_core::source::FileId;
use effects_editor::Snapshot;

use crate::document::Document;
use crate::finding::Main;
use crate::workspace::Workspace;

pub(crate) struct Loaded {
    pub(crate) snapshot: Box<dyn Snapshot>,
    /// What it was made from.
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) depth: Depth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Without the plan of a `.rules` file, and the rows of its tests.
    Quick,
    /// All that `effects check` does.
    Whole,
}

impl Loaded {
    pub(crate) fn new(main: &Main, workspace: Arc<Workspace>, depth: Depth) -> Self {
        let root = workspace.roots().into_iter().find(|root| main.path.starts_with(root));
        let options = Options {
            base: root.unwrap_or_else(|| main.path.parent().unwrap_or(&main.path).to_owned()),
            searches_parent: true,
            data_dirs: workspace.data_dirs(),
            memory: workspace.memory(),
            mods: main.mods.clone(),
            reads_test_rows: depth == Depth::Whole,
            skips_plan: depth == Depth::Quick,
            ..Options::default()
        };
        Self { snapshot: effects_editor::open(&main.path, &options), workspace, depth }
    }

    pub(crate) fn file_where(&self, is_it: impl Fn(&Path) -> bool) -> Option<FileId> {
        let sources = self.snapshot.sources();
        sources.ids().find(|&file| is_it(&sources[file].path))
    }

    pub(crate) fn file_of(&self, document: &Document) -> Option<FileId> {
        self.file_where(|path| document.is_at(path))
    }

    /// Where a file was found, or was looked for in vain.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let sources = self.snapshot.sources();
        sources.found_paths().chain(sources.missing_paths())
    }
}
