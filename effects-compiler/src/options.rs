//! The options that the macro, the builder and the loader share.

use std::path::PathBuf;

use crate::diagnostic::LintLevel;
use crate::source::Memory;

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Options {
    /// Where a relative path starts, and what messages show paths relative to.
    pub base: PathBuf,
    /// Whether a relative ruleset path is also tried in the `rulesets` folder of `base`.
    pub tries_rulesets_folder: bool,
    /// Whether a Freeciv dialect may read from the parent of the ruleset's folder.
    pub searches_parent: bool,
    /// Whether messages show absolute paths, and not those from `base`.
    pub shows_absolute_paths: bool,
    pub data_dirs: Vec<PathBuf>,
    /// Files to read in place of those on disk. A relative path starts at `base`.
    pub memory: Memory,
    pub dialect: Option<String>,
    /// Further `.rules` files or folders, read as if one file used the ruleset and then each of these.
    pub mods: Vec<PathBuf>,
    /// Whether the spreadsheets of a `.rules` file's tests are read.
    pub reads_test_rows: bool,
    /// Whether the caller plans a `.rules` file itself, as a loader does.
    pub skips_plan: bool,
    /// What the game that loads the ruleset was built from. A ruleset in the other syntax is refused.
    pub built_from: Option<Syntax>,
    /// A later level overrides an earlier one.
    pub levels: Vec<(String, LintLevel)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// That of `.ruleset` files.
    Sections,
    /// That of `.rules` files.
    Language,
}

impl Options {
    /// For a ruleset that belongs to the crate in `manifest_dir`.
    #[must_use]
    pub fn for_crate(manifest_dir: PathBuf) -> Self {
        Self { base: manifest_dir, tries_rulesets_folder: true, searches_parent: true, ..Self::default() }
    }
}

/// The setters that `Builder` and `Loader` have in common.
macro_rules! shared_setters {
    () => {
        /// Adds a folder that includes may come from, after the ruleset's own.
        pub fn data_dir(mut self, folder: impl AsRef<Path>) -> Self {
            self.options.data_dirs.push(folder.as_ref().to_owned());
            self
        }

        /// Reads the ruleset as this dialect, such as `"2.0"`, whatever its `[datafile]` says.
        pub fn dialect(mut self, name: impl Into<String>) -> Self {
            self.options.dialect = Some(name.into());
            self
        }

        /// Silences a lint.
        pub fn allow(mut self, lint: impl Into<String>) -> Self {
            self.options.levels.push((lint.into(), LintLevel::Allow));
            self
        }

        /// Makes a lint a warning, which is the default.
        pub fn warn(mut self, lint: impl Into<String>) -> Self {
            self.options.levels.push((lint.into(), LintLevel::Warn));
            self
        }

        /// Makes a lint an error. The name `"warnings"` stands for every lint, here and in `allow` and `warn`.
        pub fn deny(mut self, lint: impl Into<String>) -> Self {
            self.options.levels.push((lint.into(), LintLevel::Deny));
            self
        }
    };
}
pub(crate) use shared_setters;
