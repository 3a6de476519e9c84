//! An earlier revision's crates, with the work tree's benchmarks beside them.
//!
//! The benchmarks use only public items, so one source times both sides, on workloads old and new.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::workspace::{output_of, root, scratch};

/// The benchmarks, and the game model that they include.
const BENCHMARK_SOURCES: [&str; 2] = ["benchmarks", "xtask/conform/src/game"];

/// The folder is kept between runs, so that Cargo builds only what has changed.
pub fn of(revision: &str) -> anyhow::Result<PathBuf> {
    let commit = git(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]);
    let commit = commit.with_context(|| format!("`{revision}` is not a revision of this repository"))?;
    let parent = root().canonicalize()?.join("target/compare");
    let checkout = parent.join(commit.trim());
    if !checkout.exists() {
        fs::create_dir_all(&parent)?;
        fs::rename(unpack(commit.trim())?, &checkout)?;
    }
    // The benchmarks look for their rulesets in `../shared`.
    output_of(Command::new("ln").arg("-sfn").arg(root().join("../shared").canonicalize()?).arg(parent.join("shared")))?;

    let listing = [["ls-files", "-z", "--cached", "--others", "--exclude-standard"].as_slice(), &BENCHMARK_SOURCES];
    for file in git(&listing.concat())?.split_terminator('\0').filter(|file| root().join(file).exists()) {
        copy_if_changed(&root().join(file), &checkout.join(file))?;
    }
    Ok(checkout)
}

/// All of a commit but its benchmarks.
fn unpack(commit: &str) -> anyhow::Result<PathBuf> {
    let (folder, archive) = (scratch("compare-unpacked")?, tempfile::NamedTempFile::new()?);
    git(&["archive", &format!("--output={}", archive.path().display()), commit])?;
    let excluded = BENCHMARK_SOURCES.map(|source| format!("--exclude={source}"));
    output_of(Command::new("tar").args(excluded).arg("-xf").arg(archive.path()).current_dir(&folder))?;
    Ok(folder)
}

fn copy_if_changed(from: &Path, to: &Path) -> anyhow::Result<()> {
    let bytes = fs::read(from)?;
    if fs::read(to).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::create_dir_all(to.parent().context("a file is in a folder")?)?;
    Ok(fs::write(to, bytes)?)
}

fn git(arguments: &[&str]) -> anyhow::Result<String> {
    output_of(Command::new("git").current_dir(root()).args(arguments))
}
