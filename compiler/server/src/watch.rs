//! Watches the disk. It watches folders, because many programs save by putting a new file in place of the old.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crossbeam_channel::Sender;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::job::Job;

pub(crate) struct Watch {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
}

impl Watch {
    pub(crate) fn new(worker: Sender<Job>) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let paths = match event {
                Ok(event) if event.kind.is_access() => return,
                Ok(event) if !event.need_rescan() => event.paths,
                // Events were lost. Every path starts with the empty one.
                _ => vec![PathBuf::new()],
            };
            // The worker has gone only if the session is ending.
            let _ = worker.send(Job::Touched(paths));
        })?;
        Ok(Self { watcher, folders: BTreeSet::new() })
    }

    /// Watches the folders of these files and no others, as far as they are within `reach`. Gives those that are new.
    pub(crate) fn cover<'a>(
        &mut self,
        files: impl Iterator<Item = &'a Path>,
        reach: &[PathBuf],
        mut on_error: impl FnMut(&Path, notify::Error),
    ) -> Vec<PathBuf> {
        let parents: BTreeSet<_> = files.filter_map(Path::parent).map(Path::as_os_str).collect();
        // The folders above are watched too: a missing one would appear there, and one that moves is noticed there.
        let folders = parents.into_iter().flat_map(|parent| Path::new(parent).ancestors());
        let folders = folders.filter(|folder| reach.iter().any(|root| folder.starts_with(root)) && folder.is_dir());
        let old = std::mem::replace(&mut self.folders, folders.map(Path::to_owned).collect());
        for folder in old.difference(&self.folders) {
            // It fails if the folder has gone, and its watch with it.
            let _ = self.watcher.unwatch(folder);
        }
        let new: Vec<_> = self.folders.difference(&old).cloned().collect();
        for folder in &new {
            self.watcher.watch(folder, RecursiveMode::NonRecursive).unwrap_or_else(|error| on_error(folder, error));
        }
        new
    }

    /// A watch ends with its folder, even if another takes its place.
    pub(crate) fn forget(&mut self, touched: &[PathBuf]) {
        self.folders.retain(|folder| !touched.iter().any(|path| folder.starts_with(path)));
    }
}
