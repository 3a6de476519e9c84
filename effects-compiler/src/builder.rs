//! Compiles a ruleset from a build script.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use quote::ToTokens;

use crate::analysis::Analysis;
use crate::diagnostic::{LintLevel, Problem};
use crate::emit;
use crate::error::{Diagnostic, Error};
use crate::options::Options;
use crate::source::Sources;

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
        }
    }

    crate::options::shared_setters!();

    /// Adds a derive, by its full path, to each kind's enum and to `Effect`.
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
    /// The default is the last part of the ruleset's path, with the extension `rs`.
    pub fn output(mut self, file: impl AsRef<Path>) -> Self {
        self.output = Some(file.as_ref().to_owned());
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
        let refuse = |problem| Error::new(vec![Diagnostic::new(&problem, &analysis.sources)]);
        let tokens =
            emit::items(analysis.sound_model()?, &analysis.sources, &self.paths().map_err(|problem| refuse(*problem))?);
        for warning in analysis.diagnostics() {
            // Only the first line of a directive is shown, and a bare line could be another directive.
            let prefix = if out_dir.is_some() { "cargo::warning=" } else { "" };
            warning.to_string().lines().for_each(|line| println!("{prefix}{line}"));
        }

        let stem = self.path.file_name().map_or(Path::new("rules"), Path::new);
        let output = self.output.clone().unwrap_or_else(|| stem.with_extension("rs"));
        if out_dir.is_none() && output.is_relative() {
            let problem = Problem::error(None, "`OUT_DIR` is not set");
            return Err(refuse(problem.help("call this from a build script, or give `output` an absolute path")));
        }
        let path = out_dir.unwrap_or_default().join(&output);
        write_if_changed(&path, emit::pretty(tokens).as_bytes())
            .map_err(|error| refuse(Problem::error(None, format!("cannot write `{}`: {error}", output.display()))))
    }

    fn paths(&self) -> Result<emit::Paths, Box<Problem>> {
        let parse = |path: &String| match syn::parse_str::<syn::Path>(path) {
            Ok(path) => Ok(path.into_token_stream()),
            Err(_) => Err(Box::new(
                Problem::error(None, format!("`{path}` is not a Rust path")).help("write it like `my_crate::Item`"),
            )),
        };
        let runtime = self.runtime.as_ref().map(parse).transpose()?;
        Ok(emit::Paths { runtime, derives: self.derives.iter().map(parse).collect::<Result<_, _>>()? })
    }

    fn watch(&self, sources: &Sources, out_dir: &Path) {
        // Watching the folder notices a new sibling. Cargo scans it whole, though, so one that
        // holds the crate or its output would always be stale.
        let inner = [self.options.base.as_path(), out_dir].map(|path| fs::canonicalize(path).unwrap_or_default());
        let folder = sources.folder().filter(|folder| !inner.iter().any(|path| path.starts_with(folder)));
        for path in sources.files().map(|file| file.path.as_path()).chain(folder) {
            // A path that cannot stand on one line of text is watched through a folder above it.
            let mut ancestors = path.ancestors().filter_map(Path::to_str);
            if let Some(path) = ancestors.find(|path| !path.contains(['\n', '\r'])) {
                println!("cargo::rerun-if-changed={path}");
            }
        }
    }
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
fn write_if_changed(path: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(contents)?;
    file.persist(path)?;
    Ok(())
}
