//! `cargo xtask limits`. Like a macro, the xtask is built unoptimised, so these are the worst times.

mod growth;
mod oversized;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::ensure;
use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use tempfile::TempDir;

use crate::usage::{self, Usage};

const ACCEPTED: &str = "accepted";

#[derive(clap::Args)]
pub struct Arguments {
    /// Analyses this one folder. Peak memory belongs to a process, so each case has its own.
    #[arg(long, hide = true)]
    only: Option<PathBuf>,
}

/// What it took to analyse a ruleset and to render its messages.
struct Cost {
    /// Processor time, which other work on the machine hardly changes.
    seconds: f64,
    megabytes: f64,
    /// The first error, or else the number of rules.
    outcome: String,
}

/// Each file's name and text.
type Files = Vec<(String, String)>;

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    if let Some(folder) = &arguments.only {
        print!("{}", outcome(folder));
        return Ok(ExitCode::SUCCESS);
    }
    println!("{:<36}{:>8}{:>9}", "", "seconds", "peak MB");
    for (case, files) in oversized::CASES {
        let Cost { outcome, .. } = measure(case, &files())?;
        ensure!(outcome.contains("limit") || outcome.contains("cycle"), "that was not refused for its size");
    }
    for (case, files) in oversized::LARGEST_ACCEPTED {
        ensure!(measure(case, &files())?.outcome.starts_with(ACCEPTED), "that was refused");
    }
    let [small, large] = [1, 10].map(|times| {
        let cost = measure(&format!("civ2civ3 x {times}"), &growth::civ2civ3(times)?)?;
        ensure!(cost.outcome.starts_with(ACCEPTED), "that was refused");
        Ok(cost)
    });
    let (small, large) = (small?, large?);
    let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
    println!("ten times the size takes {time:.1} times the time and {memory:.1} times the memory");
    Ok(ExitCode::SUCCESS)
}

/// Also prints the case's line.
fn measure(case: &str, files: &Files) -> anyhow::Result<Cost> {
    let folder = TempDir::new()?;
    for (name, text) in files {
        fs::write(folder.path().join(name), text)?;
    }
    let Usage { processor_seconds, peak_megabytes, output } =
        usage::measure(env::current_exe()?, |xtask| xtask.args(["limits", "--only"]).arg(folder.path()))?;
    let cost =
        Cost { seconds: processor_seconds, megabytes: peak_megabytes, outcome: String::from_utf8(output.stdout)? };
    println!("{case:<36}{:>8.2}{:>9.0}  {}", cost.seconds, cost.megabytes, cost.outcome);
    Ok(cost)
}

fn outcome(folder: &Path) -> String {
    let analysis = Analysis::new(folder, &Options { base: folder.into(), ..Options::default() });
    match analysis.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
        Some(error) => error.message().to_owned(),
        None => format!("{ACCEPTED}, with {} rules", analysis.model.map_or(0, |model| model.rules.len())),
    }
}
