//! Where things are, and how Cargo is called.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// A path in the reference data. Freeciv's files are GPL, so they are kept beside the checkout.
pub fn shared(path: &str) -> anyhow::Result<PathBuf> {
    let path = env::var_os("EFFECTS_SHARED").map_or_else(|| root().join("../shared"), PathBuf::from).join(path);
    path.canonicalize().with_context(|| {
        format!("the reference data `{}` is missing; `EFFECTS_SHARED` names its folder", path.display())
    })
}

/// Cargo, in the workspace.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args([subcommand, "--quiet"]);
    command
}
