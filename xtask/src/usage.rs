//! What a process costs, as GNU `time` reports it.

use std::ffi::OsStr;
use std::fs;
use std::process::{Command, Output};

use anyhow::{Context, bail, ensure};
use tempfile::NamedTempFile;

pub struct Usage {
    pub processor_seconds: f64,
    /// Of the largest of the process and its children.
    pub peak_megabytes: f64,
    pub output: Output,
}

/// Runs `program`, which must succeed. `set_up` adds its arguments.
pub fn measure(program: impl AsRef<OsStr>, set_up: impl FnOnce(&mut Command) -> &mut Command) -> anyhow::Result<Usage> {
    let usage = measure_any(&program, set_up)?;
    let errors = String::from_utf8_lossy(&usage.output.stderr);
    ensure!(usage.output.status.success(), "`{}` failed:\n{errors}", program.as_ref().display());
    Ok(usage)
}

/// The same, however it ends.
pub fn measure_any(
    program: impl AsRef<OsStr>,
    set_up: impl FnOnce(&mut Command) -> &mut Command,
) -> anyhow::Result<Usage> {
    let (mut command, report) = (Command::new("time"), NamedTempFile::new()?);
    command.args(["--quiet", "--format", "%U %S %M", "--output"]).arg(report.path()).arg(program);
    let output = set_up(&mut command).output().context("cannot start GNU `time`")?;
    let report = fs::read_to_string(report.path())?;
    let figures: Result<Vec<f64>, _> = report.split_whitespace().map(str::parse).collect();
    let Ok(&[user, system, kilobytes]) = figures.as_deref() else { bail!("GNU `time` printed `{report}`") };
    Ok(Usage { processor_seconds: user + system, peak_megabytes: kilobytes / 1024.0, output })
}
