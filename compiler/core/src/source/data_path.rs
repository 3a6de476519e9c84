//! Where a ruleset may read from.

use std::path::{Component, Path, PathBuf};

/// The folders that includes are looked for in. All are real paths.
#[derive(Debug, Default)]
pub(super) struct DataPath {
    pub(super) folder: PathBuf,
    /// Those of the other main files. Nothing is looked for in them, but a path may lead there.
    pub(super) other_folders: Vec<PathBuf>,
    pub(super) data_dirs: Vec<PathBuf>,
    pub(super) searches_parent: bool,
}

impl DataPath {
    /// The paths that `name` may stand for, in order. None of them leaves the data path.
    pub(super) fn candidates(&self, name: &str) -> Vec<PathBuf> {
        let under = |root: &Path| without_dots(&root.join(name));
        let under_parent = self.parent().map(under);
        // A copy of a stock ruleset must get its own files, and not the original's.
        let own = under_parent.clone().filter(|path| path.starts_with(&self.folder));
        let mut paths = Vec::new();
        let in_data_dirs = self.data_dirs.iter().map(|root| under(root));
        for path in [under(&self.folder)].into_iter().chain(own).chain(in_data_dirs).chain(under_parent) {
            if !paths.contains(&path) && self.within(&path).is_some() {
                paths.push(path);
            }
        }
        paths
    }

    /// The same, for a name that is relative to the file that holds it, which is in `folder`.
    pub(super) fn candidates_from(&self, folder: &Path, name: &str) -> Vec<PathBuf> {
        let roots = [folder].into_iter().chain(self.data_dirs.iter().map(PathBuf::as_path));
        roots.map(|root| without_dots(&root.join(name))).filter(|path| self.within(path).is_some()).collect()
    }

    /// Freeciv looks in the ruleset's folder anywhere on the data path, then in `default`.
    pub(super) fn sibling_candidates(&self, file_name: &str) -> Vec<PathBuf> {
        let ruleset = self.folder.file_name().unwrap_or_default();
        let mut paths = vec![self.folder.join(file_name)];
        paths.extend(self.data_dirs.iter().map(|root| root.join(ruleset).join(file_name)));
        let roots = self.data_dirs.iter().map(PathBuf::as_path).chain(self.parent());
        paths.extend(roots.map(|root| root.join("default").join(file_name)));
        paths
    }

    /// The path from the folder that holds it, unless it is outside the data path.
    pub(super) fn within<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        // The parent may be any folder at all, so nothing but rulesets is read from it.
        let parent = self.parent().filter(|_| path.extension().is_some_and(|extension| extension == "ruleset"));
        let mut roots = [&self.folder]
            .into_iter()
            .chain(&self.data_dirs)
            .chain(&self.other_folders)
            .map(PathBuf::as_path)
            .chain(parent);
        // Without a disk a root may be the empty path, which every path starts with.
        let goes_down = |rest: &&Path| matches!(rest.components().next(), Some(Component::Normal(_)) | None);
        roots.find_map(|root| path.strip_prefix(root).ok().filter(goes_down))
    }

    fn parent(&self) -> Option<&Path> {
        self.folder.parent().filter(|_| self.searches_parent && self.folder.file_name().is_some())
    }
}

/// Only a relative path keeps any `..`, at its start.
#[must_use]
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::ParentDir if plain.file_name().is_some() || plain.has_root() => _ = plain.pop(),
            Component::CurDir => {}
            _ => plain.push(component),
        }
    }
    plain
}

/// The same text on every platform.
pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
