//! The places that a user can take our crates from.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::workspace::{cargo, output_of, root, scratch};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Source {
    /// What a dependency says in `Cargo.toml`.
    pub keys: String,
    /// What `.cargo/config.toml` must say.
    pub configuration: String,
    /// Where the command's crate is.
    pub command: PathBuf,
}

impl Source {
    /// This is the last commit, and not the work tree.
    pub fn git() -> anyhow::Result<Self> {
        let url = format!("file://{}", root().canonicalize()?.display());
        Ok(Self { keys: format!("git = {url:?}"), configuration: String::new(), command: root().join("effects-cli") })
    }

    /// Packs the published crates, and lets them stand in for a registry.
    pub fn packages() -> anyhow::Result<Self> {
        let target = scratch("consumers")?;
        for workspace in [".", "effects-bevy"] {
            let mut package = cargo("package");
            package.current_dir(root().join(workspace)).arg("--target-dir").arg(&target);
            // Building what uses the packages verifies them. A lock file would need them to be published already.
            output_of(package.args(["--package", "effects-*", "--allow-dirty", "--no-verify", "--exclude-lockfile"]))?;
        }
        let (suffix, mut configuration) = (format!("-{VERSION}.crate"), "[patch.crates-io]\n".to_owned());
        let unpacked = |name: &str| target.join(format!("{name}-{VERSION}"));
        for archive in fs::read_dir(target.join("package"))? {
            let archive = archive?;
            if let Some(name) = archive.file_name().to_string_lossy().strip_suffix(&suffix) {
                // With today's date on the files, or Cargo would take an earlier build for fresh.
                output_of(Command::new("tar").arg("-xzmf").arg(archive.path()).arg("-C").arg(&target))?;
                writeln!(configuration, "{name} = {{ path = {:?} }}", unpacked(name).display().to_string())?;
            }
        }
        Ok(Self { keys: format!("version = {VERSION:?}"), configuration, command: unpacked("effects-cli") })
    }
}
