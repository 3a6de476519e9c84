//! The files of one syntax in the workspace and the data folders, and which names which.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use effects_core::source::Sources;
use effects_language::{MAIN_FILES, is_rules_file};
use walkdir::{DirEntry, WalkDir};

use crate::document::real_path;
use crate::links::Links;
use crate::workspace::Workspace;

/// A workspace may be somebody's whole home folder.
const MOST_ENTRIES: usize = 50_000;
/// One `Sources` has a limit on bytes that is meant for one ruleset.
const FILES_READ_TOGETHER: usize = 100;

pub(super) struct Graph {
    files: BTreeMap<PathBuf, Links>,
    /// By the last part of a name: the files that have it, and how they write it.
    namers: HashMap<OsString, Vec<(PathBuf, String)>>,
    roots: Vec<PathBuf>,
    data_dirs: Vec<PathBuf>,
}

impl Graph {
    pub(super) fn scan(workspace: &Workspace, is_wanted: fn(&Path) -> bool) -> Self {
        let walk = |root| WalkDir::new(root).into_iter().filter_entry(may_hold_rules).flatten().take(MOST_ENTRIES);
        let on_disk = workspace.reach().into_iter().flat_map(walk).filter(|entry| !entry.file_type().is_dir());
        let open = workspace.documents.values().map(|document| document.path.clone());
        let paths: BTreeSet<_> = on_disk.map(DirEntry::into_path).chain(open).filter(|path| is_wanted(path)).collect();

        let (memory, mut files) = (workspace.memory(), BTreeMap::new());
        for paths in Vec::from_iter(paths).chunks(FILES_READ_TOGETHER) {
            let mut sources = Sources::with_memory(Path::new(""), &memory);
            for path in paths {
                let file = sources.open_ruleset(std::slice::from_ref(path));
                files.extend(file.ok().map(|file| (path.clone(), Links::of(&sources[file].text))));
            }
        }
        let mut namers = HashMap::<_, Vec<_>>::new();
        for (path, links) in &files {
            for name in links.parts.iter().chain(&links.sheets) {
                let last = Path::new(name).file_name().unwrap_or_default().to_owned();
                namers.entry(last).or_default().push((path.clone(), name.clone()));
            }
        }
        Self { files, namers, roots: workspace.roots(), data_dirs: workspace.data_dirs() }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// The files that name this one: first those of the workspace, then main files, then the nearest.
    pub(super) fn users(&self, path: &Path) -> Vec<&Path> {
        let (namers, real) = (path.file_name().and_then(|name| self.namers.get(name)), real_path(path));
        let leads_here = |user: &Path, name: &str| {
            if is_rules_file(user) {
                self.named_by_rules(user, name).or_else(|| Some(self.distant(user, name)?.into())).as_ref()
                    == Some(&real)
            } else {
                // An include starts at a ruleset's folder or its parent, and the file that has it may lie deeper.
                let mut bases = user.ancestors().skip(1).chain(self.data_dirs.iter().map(PathBuf::as_path));
                bases.any(|base| real_path(&base.join(name)) == real)
            }
        };
        let users = namers.into_iter().flatten().filter(|(user, name)| user != path && leads_here(user, name));
        let mut users: Vec<_> = users.map(|(user, _)| user.as_path()).collect();
        let is_inside = |user: &Path| self.roots.iter().any(|root| user.starts_with(root));
        users.sort_by_key(|user| Reverse((is_inside(user), is_main(user), nearness(user, path))));
        users
    }

    /// Whether `user` only builds on `used`, which is then a ruleset without it.
    pub(super) fn is_mod_of(&self, user: &Path, used: &Path) -> bool {
        let Some(links) = self.files.get(user).filter(|_| self.files.contains_key(used)) else { return false };
        let is_below = user.parent() != used.parent() && used.parent().is_some_and(|folder| user.starts_with(folder));
        let is_apart = is_rules_file(user) && (is_below || self.distant_file_of(user).is_some());
        is_main(used) || is_apart || (links.changes_others && links.parts.len() == 1)
    }

    /// A file of its game that a mod uses, and that the mod could not read if it were checked alone.
    pub(super) fn distant_file_of(&self, user: &Path) -> Option<&Path> {
        let folder = user.parent()?;
        let is_in_reach =
            |path: &Path| path.starts_with(folder) || self.data_dirs.iter().any(|it| path.starts_with(it));
        self.files.get(user)?.parts.iter().find_map(|name| {
            let Some(named) = self.named_by_rules(user, name) else { return self.distant(user, name) };
            let (named, _) = self.files.get_key_value(&named).filter(|(named, _)| !is_in_reach(named))?;
            (self.looks_like_mod(user) || folder.starts_with(named.parent()?)).then_some(named.as_path())
        })
    }

    fn looks_like_mod(&self, path: &Path) -> bool {
        let is_among_mods = path.ancestors().take(3).any(|folder| folder.ends_with("mods"));
        is_among_mods || self.files.get(path).is_some_and(|links| links.changes_others)
    }

    /// The main file of the game that has this file.
    pub(super) fn game_of<'a>(&'a self, file: &'a Path) -> &'a Path {
        let user = |&used: &&'a Path| self.users(used).into_iter().find(|user| !self.is_mod_of(user, used));
        // Files may use each other in a circle.
        std::iter::successors(Some(file), user).take(self.files.len()).last().unwrap_or(file)
    }

    fn named_by_rules(&self, user: &Path, name: &str) -> Option<PathBuf> {
        let bases = user.parent().into_iter().chain(self.data_dirs.iter().map(PathBuf::as_path));
        bases.map(|base| real_path(&base.join(name))).find(|path| self.files.contains_key(path) || path.is_file())
    }

    /// Only a mod gets this search. In any other file, a name that leads nowhere is a mistake.
    fn distant(&self, user: &Path, name: &str) -> Option<&Path> {
        let is_mod = self.looks_like_mod(user);
        let named = self.files().filter(|file| is_mod && !name.is_empty() && *file != user && file.ends_with(name));
        named.max_by_key(|file| nearness(file, user))
    }
}

fn may_hold_rules(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
}

fn is_main(path: &Path) -> bool {
    MAIN_FILES.iter().any(|name| path.ends_with(name))
}

/// How many folders two paths have in common.
fn nearness(one: &Path, other: &Path) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}
