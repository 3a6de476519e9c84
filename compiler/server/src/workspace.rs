//! All that the editor has told the server, at one moment.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use effects_core::source::{DiskCache, Memory};
use url::Url;

use crate::document::{Document, path_of, real_path};

/// A clone shares the documents.
#[derive(Clone, Default)]
pub(crate) struct Workspace {
    /// As the editor spells each, and its real path.
    folders: Vec<(PathBuf, PathBuf)>,
    /// The setting, as it is written.
    pub(crate) data_setting: Vec<String>,
    /// The folders of `FREECIV_DATA_PATH`.
    pub(crate) search_path: Vec<PathBuf>,
    pub(crate) documents: BTreeMap<Url, Arc<Document>>,
    /// Opening hundreds of watched nations would take a sixth of each keystroke's time.
    pub(crate) cache: DiskCache,
}

impl Workspace {
    pub(crate) fn change_folders(&mut self, added: &[Url], removed: &[Url]) {
        self.folders.retain(|(given, _)| !removed.iter().any(|uri| path_of(uri).as_ref() == Some(given)));
        self.folders.extend(added.iter().filter_map(path_of).map(|given| (given.clone(), real_path(&given))));
    }

    /// The real paths of the folders that may be changed. Without any, each open file's own folder is one.
    pub(crate) fn roots(&self) -> Vec<PathBuf> {
        let of_documents = self.documents.values().filter(|_| self.folders.is_empty());
        let of_documents = of_documents.filter_map(|document| document.path.parent());
        let mut roots: Vec<_> =
            self.folders.iter().map(|(_, real)| &**real).chain(of_documents).map(Into::into).collect();
        roots.dedup();
        roots
    }

    /// Their real paths.
    pub(crate) fn data_dirs(&self) -> Vec<PathBuf> {
        let base = self.folders.first().map_or(Path::new("."), |(_, real)| real);
        let in_full = |written: &String| match (Path::new(written).strip_prefix("~"), env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => base.join(written),
        };
        let folders = self.data_setting.iter().filter(|written| !written.is_empty()).map(in_full);
        folders.chain(self.search_path.iter().cloned()).map(|folder| real_path(&folder)).collect()
    }

    /// The real paths of the folders that may be read.
    pub(crate) fn reach(&self) -> Vec<PathBuf> {
        [self.roots(), self.data_dirs()].concat()
    }

    pub(crate) fn has_same_folders(&self, other: &Self) -> bool {
        (self.roots(), &self.data_setting) == (other.roots(), &other.data_setting)
    }

    /// Whether the file may be changed. A link counts where it leads.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        let real = real_path(path);
        self.roots().iter().any(|root| real.starts_with(root))
    }

    /// The open documents over the disk, of which only the folders within reach are left.
    pub(crate) fn memory(&self) -> Memory {
        let mut memory = Memory::default();
        memory.only_folders = Some(self.reach());
        memory.cache = Some(self.cache.clone());
        for document in self.documents.values() {
            memory.insert(&document.real_path, document.written.as_bytes());
        }
        memory
    }

    /// Of two for one file the later counts, as it does in [`Self::memory`].
    pub(crate) fn document_at(&self, path: &Path) -> Option<&Arc<Document>> {
        self.documents.values().rfind(|document| document.is_at(path))
    }

    /// The documents of both that the other lacks, or has in another version.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Arc<Document>> {
        let only_in = |one: &'a Self, other: &'a Self| {
            let is_shared = |own: &Arc<Document>| other.documents.get(&own.uri).is_some_and(|it| Arc::ptr_eq(it, own));
            one.documents.values().filter(move |own| !is_shared(own))
        };
        only_in(self, other).chain(only_in(other, self))
    }

    /// An editor takes two spellings of a path for two files, so this gives the one that it uses.
    pub(crate) fn uri_of(&self, path: &Path) -> Option<Url> {
        if let Some(document) = self.document_at(path) {
            return Some(document.uri.clone());
        }
        let given = self.folders.iter().find_map(|(given, real)| Some(given.join(path.strip_prefix(real).ok()?)));
        Url::from_file_path(given.as_deref().unwrap_or(path)).ok()
    }
}
