//! Loads an edited ruleset into a running game.

mod amounts;
mod questions;

use std::path::{Path, PathBuf};

use effects_runtime::Load;
use effects_runtime::support::{self, Build, Reloaded};

use crate::analysis::Analysis;
use crate::diagnostic::{LintLevel, Report};
use crate::error::{Diagnostic, Error};
use crate::options::{Options, Syntax};

/// Reads the ruleset at `path` and gives a `Rules` that interprets it, for live tuning and mods.
///
/// It answers the same queries as `Rules::BUILT_IN`. The rules in use are never touched, so after a
/// bad edit the game simply keeps them. A relative path starts at the current folder, and nothing
/// outside the ruleset's folder is read. [`Loader`] has options, and gives the warnings.
///
/// ```
/// # fn example<Rules: effects_runtime::Ruleset>() {
/// let mut rules = Rules::BUILT_IN;
/// match effects_compiler::load("rulesets/hero.ruleset") {
///     Ok(edited) => rules = edited,
///     Err(mistakes) => eprintln!("{mistakes}"),
/// }
/// # }
/// ```
///
/// A `.rules` file may change any formula, table, cell, limit, rule or modifier's body, and the order of anything. It
/// may add rules, attributes, and private things with the kinds that they use. Its tests are checked but not run, and
/// their spreadsheets are not read.
///
/// # Errors
/// If the ruleset has an error, or needs a name or a fact that this build lacks. For a `.rules` file, also if a name
/// that the game sees is missing or has another type.
pub fn load<R: Load>(path: impl AsRef<Path>) -> Result<R, Error> {
    Loader::new(path).load().map(|loaded| loaded.rules)
}

/// [`load`] with options.
///
/// ```
/// # fn example<Rules: effects_runtime::Ruleset>() -> Result<Rules, effects_compiler::Error> {
/// // The mod may include the game's own files.
/// let loaded = effects_compiler::Loader::new("mods/gentle").data_dir("rulesets").load::<Rules>()?;
/// for warning in &loaded.warnings {
///     eprintln!("{warning}");
/// }
/// let rules = loaded.rules;
/// # Ok(rules)
/// # }
/// ```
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

    /// Adds a mod: a further `.rules` file, or a folder of them, that changes the ruleset.
    ///
    /// The mods are read as if one file used the ruleset and then each of them. Their order means nothing, so two
    /// that change the same thing are an error. A mod looks for what it uses in its own folder, and then in the
    /// ruleset's.
    ///
    /// ```
    /// # fn example<Rules: effects_runtime::Load>() -> Result<Rules, effects_compiler::Error> {
    /// let loader = effects_compiler::Loader::new("rules/hero.rules").add_mod("mods/gentle").add_mod("mods/axes.rules");
    /// # Ok(loader.load()?.rules)
    /// # }
    /// ```
    pub fn add_mod(mut self, path: impl AsRef<Path>) -> Self {
        self.options.mods.push(path.as_ref().to_owned());
        self
    }

    /// Lets a Freeciv ruleset include `*.ruleset` files from its folder's parent, as stock rulesets do.
    pub fn search_parent(mut self) -> Self {
        self.options.searches_parent = true;
        self
    }

    /// Gives the contents of the file at `path`, which need not be on disk. They hide any that it had.
    ///
    /// A ruleset can read it only if it could read a file on disk at that path.
    ///
    /// ```
    /// # fn example<Rules: effects_runtime::Ruleset>(unsaved: &str) -> Result<Rules, effects_compiler::Error> {
    /// let loaded = effects_compiler::Loader::new("rulesets/hero").file("rulesets/hero/items.ruleset", unsaved).load()?;
    /// # Ok(loaded.rules)
    /// # }
    /// ```
    pub fn file(mut self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        self.options.memory.insert(path.as_ref(), contents.as_ref());
        self
    }

    /// Reads only what [`file`](Self::file) gives, and never calls the file system.
    ///
    /// Paths are then only names, and a relative one stays relative. To learn which files to give, load, fetch
    /// the [missing ones](Loaded::missing_files), and load again until none of those can be had.
    pub fn without_disk(mut self) -> Self {
        self.options.memory.without_disk = true;
        self
    }

    /// Reads the ruleset, and gives it with its warnings.
    ///
    /// # Errors
    /// As for [`load`].
    pub fn load<R: Load>(&self) -> Result<Loaded<R>, Error> {
        let mut options = Options { skips_plan: true, ..self.options.clone() };
        options.built_from = Some(match &R::BUILD {
            Build::Amounts(schema, _) => {
                options.dialect = options.dialect.or(schema.dialect.map(str::to_owned));
                Syntax::Sections
            }
            Build::Questions(..) => Syntax::Language,
        });
        let mut analysis = Analysis::new(&self.path, &options);
        analysis.sound_model()?;
        let (model, sources) = (analysis.model.take().unwrap_or_default(), &analysis.sources);
        let rules = match R::BUILD {
            Build::Amounts(schema, rules_of) => {
                amounts::Engine::new(model, &schema, sources).map(|engine| rules_of(support::Loaded::new(engine)))
            }
            Build::Questions(interface, rules_of) => {
                questions::Engine::new(&model, interface, sources).map(|engine| rules_of(Reloaded::new(engine)))
            }
        };
        let rules = rules.map_err(|problems| {
            let mut report = Report::default();
            report.extend(problems);
            analysis.problems.extend(report.finish());
            Error::new(analysis.diagnostics(), &analysis.sources)
        })?;
        Ok(Loaded {
            rules,
            warnings: analysis.diagnostics(),
            files: analysis.sources.found_paths().map(PathBuf::from).collect(),
            missing_files: analysis.sources.missing_paths().map(PathBuf::from).collect(),
        })
    }
}

/// What a [`Loader`] read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded<R> {
    /// The generated `Rules`, which interprets the ruleset.
    pub rules: R,
    /// The ruleset's warnings, in the order of the files.
    pub warnings: Vec<Diagnostic>,
    /// The files that were read, the main one first, for a game to watch. A link is listed beside its target.
    ///
    /// The paths are absolute, unless the loader is [without a disk](Loader::without_disk).
    pub files: Vec<PathBuf>,
    /// The files that were looked for in vain, in the order tried.
    ///
    /// The ruleset loaded without them, but one that appears may change it: it may be optional, or hide another.
    pub missing_files: Vec<PathBuf>,
}
