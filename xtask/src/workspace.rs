//! Where things are, and how Cargo is called.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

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

/// The eight rulesets of Freeciv 3.0.6.
pub fn freeciv_data() -> anyhow::Result<PathBuf> {
    let path = env::var_os("EFFECTS_FREECIV_DATA").map_or_else(|| "/usr/share/games/freeciv".into(), PathBuf::from);
    path.canonicalize().with_context(|| {
        format!("`{}` is missing; install Debian's freeciv-data, or set `EFFECTS_FREECIV_DATA`", path.display())
    })
}

/// An empty folder for a task's own files.
pub fn scratch(name: &str) -> anyhow::Result<PathBuf> {
    let path = root().join("target/xtask").join(name);
    if path.exists() {
        fs::remove_dir_all(&path)?;
    }
    fs::create_dir_all(&path)?;
    Ok(path.canonicalize()?)
}

/// Cargo, in the workspace.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args([subcommand, "--quiet"]);
    command
}
