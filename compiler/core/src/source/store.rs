//! Where bytes come from: memory first, then the disk if there is one. No other file reads the disk for a ruleset.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::io::Read;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fmt, fs};

use super::data_path::without_dots;
use super::read_error::ReadError;

/// Files that are given as bytes, such as an editor's unsaved buffers. A clone shares the bytes.
#[derive(Clone, Default)]
pub struct Memory {
    /// In the order given, so that of two spellings of one path the later wins.
    files: Vec<(PathBuf, Arc<[u8]>)>,
    /// Whether these are all the files there are. The system is then never asked anything.
    pub without_disk: bool,
    /// The real path of a folder whose files on disk do not count, because these are those of another time.
    pub hidden_folder: Option<PathBuf>,
    /// The real paths of the only folders whose files on disk count, if not all do.
    pub only_folders: Option<Vec<PathBuf>>,
    /// For a program that reads the same files again and again.
    pub cache: Option<DiskCache>,
}

impl Memory {
    /// Gives the file at `path` these contents, whatever it had.
    pub fn insert(&mut self, path: &Path, contents: &[u8]) {
        self.files.retain(|(other, _)| other != path);
        self.files.push((path.to_owned(), contents.into()));
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths: Vec<_> = self.files.iter().map(|(path, _)| path).collect();
        f.debug_struct("Memory")
            .field("files", &paths)
            .field("without_disk", &self.without_disk)
            .field("hidden_folder", &self.hidden_folder)
            .field("only_folders", &self.only_folders)
            .finish_non_exhaustive()
    }
}

/// Files of the disk, which are opened again only if their length or time has changed. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct DiskCache(Arc<Mutex<CachedFiles>>);

type CachedFiles = HashMap<OsString, (SystemTime, Arc<[u8]>)>;

impl DiskCache {
    /// A file's time is coarse, so whoever learns of a change calls this.
    pub fn clear(&self) {
        self.files().clear();
    }

    fn read(&self, real: &Path, metadata: &fs::Metadata, most: u64) -> Result<Arc<[u8]>, ReadError> {
        let time = metadata.modified().map_err(ReadError::Unreadable)?;
        // The lock is held while reading, so that `clear` also drops what is being read.
        let mut files = self.files();
        match files.get(real.as_os_str()) {
            Some((then, bytes)) if (*then, bytes.len() as u64) == (time, metadata.len()) => Ok(bytes.clone()),
            _ => {
                let bytes: Arc<[u8]> = read_from_disk(real, metadata, most)?.into();
                files.insert(real.into(), (time, bytes.clone()));
                Ok(bytes)
            }
        }
    }

    fn files(&self) -> MutexGuard<'_, CachedFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Memory and the disk as one tree, in which each file has one *real* path.
///
/// With a disk that is absolute and has no links. Without, it only loses its dots: `./a/../b` is `b`.
#[derive(Debug)]
pub(super) struct Store {
    /// By real path.
    memory: BTreeMap<PathBuf, Arc<[u8]>>,
    has_disk: bool,
    hidden_folder: Option<PathBuf>,
    only_folders: Option<Vec<PathBuf>>,
    cache: Option<DiskCache>,
    /// Each folder of the disk that was looked in, and where it leads if it exists.
    folders: HashMap<OsString, Option<PathBuf>>,
    /// Each folder in which the disk lacked a file, and the real path that it has or would have.
    real_folders: HashMap<OsString, PathBuf>,
}

impl Store {
    /// The relative paths of `memory` start at `base`.
    pub(super) fn new(memory: &Memory, base: &Path) -> Self {
        let (has_disk, hidden_folder) = (!memory.without_disk, memory.hidden_folder.clone());
        let (only_folders, cache) = (memory.only_folders.clone(), memory.cache.clone());
        let (folders, real_folders) = Default::default();
        let empty =
            Self { memory: BTreeMap::new(), has_disk, hidden_folder, only_folders, cache, folders, real_folders };
        let files = memory.files.iter().map(|(path, bytes)| (empty.real_path(&base.join(path)), bytes.clone()));
        Self { memory: files.collect(), ..empty }
    }

    /// The real path that a file at `path` has, or would have.
    pub(super) fn real_path(&self, path: &Path) -> PathBuf {
        // A ruleset may name a path of a million parts, and each try costs its whole length.
        const MOST_ABSENT_FOLDERS: usize = 64;
        let through = |standing: &Path| {
            let real = fs::canonicalize(Path::new(".").join(standing)).ok()?;
            Some(real.join(path.strip_prefix(standing).ok()?))
        };
        let on_disk = self.has_disk.then(|| path.ancestors().take(MOST_ABSENT_FOLDERS).find_map(through));
        without_dots(on_disk.flatten().as_deref().unwrap_or(path))
    }

