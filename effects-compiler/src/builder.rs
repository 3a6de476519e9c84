//! Compiles a ruleset from a build script.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use effects_codegen::{Code, Paths, TestRows};

use crate::analysis::Analysis;
use crate::diagnostic::{LintLevel, Problem};
use crate::error::{Diagnostic, Error};
use crate::manifest::gives_tests_the_compiler;
use crate::options::Options;
use crate::source::{Sources, write_file};

/// Compiles a ruleset in a build script, to the same items as `effects!`.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), effects_compiler::Error> {
///     effects_compiler::Builder::new("buildings.ruleset").compile()
/// }
/// ```
///
/// The crate then says `include!(concat!(env!("OUT_DIR"), "/buildings.rs"));` inside a module.
#[derive(Clone, Debug)]
#[must_use]
#[allow(clippy::needless_doctest_main, reason = "a build script is a main function")]
pub struct Builder {
    path: PathBuf,
    options: Options,
    derives: Vec<String>,
    runtime: Option<String>,
    output: Option<PathBuf>,
    has_tests: bool,
}

impl Builder {
    /// Will compile the ruleset at `path`, a file or a folder.
    ///
    /// A relative path is tried in the crate's manifest folder, then in its `rulesets` folder.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let manifest_dir = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
        Self {
            path: path.as_ref().to_owned(),
            options: Options::for_crate(manifest_dir.into()),
            derives: Vec::new(),
            runtime: None,
            output: None,
            has_tests: true,
        }
    }

    crate::options::shared_setters!();

    /// Adds a derive, by its full path, to each kind's enum, and to `Effect`, `Clock` and `ModifierName`.
    ///
    /// serde's derives are refused: turn on the feature `serde` of `effects-runtime`.
    pub fn derive(mut self, path: impl Into<String>) -> Self {
        self.derives.push(path.into());
        self
    }

    /// Gives the path of `effects-runtime`, if the crate renames or re-exports it.
    pub fn runtime(mut self, path: impl Into<String>) -> Self {
        self.runtime = Some(path.into());
        self
    }

    /// Names the file to write, relative to `OUT_DIR`.
    ///
    /// By default the file `hero.ruleset` gives `hero.rs`, and the folder `freeciv-3.2` gives `freeciv-3.2.rs`.
    /// If two builders write one file, the later wins, with a warning.
    pub fn output(mut self, file: impl AsRef<Path>) -> Self {
        self.output = Some(file.as_ref().to_owned());
        self
    }

    /// Says whether `cargo test` runs the tests that are written in a `.rules` file. By default it does.
    ///
    /// A test reads its spreadsheet when it runs. That needs `effects-compiler` in `[dev-dependencies]` or
    /// `[dependencies]`, and without it the test is ignored.
    pub fn tests(mut self, has_tests: bool) -> Self {
        self.has_tests = has_tests;
        self
    }

    /// Writes the Rust file, shows the warnings, and tells Cargo which files to watch.
    ///
    /// # Errors
    /// If the ruleset has an error or a denied lint, or the file cannot be written.
    pub fn compile(self) -> Result<(), Error> {
        let analysis = Analysis::new(&self.path, &self.options);
        let out_dir = env::var_os("OUT_DIR").map(PathBuf::from);
        if let Some(out_dir) = &out_dir {
            self.watch(&analysis.sources, out_dir);
        }
        let refuse = |problem| Error::new(vec![Diagnostic::new(&problem, &analysis.sources)], &analysis.sources);
        let model = analysis.sound_model()?;
        let paths = Paths::parse(self.runtime.as_ref(), &self.derives).map_err(|problem| refuse(*problem))?;
        let mut code = Code::new(model, analysis.questions.as_ref(), &analysis.sources, &paths);
        if self.has_tests {
            let has_sheets = model.tests.iter().any(|test| test.sheet.is_some());
            let rows =
                if has_sheets { self.test_rows(&analysis.sources, out_dir.is_some()) } else { TestRows::InModel };
            code = code.with_tests(model, &analysis.sources, &rows);
        }
        let warn = |warning: &Diagnostic| {
            // Only the first line of a directive is shown, and a bare line could be another directive.
            let prefix = if out_dir.is_some() { "cargo::warning=" } else { "" };
            warning.to_string().lines().for_each(|line| println!("{prefix}{line}"));
        };
        analysis.diagnostics().iter().for_each(warn);

        let output = self.output.clone().unwrap_or_else(|| default_output(&self.path, &analysis.sources));
        if out_dir.is_none() && output.is_relative() {
            let problem = Problem::error(None, "`OUT_DIR` is not set");
            return Err(refuse(problem.help("call this from a build script, or give `output` an absolute path")));
        }
        let path = out_dir.clone().unwrap_or_default().join(&output);
        write_file(&path, code.pretty().as_bytes())
            .map_err(|error| refuse(Problem::error(None, format!("cannot write `{}`: {error}", output.display()))))?;
        if let Some(clash) = self.claim(&path, &output) {
            warn(&Diagnostic::new(&clash, &analysis.sources));
        }
        Ok(())
    }

    /// A build script cannot tell a build of tests from another, so it leaves their spreadsheets to them.
    fn test_rows(&self, sources: &Sources, is_in_cargo: bool) -> TestRows {
        let path = self.options.base.join("Cargo.toml");
        let Ok(manifest) = fs::read_to_string(&path) else { return TestRows::Unavailable };
        if is_in_cargo {
            println!("cargo::rerun-if-changed=Cargo.toml");
        }
        let Some(main) = sources.files().next().filter(|_| gives_tests_the_compiler(&manifest)) else {
            return TestRows::Unavailable;
        };
        let data_dirs = self.options.data_dirs.iter().map(|folder| sources.shown(&self.options.base.join(folder)));
        TestRows::ReadLater { ruleset: main.shown.clone(), data_dirs: data_dirs.collect() }
    }

    /// Notes that this builder wrote `path`. Gives a warning if a different one of this process did so before.
    fn claim(&self, path: &Path, output: &Path) -> Option<Problem> {
        static WRITERS: Mutex<BTreeMap<PathBuf, Builder>> = Mutex::new(BTreeMap::new());
        let mut writers = WRITERS.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = writers.insert(path.canonicalize().ok()?, self.clone())?;
        (earlier.recipe() != self.recipe()).then(|| {
            let [output, old, new] = [output, &earlier.path, &self.path].map(Path::display);
            let problem = Problem::error(None, format!("two builders write `{output}`"))
                .note(format!("the code for `{new}` has taken the place of that for `{old}`"))
                .help("give each builder its own file with `output`");
            Problem { is_error: false, ..problem }
        })
    }

    /// All that the code depends on, besides the files.
    fn recipe(&self) -> impl PartialEq {
        (&self.path, &self.options.data_dirs, &self.options.dialect, &self.derives, &self.runtime, self.has_tests)
    }

    fn watch(&self, sources: &Sources, out_dir: &Path) {
        // Watching the folder notices a new sibling. Cargo scans it whole, though, so one that
        // holds the crate or its output would always be stale.
        let folder =
            sources.folder().filter(|_| !sources.folder_holds(&self.options.base) && !sources.folder_holds(out_dir));
        for path in sources.files().map(|file| file.path.as_path()).chain(folder) {
            // A path that cannot stand on one line of text is watched through a folder above it.
            let mut ancestors = path.ancestors().filter_map(Path::to_str);
            if let Some(path) = ancestors.find(|path| !path.contains(['\n', '\r'])) {
                println!("cargo::rerun-if-changed={path}");
            }
        }
    }
}

/// The last part of `ruleset`, with `.rs` in place of a file's extension. A folder's dots are part of its name.
fn default_output(ruleset: &Path, sources: &Sources) -> PathBuf {
    let is_file = sources.files().next().is_some_and(|main| main.path.file_name() == ruleset.file_name());
    let stem = if is_file { ruleset.file_stem() } else { ruleset.file_name() };
    let mut name = stem.unwrap_or("rules".as_ref()).to_owned();
    name.push(".rs");
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_output_drops_only_a_files_extension() {
        let root = tempfile::tempdir().unwrap();
        write_file(&root.path().join("freeciv-3.2/effects.ruleset"), b"").unwrap();
        for (ruleset, output) in [
            ("freeciv-3.2", "freeciv-3.2.rs"),
            ("freeciv-3.2/", "freeciv-3.2.rs"),
            ("freeciv-3.2/effects.ruleset", "effects.rs"),
        ] {
            let analysis = Analysis::new(ruleset.as_ref(), &Options::for_crate(root.path().into()));
            assert_eq!(default_output(ruleset.as_ref(), &analysis.sources), Path::new(output));
        }
    }
}
