//! Checks and measures `effects lsp` from outside, as an editor meets it.

mod bench;
mod editor;
mod neovim;
mod prefixes;
mod renames;

use std::process::ExitCode;

pub use editor::Editor;

use crate::command;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
    #[command(flatten)]
    effects: command::Choice,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Asks for every feature in prefixes of the language's files, and after random edits.
    Prefixes(prefixes::Arguments),
    /// Renames what the stock rulesets declare, and checks that they mean the same.
    Renames(renames::Arguments),
    /// Drives the server from a headless Neovim, set up as the manual says.
    Neovim(neovim::Arguments),
    /// Times diagnostics and completion, and measures memory over many edits.
    Bench(bench::Arguments),
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let profile = if matches!(arguments.task, Task::Bench(_)) { "release" } else { "dev" };
    let effects = arguments.effects.path(profile)?;
    match &arguments.task {
        Task::Prefixes(arguments) => prefixes::run(arguments, &effects)?,
        Task::Renames(arguments) => renames::run(arguments, &effects)?,
        Task::Neovim(arguments) => neovim::run(arguments, &effects)?,
        Task::Bench(arguments) => bench::run(arguments, &effects)?,
    }
    Ok(ExitCode::SUCCESS)
}
