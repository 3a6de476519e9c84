//! Finds and reads the ruleset that a command is about.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use clap::builder::PossibleValuesParser;
use effects_audit::Beside;
use effects_compiler::analysis::{Analysis, dialect_names};
use effects_compiler::dialect::RealGames;
use effects_compiler::model::Model;
use effects_compiler::options::Options;
use effects_compiler::plan::Questions;
use effects_compiler::source::{Sources, Span};
use effects_language::is_rules_file;

/// The flags of every command that reads a ruleset.
#[derive(clap::Args)]
pub struct Reading {
    /// A folder that includes may come from; repeatable, and tried before those of `FREECIV_DATA_PATH`
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    data_dir: Vec<PathBuf>,
    /// Read the ruleset as this version, whatever its `[datafile]` says
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(dialect_names()), ignore_case = true)]
    dialect: Option<String>,
    /// A `.rules` file or folder to read on top of the ruleset; repeatable. `diff` gives it to the later ruleset only
    #[arg(long = "mod", value_name = "MOD")]
    mods: Vec<PathBuf>,
}

fn folder(path: &str) -> Result<PathBuf, &'static str> {
    if Path::new(path).is_dir() { Ok(path.into()) } else { Err("there is no such folder") }
}

/// The folders of `FREECIV_DATA_PATH`. Like Freeciv, it passes over those that are not there.
pub fn search_path() -> Vec<PathBuf> {
    let search_path = env::var_os("FREECIV_DATA_PATH").unwrap_or_default();
    env::split_paths(&search_path).map(in_full).filter(|folder| folder.is_dir()).collect()
}

/// Freeciv drops the spaces round a folder of its search path, and reads a leading `~` as the home folder.
fn in_full(folder: PathBuf) -> PathBuf {
    let folder = folder.to_str().map(|text| PathBuf::from(text.trim())).unwrap_or(folder);
    match (folder.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder,
    }
}

/// Whether it has the extension of either syntax.
pub fn is_ruleset_file(path: &Path) -> bool {
    is_rules_file(path) || path.extension().is_some_and(|extension| extension == "ruleset")
}

/// A ruleset without errors.
pub struct Ruleset {
    pub sources: Sources,
    pub model: Model,
    pub questions: Option<Questions>,
}

/// The rendered errors of a ruleset that a command needed whole.
#[derive(Debug)]
pub struct Broken {
    rendered: Vec<String>,
    pub was_found: bool,
}

impl Reading {
    pub fn options(&self, ruleset: &Path) -> Options {
        let is_elsewhere = env::current_dir().is_ok_and(|here| !ruleset.starts_with(here));
        Options {
            searches_parent: true,
            shows_absolute_paths: ruleset.is_absolute() && is_elsewhere,
            data_dirs: self.data_dir.iter().cloned().chain(search_path()).collect(),
            dialect: self.dialect.clone(),
            mods: self.mods.clone(),
            ..Options::default()
        }
    }

    /// Warnings are left to `effects check`.
    pub fn open(&self, ruleset: &Path) -> Result<Ruleset, Broken> {
        Ruleset::open(ruleset, &self.options(ruleset))
    }

    /// The same, with all its files, if the dialect is one of Freeciv's.
    pub fn open_with_files(&self, ruleset: &Path) -> Result<(Ruleset, Beside), Broken> {
        let (analysis, beside) = effects_audit::with_files(ruleset, &self.options(ruleset));
        Ok((Ruleset::of(analysis)?, beside))
    }

    /// The same, with what real games can say, if the dialect is one of Freeciv's.
    pub fn open_with_games(&self, ruleset: &Path) -> Result<(Ruleset, Option<RealGames>), Broken> {
        let mut games = None;
        let analysis = Analysis::audited(ruleset, &self.options(ruleset), &mut |lowered| {
            games = lowered.kept.games;
            None
        });
        Ok((Ruleset::of(analysis)?, games))
    }
}

impl Ruleset {
    pub fn open(path: &Path, options: &Options) -> Result<Self, Broken> {
        Self::of(Analysis::new(path, options))
    }

    pub fn of(Analysis { sources, model, questions, problems, .. }: Analysis) -> Result<Self, Broken> {
        let errors = problems.iter().filter(|problem| problem.is_error);
        let rendered: Vec<_> = errors.map(|problem| problem.render(&sources, true)).collect();
        match model {
            Some(model) if rendered.is_empty() => Ok(Self { sources, model, questions }),
            _ => Err(Broken { rendered, was_found: sources.folder().is_some() }),
        }
    }
}

/// `file:line:column`.
pub fn place(sources: &Sources, span: Span) -> String {
    let (line, column) = sources[span.file].line_and_column(span);
    format!("{}:{line}:{column}", sources[span.file].shown)
}

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered.join("\n\n"))
    }
}

impl std::error::Error for Broken {}
