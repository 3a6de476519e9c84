//! Loads an edited ruleset into a running game.

mod binding;
mod engine;
mod program;
mod query;

use std::path::{Path, PathBuf};

use effects_runtime::Ruleset;
use effects_runtime::support::Loaded;

use crate::analysis::Analysis;
use crate::diagnostic::LintLevel;
use crate::error::{Diagnostic, Error};
use crate::options::Options;
use binding::Binding;
use engine::Engine;

/// Reads the ruleset at `path` and gives a `Rules` that interprets it, for live tuning and mods.
///
/// It answers the same queries as `Rules::BUILT_IN`. The rules in use are never touched, so after a
/// bad edit the game simply keeps them. A relative path starts at the current folder, and nothing
/// outside the ruleset's folder is read. [`Loader`] has options, and gives the warnings.
///
/// # Errors
/// If the ruleset has an error, or needs a name or a fact that this build lacks.
pub fn load<R: Ruleset>(path: impl AsRef<Path>) -> Result<R, Error> {
    Loader::new(path).load().map(|(rules, _)| rules)
}

/// [`load`] with options.
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    path: PathBuf,
    options: Options,
}

impl Loader {
    /// Will load the ruleset at `path`, a file or a folder.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), options: Options::default() }
    }

    crate::options::shared_setters!();

    /// Lets a Freeciv ruleset include `*.ruleset` files from its folder's parent, as stock rulesets do.
    pub fn search_parent(mut self) -> Self {
        self.options.searches_parent = true;
        self
    }

    /// Reads the ruleset, and gives it with its warnings.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn load<R: Ruleset>(&self) -> Result<(R, Vec<Diagnostic>), Error> {
        let mut options = self.options.clone();
        options.dialect = options.dialect.or(R::SCHEMA.dialect.map(str::to_owned));
        let mut analysis = Analysis::new(&self.path, &options);
        let (binding, problems) = Binding::new(analysis.sound_model()?, &R::SCHEMA);
        analysis.problems.extend(problems);
        let engine = Engine::new(analysis.sound_model()?, &binding, &analysis.sources);
        Ok((R::from_loaded(Loaded::new(engine)), analysis.diagnostics()))
    }
}
