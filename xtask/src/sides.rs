//! Writes the manual of each stock ruleset, and checks the rules on the pages of its governments, buildings and techs.

#[path = "../../effects-cli/tests/command/meaning/oracle.rs"]
mod oracle;

use std::path::Path;
use std::process::ExitCode;
use std::{fs, thread};

use anyhow::{Context, ensure};
use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

use crate::command;
use crate::stock::{self, Stock};
use crate::workspace::{output_of, scratch};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    effects: command::Choice,
    /// Only the rulesets whose names hold this, such as `3.2/`.
    #[arg(default_value = "")]
    filter: String,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let effects = arguments.effects.path("dev")?;
    let mut rulesets = stock::rulesets()?;
    rulesets.retain(|stock| stock.to_string().contains(&arguments.filter));
    ensure!(!rulesets.is_empty(), "no stock ruleset's name holds `{}`", arguments.filter);
    let workers = thread::available_parallelism()?.get();
    let share = |worker| -> anyhow::Result<usize> {
        rulesets.iter().skip(worker).step_by(workers).map(|stock| check(&effects, stock)).sum()
    };
    let faults: anyhow::Result<usize> = thread::scope(|scope| {
        let running: Vec<_> = (0..workers).map(|worker| scope.spawn(move || share(worker))).collect();
        running.into_iter().map(|worker| worker.join().ok().context("a check panicked")?).sum()
    });
    ensure!(faults? == 0, "some pages are wrong");
    println!("in {} manuals, each rule is on the right side of the right pages", rulesets.len());
    Ok(ExitCode::SUCCESS)
}

/// Gives the number of faults.
fn check(effects: &Path, stock: &Stock) -> anyhow::Result<usize> {
    let manual = scratch(&format!("sides/{stock}"))?;
    output_of(command::subcommand(effects, "doc").arg(stock.folder()).arg("--out").arg(&manual))?;
    let analysis = Analysis::new(&stock.folder(), &Options { searches_parent: true, ..Options::default() });
    let verdict = oracle::judge(analysis.sound_model()?.clone(), &manual);
    println!("{stock}: {} confirmed, {} wrong", verdict.confirmed, verdict.faults.len());
    ensure!(verdict.confirmed + verdict.faults.len() > 0, "{stock}: no rule was found on any page");
    for fault in &verdict.faults {
        println!("{stock}: {fault}");
    }
    if verdict.faults.is_empty() {
        fs::remove_dir_all(manual)?;
    }
    Ok(verdict.faults.len())
}
