//! `cargo xtask limits`. Like a macro, the xtask is built unoptimised, so these are the worst times.

mod growth;
mod oversized;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, ensure};
use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

#[derive(clap::Args)]
pub struct Arguments {
    /// Measures this one folder. Peak memory belongs to a process, so each case has its own.
    #[arg(long, hide = true)]
    only: Option<PathBuf>,
}

/// What it took to analyse a ruleset and to render its messages.
#[derive(Serialize, Deserialize)]
struct Cost {
    seconds: f64,
    megabytes: f64,
    rules: usize,
    first_error: Option<String>,
}

/// Each file's name and text.
type Files = Vec<(String, String)>;

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    if let Some(folder) = &arguments.only {
        println!("{}", serde_json::to_string(&measure_here(folder)?)?);
        return Ok(ExitCode::SUCCESS);
    }
    println!("| Past a limit | Seconds | Peak MB | Message |\n| --- | --- | --- | --- |");
    for (case, files) in oversized::CASES {
        let Cost { seconds, megabytes, first_error, .. } = measure(&files())?;
        let message = first_error.with_context(|| format!("{case}: it was accepted"))?;
        ensure!(message.contains("limit") || message.contains("cycle"), "{case}: {message}");
        println!("| {case} | {seconds:.2} | {megabytes:.0} | {message} |");
    }
    println!("\n| Size | MB of text | Rules | Seconds | Peak MB |\n| --- | --- | --- | --- | --- |");
    let mut costs = Vec::new();
    for times in [1, 10] {
        let files = growth::civ2civ3(times)?;
        let Cost { seconds, megabytes, rules, first_error } = measure(&files)?;
        ensure!(first_error.is_none(), "civ2civ3 x {times}: {first_error:?}");
        let size = files.iter().map(|(_, text)| text.len()).sum::<usize>().div_ceil(100_000);
        println!("| civ2civ3 x {times} | {}.{} | {rules} | {seconds:.2} | {megabytes:.0} |", size / 10, size % 10);
        costs.push((seconds, megabytes));
    }
    println!(
        "\nTen times the size: {:.1} times the time, {:.1} times the memory.",
        costs[1].0 / costs[0].0,
        costs[1].1 / costs[0].1
    );
    Ok(ExitCode::SUCCESS)
}

fn measure(files: &Files) -> anyhow::Result<Cost> {
    let folder = TempDir::new()?;
    for (name, text) in files {
        fs::write(folder.path().join(name), text)?;
    }
    let output = Command::new(env::current_exe()?).args(["limits", "--only"]).arg(folder.path()).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn measure_here(folder: &Path) -> anyhow::Result<Cost> {
    let start = Instant::now();
    let analysis = Analysis::new(folder, &Options { base: folder.into(), ..Options::default() });
    let diagnostics = analysis.diagnostics();
    let seconds = start.elapsed().as_secs_f64();
    let status = fs::read_to_string("/proc/self/status").context("peak memory is read as Linux gives it")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    Ok(Cost {
        seconds,
        megabytes: peak.context("the process's status has no peak")?.parse::<f64>()? / 1024.0,
        rules: analysis.model.map_or(0, |model| model.rules.len()),
        first_error: diagnostics.iter().find(|each| each.is_error()).map(|error| error.message().to_owned()),
    })
}
