//! The `effects` command, for the tasks that try it from outside.

use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use crate::workspace::effects_command;

#[derive(clap::Args)]
pub struct Choice {
    /// The `effects` command to run, in place of building one.
    #[arg(long, value_name = "PATH", global = true)]
    effects: Option<PathBuf>,
}

impl Choice {
    /// The one that was given, or else one built in a Cargo profile.
    pub fn path(&self, profile: &str) -> anyhow::Result<PathBuf> {
        self.effects.as_ref().map_or_else(|| effects_command(profile), |given| Ok(absolute(given)?))
    }
}

/// A subcommand that does not find the user's own Freeciv data.
pub fn subcommand(effects: &Path, name: &str) -> Command {
    let mut command = Command::new(effects);
    command.arg(name).env_remove("FREECIV_DATA_PATH");
    command
}

/// `effects check`, answering in JSON.
pub fn check(effects: &Path, folder: &Path) -> Command {
    let mut command = subcommand(effects, "check");
    command.args(["--format", "json"]).arg(folder);
    command
}
