//! Finds and reads the files of one ruleset.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::ops::Index;
use std::path::{Path, PathBuf};

use super::data_path::{self, DataPath};
use super::file::{self, FileId, SourceFile, Span};
use super::read_error::ReadError;
use super::store::{Memory, Store};
use crate::limits::MAX_BYTES;

/// The files of one ruleset, each read once.
#[derive(Debug)]
pub struct Sources {
    files: Vec<SourceFile>,
    /// Keyed by text, which hashes far sooner than a path does.
    by_path: HashMap<OsString, FileId>,
    /// What [`Self::find`] gave for each name.
    by_name: HashMap<String, FileId>,
    /// The same for [`Self::find_sibling`].
    siblings: HashMap<String, FileId>,
    store: Store,
    /// Every path that was tried, in order, and whether anything was there.
    tried: Vec<(PathBuf, bool)>,
    already_tried: HashSet<OsString>,
    data_path: DataPath,
    /// Messages show paths relative to this folder.
    shown_from: PathBuf,
    bytes_read: u64,
}

/// The files that may hold a folder's rules, in order of preference.
pub const RULES_FILES: [&str; 3] = ["rules.ruleset", "effects.ruleset", "buildings.ruleset"];

impl Sources {
    /// No files yet, and all will come from the disk. Messages will show paths relative to `base`.
    #[must_use]
    pub fn new(base: &Path) -> Self {
        Self::with_memory(base, &Memory::default())
    }

    /// The same, with `memory` laid over the disk or in place of it. Its relative paths start at `base`.
    #[must_use]
    pub fn with_memory(base: &Path, memory: &Memory) -> Self {
        let store = Store::new(memory, base);
        let shown_from = store.real_path(base);
        let (files, by_path, by_name, siblings, tried, already_tried, data_path) = Default::default();
        Self { files, by_path, by_name, siblings, store, tried, already_tried, data_path, shown_from, bytes_read: 0 }
    }

    /// Makes messages show paths whole.
    pub fn show_absolute_paths(&mut self) {
        self.shown_from = PathBuf::new();
    }

    /// Reads the first of `candidates` that exists: a file, or a folder that holds one.
    pub fn open_ruleset(&mut self, candidates: &[PathBuf]) -> Result<FileId, ReadError> {
        let mut has_folder = false;
        for candidate in candidates {
            let is_folder = self.store.is_folder(candidate);
            has_folder |= is_folder;
            if !is_folder {
                // A file that the user chose may be a link to anywhere.
                let path = self.in_real_folder(candidate);
                if let Some(real) = self.store.find(candidate) {
                    return self.read_main(path, &real);
                }
                self.note_tried(&path, false);
            }
            let is_named_as_file =
                candidate.extension().is_some_and(|extension| extension == "ruleset" || extension == "rules");
            if is_folder || (!is_named_as_file && self.store.may_be_folder(candidate)) {
                let folder = self.store.real_path(candidate);
                if let Some((path, real)) = self.first_present(&RULES_FILES.map(|name| folder.join(name))) {
                    // One found in a folder is the folder's doing.
                    self.data_path.folder = folder;
                    self.confine(&path, &real)?;
                    return self.read_main(path, &real);
                }
            }
        }
        Err(if has_folder { ReadError::NoRulesFile } else { self.missing(candidates) })
    }

    /// Lets includes come from `folder` too.
    pub fn add_data_dir(&mut self, folder: &Path) -> Result<(), ReadError> {
        if !self.store.may_be_folder(folder) {
            return Err(self.missing(&[folder.to_owned()]));
        }
        self.data_path.data_dirs.push(self.store.real_path(folder));
        Ok(())
    }

    /// Whether includes may come from the parent of the ruleset's folder, as Freeciv's do.
    pub fn search_parent(&mut self, searches: bool) {
        self.data_path.searches_parent = searches;
    }

    /// Reads the file that an include or a `*file*` string names.
    pub fn find(&mut self, name: &str) -> Result<FileId, ReadError> {
        let candidates = self.data_path.candidates(name);
        if candidates.is_empty() {
            return Err(ReadError::OutsideDataPath);
        }
        self.read_first(&candidates).inspect(|&file| _ = self.by_name.insert(name.to_owned(), file))
    }

    /// The file that [`Self::find`] gave for `name`.
    #[must_use]
    pub fn found(&self, name: &str) -> Option<FileId> {
        self.by_name.get(name).copied()
    }

    /// Reads a file that `namer` names: from its own folder, or else from a data folder.
    pub fn find_from(&mut self, namer: FileId, name: &str) -> Result<FileId, ReadError> {
        let candidates = self.data_path.candidates_from(self[namer].path.parent().unwrap_or(Path::new("")), name);
        if candidates.is_empty() {
            return Err(ReadError::OutsideDataPath);
        }
        self.read_first(&candidates)
    }

    /// Makes the first of `candidates` that holds files with this extension the ruleset's folder, and gives their
    /// names in order.
    pub fn open_folder(&mut self, candidates: &[PathBuf], extension: &str) -> Vec<String> {
        for folder in candidates.iter().map(|candidate| self.store.real_path(candidate)) {
            let names = self.store.names_in(&folder, extension);
            if !names.is_empty() {
                self.data_path.folder = folder;
                return names;
            }
        }
        Vec::new()
    }

