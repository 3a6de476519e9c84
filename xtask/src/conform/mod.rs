//! Builds the `conform` package around each ruleset, and runs recorded games through it.

mod cases;

use std::env;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, bail, ensure};
use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

use crate::workspace::{cargo, freeciv_data, shared};
use cases::Case;

/// The versions whose engines' records can be replayed.
const RECORDED_DIALECTS: [&str; 3] = ["2.0", "3.0", "3.2"];

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("answers").args(["games", "engine"]))]
pub struct Arguments {
    /// A ruleset's file or folder. Without one, all the recorded games are run, or all the engine's rulesets.
    #[arg(requires = "answers")]
    ruleset: Option<PathBuf>,
    /// The games, one JSON object a line.
    games: Option<PathBuf>,
    /// A folder that includes may come from.
    #[arg(long, requires = "ruleset")]
    data_dir: Vec<PathBuf>,
    /// Plays fresh games on the engine that was built in this folder.
    #[arg(long, value_name = "DIR")]
    engine: Option<PathBuf>,
    /// The seed of the fresh games.
    #[arg(long, requires = "engine", default_value_t = 101)]
    seed: u64,
    /// How many fresh games to play on each ruleset.
    #[arg(long, requires = "engine", default_value_t = 20)]
    count: u32,
}

#[derive(Clone, Copy, Default)]
struct Score {
    answers: u64,
    differ: u64,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let is_whole_run = arguments.ruleset.is_none() && arguments.engine.is_none();
    let cases = match arguments {
        Arguments { engine: Some(engine), ruleset, data_dir, seed, count, .. } => {
            cases::fresh(&engine, ruleset, &data_dir, seed, count)?
        }
        Arguments { ruleset: Some(ruleset), games: Some(games), data_dir, .. } => {
            vec![Case { ruleset, games, data_dirs: data_dir }]
        }
        _ => cases::recorded()?,
    };
    let mut total = Score::default();
    for case in &cases {
        let score = case.run()?;
        if cases.len() > 1 {
            println!("{}: {score}", short_name(&case.games));
        }
        total = Score { answers: total.answers + score.answers, differ: total.differ + score.differ };
    }
    let mechanics_match = !is_whole_run || mechanics_match()?;
    println!("{total}");
    Ok(if total.differ == 0 && mechanics_match { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Runs clippy on the `conform` package as it is built around 3.0 and 3.2.
pub fn lint() -> anyhow::Result<ExitCode> {
    for ruleset in [freeciv_data()?.join("alien"), shared("corpus/3.2/classic")?] {
        let mut clippy = Case { ruleset, games: PathBuf::new(), data_dirs: Vec::new() }.cargo("clippy")?;
        if !clippy.args(["-D", "warnings"]).status().context("cannot start Cargo")?.success() {
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Case {
    /// A Cargo command on the package, built around this ruleset. It ends with `--`.
    fn cargo(&self, subcommand: &str) -> anyhow::Result<Command> {
        let data_dirs = self.data_dirs.iter().map(absolute).collect::<Result<Vec<_>, _>>()?;
        // Asked here first, so that a broken ruleset is not reported as a failed build script.
        let options = Options { data_dirs: data_dirs.clone(), searches_parent: true, ..Options::default() };
        let dialect = Analysis::new(&self.ruleset, &options).sound_model()?.dialect;
        ensure!(
            RECORDED_DIALECTS.contains(&dialect),
            "games are read for {RECORDED_DIALECTS:?}, and this is {dialect}"
        );

        let mut command = cargo(subcommand);
        command
            .args(["--package", "conform", "--"])
            .env("CONFORM_RULESET", absolute(&self.ruleset)?)
            .env("CONFORM_DATA_DIRS", env::join_paths(data_dirs)?)
            .env("CONFORM_DIALECT", dialect);
        Ok(command)
    }

    fn run(&self) -> anyhow::Result<Score> {
        let output = self.cargo("run")?.arg(absolute(&self.games)?).stderr(Stdio::inherit()).output();
        let output = output.context("cannot start Cargo")?;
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

fn mechanics_match() -> anyhow::Result<bool> {
    let steps = crate::workspace::shared("conformance/freeciv-2.0/mechanics.steps.jsonl")?;
    Ok(cargo("run").args(["--example", "recorded-mechanics", "--"]).arg(steps).status()?.success())
}
