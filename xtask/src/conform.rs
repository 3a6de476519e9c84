//! Builds the `conform` package around each ruleset, and runs recorded games through it.

use std::env;
use std::path::{Path, PathBuf, absolute};
use std::process::{ExitCode, Stdio};

use anyhow::{Context, bail};
use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

use crate::workspace::{cargo, shared};

#[derive(clap::Args)]
pub struct Arguments {
    /// A ruleset's file or folder. Without one, all the recorded games are run.
    #[arg(requires = "games")]
    ruleset: Option<PathBuf>,
    /// The games, one JSON object a line.
    games: Option<PathBuf>,
    /// A folder that includes may come from.
    #[arg(long, requires = "ruleset")]
    data_dir: Vec<PathBuf>,
}

struct Case {
    ruleset: PathBuf,
    games: PathBuf,
    data_dirs: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default)]
struct Score {
    answers: u64,
    differ: u64,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let is_whole_run = arguments.ruleset.is_none();
    let cases = match arguments {
        Arguments { ruleset: Some(ruleset), games: Some(games), data_dir } => {
            vec![Case { ruleset, games, data_dirs: data_dir }]
        }
        _ => recorded_cases()?,
    };
    let mut total = Score::default();
    for case in &cases {
        let score = case.run()?;
        if cases.len() > 1 {
            println!("{}: {score}", short_name(&case.games));
        }
        total = Score { answers: total.answers + score.answers, differ: total.differ + score.differ };
    }
    let mechanics_match = !is_whole_run || crate::mechanics::check()?;
    println!("{total}");
    Ok(if total.differ == 0 && mechanics_match { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn recorded_cases() -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    for name in ["default", "civ1", "civ2", "history", "torture"] {
        let folder = if name == "torture" { "conformance/freeciv-2.0" } else { "corpus/2.0" };
        let games = shared(&format!("conformance/freeciv-2.0/{name}.jsonl"))?;
        cases.push(Case {
            ruleset: shared(&format!("{folder}/{name}/buildings.ruleset"))?,
            games,
            data_dirs: Vec::new(),
        });
    }
    Ok(cases)
}

impl Case {
    fn run(&self) -> anyhow::Result<Score> {
        let data_dirs = self.data_dirs.iter().map(absolute).collect::<Result<Vec<_>, _>>()?;
        // Asked here first, so that a broken ruleset is not reported as a failed build script.
        let options = Options { data_dirs: data_dirs.clone(), searches_parent: true, ..Options::default() };
        let dialect = Analysis::new(&self.ruleset, &options).sound_model()?.dialect;

        let output = cargo("run")
            .args(["--package", "conform", "--"])
            .arg(absolute(&self.games)?)
            .env("CONFORM_RULESET", absolute(&self.ruleset)?)
            .env("CONFORM_DATA_DIRS", env::join_paths(data_dirs)?)
            .env("CONFORM_DIALECT", dialect)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start Cargo")?;
        let printed = String::from_utf8_lossy(&output.stdout);
        match printed.split_whitespace().map(str::parse).collect::<Result<Vec<u64>, _>>().as_deref() {
            Ok(&[0, _]) => bail!("`{}` holds no queries", self.games.display()),
            Ok(&[answers, differ]) if output.status.success() => Ok(Score { answers, differ }),
            _ => bail!("could not run the games of `{}`", self.games.display()),
        }
    }
}

/// The file and the folder that holds it.
fn short_name(path: &Path) -> String {
    let folder = path.parent().and_then(Path::parent).unwrap_or(Path::new(""));
    path.strip_prefix(folder).unwrap_or(path).display().to_string()
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} answers, {} differ", self.answers, self.differ)
    }
}