    /// Runs `open` for a further main file, such as a mod. Its folder may be read from, as the first one's is.
    pub fn open_further<T>(&mut self, open: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.data_path.folder.clone();
        // A mod must use the files that it changes, and need not know where the game keeps them.
        if !self.data_path.data_dirs.contains(&first) {
            self.data_path.data_dirs.push(first.clone());
        }
        let opened = open(self);
        self.data_path.other_folders.push(std::mem::replace(&mut self.data_path.folder, first));
        opened
    }

    /// Reads another file of the same Freeciv ruleset, from where the engine would.
    pub fn find_sibling(&mut self, file_name: &str) -> Result<FileId, ReadError> {
        let found = self.read_first(&self.data_path.sibling_candidates(file_name));
        found.inspect(|&file| _ = self.siblings.insert(file_name.to_owned(), file))
    }

    /// The file that [`Self::find_sibling`] gave for `file_name`.
    #[must_use]
    pub fn found_sibling(&self, file_name: &str) -> Option<FileId> {
        self.siblings.get(file_name).copied()
    }

    /// Whether Freeciv would find a file `name`. It looks only in data folders, and the ruleset's parent is one.
    pub fn is_found_by_freeciv(&mut self, name: &str) -> bool {
        let mut roots = self.data_path.data_dirs.iter().map(PathBuf::as_path).chain(self.data_path.folder.parent());
        roots.any(|root| self.store.find(&root.join(name)).is_some())
    }

    /// Every file read, in order.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter()
    }

    /// The path of every file that was found, in order, even if it was then refused.
    pub fn found_paths(&self) -> impl Iterator<Item = &Path> {
        self.tried.iter().filter(|(_, is_there)| *is_there).map(|(path, _)| path.as_path())
    }

    /// Every path at which a file was looked for in vain, in order. A file there could change the ruleset.
    pub fn missing_paths(&self) -> impl Iterator<Item = &Path> {
        self.tried.iter().filter(|(_, is_there)| !is_there).map(|(path, _)| path.as_path())
    }

    /// The ids of [`Self::files`].
    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len()).map(FileId::new)
    }

    /// The ruleset's folder, once it is found.
    #[must_use]
    pub fn folder(&self) -> Option<&Path> {
        self.files.first().map(|_| self.data_path.folder.as_path())
    }

    /// Whether `path` is the ruleset's folder or lies within it.
    #[must_use]
    pub fn folder_holds(&self, path: &Path) -> bool {
        self.store.real_path(path).starts_with(&self.data_path.folder)
    }

    /// The text that `span` covers.
    #[must_use]
    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }

    /// `path` relative to the folder that messages start from, with `/` between its parts.
    #[must_use]
    pub fn shown(&self, path: &Path) -> String {
        let relative = pathdiff::diff_paths(path, &self.shown_from).filter(|_| path.is_absolute());
        let shown = data_path::with_slashes(relative.as_deref().unwrap_or(path));
        if shown.is_empty() { ".".to_owned() } else { shown }
    }

    fn read_main(&mut self, path: PathBuf, real: &Path) -> Result<FileId, ReadError> {
        self.data_path.folder = path.parent().unwrap_or(&path).into();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.note_tried(&path, true);
        self.read(path, real, name)
    }

    /// `path` with its folder's real path, and its own name even if it is a link.
    fn in_real_folder(&self, path: &Path) -> PathBuf {
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) => self.store.real_path(folder).join(name),
            None => self.store.real_path(path),
        }
    }

    fn read_first(&mut self, candidates: &[PathBuf]) -> Result<FileId, ReadError> {
        let (path, real) = self.first_present(candidates).ok_or_else(|| self.missing(candidates))?;
        let name = self.confine(&path, &real)?;
        self.read(real.clone(), &real, name)
    }

    /// The first of `candidates` that exists, and its real path.
    fn first_present(&mut self, candidates: &[PathBuf]) -> Option<(PathBuf, PathBuf)> {
        candidates.iter().find_map(|path| {
            let real = self.store.find(path);
            self.note_tried(path, real.is_some());
            Some((path.clone(), real?))
        })
    }

    /// The file's name within the data path. A link at `path` may have led anywhere.
    fn confine(&self, path: &Path, real: &Path) -> Result<String, ReadError> {
        self.data_path.within(real).map(data_path::with_slashes).ok_or_else(|| match self.store.link_in(path) {
            Some(link) => ReadError::LinkLeadsOut(self.shown(link)),
            None => ReadError::OutsideDataPath,
        })
    }

    fn read(&mut self, path: PathBuf, real: &Path, name: String) -> Result<FileId, ReadError> {
        if let Some(&id) = self.by_path.get(path.as_os_str()) {
            return Ok(id);
        }
        self.note_tried(real, true);
        let contents = self.store.read(real, MAX_BYTES - self.bytes_read)?;
        let bytes = contents.bytes();
        self.bytes_read += bytes.len() as u64;
        if !file::is_text(bytes) {
            return Err(ReadError::NotText);
        }
        let id = FileId::new(self.files.len());
        self.by_path.insert(path.clone().into(), id);
        self.files.push(SourceFile::new(self.shown(&path), name, path, bytes));
        Ok(id)
    }

    fn note_tried(&mut self, path: &Path, is_there: bool) {
        if self.already_tried.insert(path.into()) {
            self.tried.push((path.to_owned(), is_there));
        }
    }

    fn missing(&self, tried: &[PathBuf]) -> ReadError {
        ReadError::Missing { tried: tried.iter().map(|path| self.shown(path)).collect() }
    }
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.files[file.index()]
    }
}
