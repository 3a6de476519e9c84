//! Files and places in them. No other stage reads the file system.

mod data_path;
#[cfg(feature = "write")]
mod edit;
mod file;
#[cfg(feature = "write")]
mod write;

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::Read;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::limits::MAX_BYTES;
use data_path::DataPath;
pub use file::{Edit, FileId, SourceFile, Span};
#[cfg(feature = "write")]
pub use write::write_file;

/// The files of one ruleset, each read once.
#[derive(Debug)]
pub struct Sources {
    files: Vec<SourceFile>,
    /// Keyed by text, which hashes far sooner than a path does.
    by_path: HashMap<OsString, FileId>,
    /// Each folder that was looked in, and where it leads if it exists.
    folders: HashMap<OsString, Option<PathBuf>>,
    data_path: DataPath,
    /// Messages show paths relative to this folder.
    shown_from: PathBuf,
    bytes_read: u64,
}

/// Why a file could not be had. Paths are as messages show them.
#[derive(Debug)]
pub enum ReadError {
    Missing {
        tried: Vec<String>,
    },
    /// A folder has none of [`RULES_FILES`].
    NoRulesFile,
    OutsideDataPath,
    NotAFile,
    /// It holds a zero byte, as binary files do, and UTF-16 without a byte order mark.
    NotText,
    TooLarge,
    Unreadable(io::Error),
}

/// The files that may hold a folder's rules, in order of preference.
pub const RULES_FILES: [&str; 3] = ["rules.ruleset", "effects.ruleset", "buildings.ruleset"];

impl Sources {
    /// No files yet. Messages will show paths relative to `shown_from`, or whole if it is empty.
    #[must_use]
    pub fn new(shown_from: &Path) -> Self {
        let shown_from = fs::canonicalize(shown_from).unwrap_or_default();
        let (files, by_path, folders, data_path) = Default::default();
        Self { files, by_path, folders, data_path, shown_from, bytes_read: 0 }
    }

    /// Reads the first of `candidates` that exists: a file, or a folder that holds one.
    pub fn open_ruleset(&mut self, candidates: &[PathBuf]) -> Result<FileId, ReadError> {
        let files_of = |path: &PathBuf| {
            if path.is_dir() { RULES_FILES.iter().map(|name| path.join(name)).collect() } else { vec![path.clone()] }
        };
        let files: Vec<_> = candidates.iter().flat_map(files_of).collect();
        let is_folder = || candidates.iter().any(|path| path.is_dir());
        let path = files.iter().find(|path| path.exists());
        let path = path.ok_or_else(|| if is_folder() { ReadError::NoRulesFile } else { self.missing(&files) })?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        self.data_path.folder = fs::canonicalize(folder).map_err(ReadError::Unreadable)?;
        // A file that the user chose may be a link to anywhere. One found in a folder is the folder's doing.
        if !candidates.contains(path) {
            let target = fs::canonicalize(path).map_err(ReadError::Unreadable)?;
            self.data_path.within(&target).ok_or(ReadError::OutsideDataPath)?;
        }
        let name = path.file_name().unwrap_or_default();
        self.read(self.data_path.folder.join(name), name.to_string_lossy().into_owned())
    }

    /// Lets includes come from `folder` too.
    pub fn add_data_dir(&mut self, folder: &Path) -> Result<(), ReadError> {
        let found = fs::canonicalize(folder).ok().filter(|folder| folder.is_dir());
        self.data_path.data_dirs.push(found.ok_or_else(|| self.missing(&[folder.to_owned()]))?);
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
        self.read_first(&candidates)
    }

    /// Reads another file of the same Freeciv ruleset, from where the engine would.
    pub fn find_sibling(&mut self, file_name: &str) -> Result<FileId, ReadError> {
        self.read_first(&self.data_path.sibling_candidates(file_name))
    }

    /// Every file read, in order.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter()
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
        fs::canonicalize(path).is_ok_and(|path| path.starts_with(&self.data_path.folder))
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

    fn read_first(&mut self, candidates: &[PathBuf]) -> Result<FileId, ReadError> {
        let found = candidates.iter().find_map(|path| self.resolve(path));
        let path = found.ok_or_else(|| self.missing(candidates))?;
        // A symbolic link may have led anywhere.
        let name = data_path::with_slashes(self.data_path.within(&path).ok_or(ReadError::OutsideDataPath)?);
        self.read(path, name)
    }

    /// The path without links, if it exists. That asks the system about each part, so a folder is resolved only once.
    fn resolve(&mut self, path: &Path) -> Option<PathBuf> {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return fs::canonicalize(path).ok() };
        let folder = self.folders.entry(folder.into()).or_insert_with(|| fs::canonicalize(folder).ok());
        let path = folder.as_ref()?.join(name);
        if fs::symlink_metadata(&path).ok()?.is_symlink() { fs::canonicalize(path).ok() } else { Some(path) }
    }

    fn read(&mut self, path: PathBuf, name: String) -> Result<FileId, ReadError> {
        if let Some(&id) = self.by_path.get(path.as_os_str()) {
            return Ok(id);
        }
        let metadata = fs::metadata(&path).map_err(ReadError::Unreadable)?;
        if !metadata.is_file() {
            return Err(ReadError::NotAFile);
        }
        if self.bytes_read + metadata.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        // A file may hold more than its metadata says.
        let mut bytes = Vec::with_capacity(usize::try_from(metadata.len()).unwrap_or(0) + 1);
        let read = fs::File::open(&path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        self.bytes_read += read.map_err(ReadError::Unreadable)? as u64;
        if self.bytes_read > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        if !file::is_text(&bytes) {
            return Err(ReadError::NotText);
        }
        let id = FileId::new(self.files.len());
        self.by_path.insert(path.clone().into(), id);
        self.files.push(SourceFile::new(self.shown(&path), name, path, &bytes));
        Ok(id)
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
