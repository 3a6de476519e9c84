//! A copy of some crates, outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use tempfile::TempDir;

use super::source::Source;
use crate::workspace::{cargo, copy_folder, root, target_folder};

pub struct Project {
    folder: TempDir,
    target: PathBuf,
}

impl Project {
    /// The workspace in `tests/consumers`.
    pub fn games(source: &Source) -> anyhow::Result<Self> {
        let project = Self::copy(&root().join("tests/consumers"), root(), source)?;
        project.write("Cargo.toml", &project.read("workspace.toml")?.replace("SOURCE", &source.keys))?;
        Ok(project)
    }

    /// The arena, changed as its README tells whoever copies it.
    pub fn arena(source: &Source) -> anyhow::Result<Self> {
        let project = Self::copy(&root().join("examples/arena"), &root().join("effects-bevy"), source)?;
        let mut manifest = project.read("Cargo.toml")?.replace("workspace = \"../../effects-bevy\"", "");
        for name in ["effects-bevy", "effects-macros", "effects-runtime"] {
            manifest = manifest.replace(&format!("path = \"../../{name}\""), &source.keys);
        }
        // As in the plugin's workspace, or Bevy would be checked again.
        project.write("Cargo.toml", &(manifest + "\n[profile.dev]\ndebug = false\n"))?;
        Ok(project)
    }

    pub fn command(source: &Source) -> anyhow::Result<Self> {
        Self::copy(&source.command, root(), source)
    }

    /// The copy takes the lock file and the target folder of `workspace`, and so reuses its builds of others' crates.
    fn copy(from: &Path, workspace: &Path, source: &Source) -> anyhow::Result<Self> {
        let folder = tempfile::Builder::new().prefix("a gâme ").tempdir()?;
        let project = Self { folder, target: target_folder(workspace)? };
        copy_folder(from, project.folder.path())?;
        fs::copy(workspace.join("Cargo.lock"), project.path("Cargo.lock"))?;
        fs::create_dir(project.path(".cargo"))?;
        project.write(".cargo/config.toml", &source.configuration)?;
        Ok(project)
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = cargo(subcommand);
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", &self.target);
        command
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn read(&self, path: &str) -> anyhow::Result<String> {
        fs::read_to_string(self.path(path)).with_context(|| format!("cannot read `{path}`"))
    }

    pub fn write(&self, path: &str, contents: &str) -> anyhow::Result<()> {
        fs::write(self.path(path), contents).with_context(|| format!("cannot write `{path}`"))
    }
}