    /// The real path of the file or folder at `path`, if there is one.
    pub(super) fn find(&mut self, path: &Path) -> Option<PathBuf> {
        let real = match self.find_on_disk(path) {
            Some(real) if self.may_read(&real) => return Some(real),
            _ if self.memory.is_empty() => return None,
            Some(real) => real,
            None => self.real_path_of_absent(path),
        };
        (self.memory.contains_key(&real) || self.has_memory_under(&real)).then_some(real)
    }

    pub(super) fn is_folder(&self, path: &Path) -> bool {
        (self.is_disk_shown(path) && path.is_dir()) || self.has_memory_under(&self.real_path(path))
    }

    /// Without a disk any path may be a folder, whose files are yet to be given.
    pub(super) fn may_be_folder(&self, path: &Path) -> bool {
        !self.is_disk_shown(path) || self.is_folder(path)
    }

    /// The names with this extension in the folder with this real path, in order. Hidden files are left out.
    pub(super) fn names_in(&self, real: &Path, extension: &str) -> Vec<String> {
        let on_disk = self.may_read(real).then(|| fs::read_dir(Path::new(".").join(real)).ok()).flatten();
        let on_disk = on_disk.into_iter().flatten().flatten().map(|entry| entry.path());
        let given = self.memory.keys().filter(|path| path.parent() == Some(real)).cloned();
        let paths = on_disk.chain(given).filter(|path| path.extension().is_some_and(|found| found == extension));
        let names = paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        names.filter(|name| !name.starts_with('.')).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The last link on the way to `path`.
    pub(super) fn link_in<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().find(|part| self.has_disk && part.is_symlink())
    }

    /// The contents of the regular file with this real path, unless they are more than `most` bytes.
    pub(super) fn read(&self, real: &Path, most: u64) -> Result<Contents, ReadError> {
        let contents = match self.memory.get(real) {
            Some(bytes) => Contents::Given(bytes.clone()),
            None if !self.has_disk || self.has_memory_under(real) => return Err(ReadError::NotAFile),
            None => {
                let metadata = fs::metadata(real).map_err(ReadError::Unreadable)?;
                match &self.cache {
                    Some(cache) => Contents::Given(cache.read(real, &metadata, most)?),
                    None => Contents::Read(read_from_disk(real, &metadata, most)?),
                }
            }
        };
        if contents.bytes().len() as u64 > most { Err(ReadError::TooLarge) } else { Ok(contents) }
    }

    fn may_read(&self, real: &Path) -> bool {
        let holds_it = |folders: &Vec<PathBuf>| folders.iter().any(|folder| real.starts_with(folder));
        self.is_disk_shown(real) && self.only_folders.as_ref().is_none_or(holds_it)
    }

    fn is_disk_shown(&self, path: &Path) -> bool {
        self.has_disk && self.hidden_folder.as_ref().is_none_or(|hidden| !self.real_path(path).starts_with(hidden))
    }

    /// Resolving a path asks the system about each part, so a folder is resolved only once.
    fn find_on_disk(&mut self, path: &Path) -> Option<PathBuf> {
        if !self.has_disk {
            return None;
        }
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return fs::canonicalize(path).ok() };
        let resolve = || fs::canonicalize(Path::new(".").join(folder)).ok();
        let path = self.folders.entry(folder.into()).or_insert_with(resolve).as_ref()?.join(name);
        if fs::symlink_metadata(&path).ok()?.is_symlink() { fs::canonicalize(path).ok() } else { Some(path) }
    }

    /// Each of hundreds of nations is first looked for in one folder that is not there.
    fn real_path_of_absent(&mut self, path: &Path) -> PathBuf {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return self.real_path(path) };
        if !self.real_folders.contains_key(folder.as_os_str()) {
            self.real_folders.insert(folder.into(), self.real_path(folder));
        }
        self.real_folders[folder.as_os_str()].join(name)
    }

    /// Paths sort part by part, so a folder's files come right after it.
    fn has_memory_under(&self, real: &Path) -> bool {
        let mut later = self.memory.range::<Path, _>((Bound::Excluded(real), Bound::Unbounded));
        later.next().is_some_and(|(path, _)| path.starts_with(real))
    }
}

/// A file's bytes, with no copy made of them.
pub(super) enum Contents {
    Given(Arc<[u8]>),
    Read(Vec<u8>),
}

impl Contents {
    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Given(bytes) => bytes,
            Self::Read(bytes) => bytes,
        }
    }
}

/// Stops one byte past `most`, since a file may hold more than its metadata says.
fn read_from_disk(path: &Path, metadata: &fs::Metadata, most: u64) -> Result<Vec<u8>, ReadError> {
    if !metadata.is_file() {
        return Err(ReadError::NotAFile);
    }
    if metadata.len() > most {
        return Err(ReadError::TooLarge);
    }
    let mut bytes = Vec::with_capacity(usize::try_from(metadata.len()).unwrap_or(0) + 1);
    let read = fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(ReadError::Unreadable)
}
