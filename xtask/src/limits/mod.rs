//! `cargo xtask limits`. Like a macro, all that it runs is built unoptimised, so these are the worst times.

mod case;
mod civ2civ3;
mod growth;
mod language;
mod runner;
mod sections;
mod tools;

use std::path::PathBuf;
use std::process::ExitCode;

use case::Case;
use runner::Cost;

use crate::command::Choice;

#[derive(clap::Args)]
pub struct Arguments {
    /// Runs only the cases that have one of these texts in their names.
    texts: Vec<String>,
    #[command(flatten)]
    effects: Choice,
    /// Does the work of one case. Peak memory belongs to a process, so each case has its own.
    #[arg(long, hide = true)]
    analyse: bool,
    #[arg(long, hide = true)]
    edit: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    match &arguments.edit {
        Some(file) => runner::edit(file, &arguments.effects.path("dev")?)?,
        None if arguments.analyse => runner::analyse()?,
        None => measure_all(arguments)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn measure_all(Arguments { texts, effects, .. }: &Arguments) -> anyhow::Result<()> {
    let is_chosen = |case: &Case| texts.is_empty() || texts.iter().any(|text| case.name.contains(text));
    let (mut count, mut surprises) = (0, 0);
    let mut measure = |case: &Case, name: &str| {
        let cost = runner::measure(case, effects)?;
        let Cost { seconds, megabytes, surprise } = &cost;
        println!("{name:<44}{seconds:>8.2}{megabytes:>9.0}");
        if let Some(surprise) = surprise {
            println!("  expected `{}`, and got {surprise}", case.expected);
            surprises += 1;
        }
        count += 1;
        anyhow::Ok(cost)
    };
    println!("{:<44}{:>8}{:>9}", "", "seconds", "peak MB");
    for case in sections::cases().chain(language::cases()).chain(tools::cases()).filter(is_chosen) {
        measure(&case, &case.name)?;
    }
    for (usual, larger) in growth::cases(1).iter().zip(growth::cases(10)).filter(|(usual, _)| is_chosen(usual)) {
        let (usual, larger) = (measure(usual, &usual.name)?, measure(&larger, "  ten times the size")?);
        println!("{:<44}{:>7.1}x{:>8.1}x", "", larger.seconds / usual.seconds, larger.megabytes / usual.megabytes);
    }
    anyhow::ensure!(count > 0, "no case has such a name");
    anyhow::ensure!(surprises == 0, "{surprises} of {count} cases passed a cap, or ended in another way");
    Ok(())
}
