//! Builds the programs of `benchmarks/`, and reads what they print.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::workspace::{cargo, executable_of, output_of, root, shared};

#[derive(Clone, Deserialize, Serialize)]
pub struct Figure {
    pub ruleset: String,
    pub workload: String,
    pub facts: String,
    pub peer: String,
    pub ours_ns: f64,
    pub peer_ns: f64,
}

impl Figure {
    /// How many times as fast as the peer we are.
    pub fn ratio(&self) -> f64 {
        self.peer_ns / self.ours_ns
    }
}

pub fn require_shared_beside_checkout() -> anyhow::Result<()> {
    let is_beside = root().join("../shared/corpus").canonicalize().ok() == Some(shared("corpus")?);
    ensure!(is_beside, "the benchmarks compile their rulesets from `../shared`; link that to the reference data");
    Ok(())
}

/// Builds one program of `checkout` for timing, and gives its path.
///
/// All checkouts share a target folder, and so their dependencies. Another's program of that name takes the same path.
pub fn build(checkout: &Path, package: &str, program: &str) -> anyhow::Result<PathBuf> {
    build_selection(checkout, &["--package", package, "--bin", program])
}

/// The same, for the program that these arguments of Cargo select.
pub fn build_selection(checkout: &Path, selection: &[&str]) -> anyhow::Result<PathBuf> {
    let mut build = cargo("build");
    build.current_dir(checkout.join("benchmarks")).arg("--release").args(selection);
    executable_of(build.arg("--target-dir").arg(root().canonicalize()?.join("target/benchmarks")))
}

pub fn figures_of(command: &mut Command) -> anyhow::Result<Vec<Figure>> {
    Ok(output_of(command)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
