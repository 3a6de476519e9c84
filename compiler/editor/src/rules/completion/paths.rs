//! The files that `use` and `from` may name. This is the one answer that looks into a folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use effects_core::source::{Sources, without_dots};

use super::list::List;
use crate::answers::Category;

impl List<'_> {
    /// Those beside this file, in the folder that is typed, and beside the files below it that are read already.
    pub(super) fn paths(&mut self, extensions: &[&str]) {
        let (sources, options) = (&self.ruleset.sources, &self.ruleset.options);
        let own = &sources[self.draft.file].path;
        let home = own.parent().unwrap_or(Path::new(""));
        let below = sources.files().filter_map(|file| file.path.parent()?.strip_prefix(home).ok());
        let below = below.map(|folder| folder.iter().map(|part| part.to_string_lossy() + "/").collect::<String>());
        let typed = self.typed().trim_end_matches(|c| c != '/').to_owned();
        let mut lister = Sources::with_memory(&options.base, &options.memory);
        for folder in below.chain([typed]).collect::<BTreeSet<_>>() {
            let path: PathBuf = without_dots(&home.join(&folder));
            for extension in extensions.iter().filter(|_| sources.folder_holds(&path)) {
                let names = lister.open_folder(std::slice::from_ref(&path), extension);
                for name in names.iter().filter(|name| path.join(name) != *own && !name.contains(['"', '\n'])) {
                    self.add(&format!("{folder}{name}"), Category::File, String::new(), String::new());
                }
            }
        }
    }
}
