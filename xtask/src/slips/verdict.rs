//! Asks the engine and `effects check` about a ruleset. The engine is slow, so its verdicts are kept in its folder.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use wait_timeout::ChildExt;

use super::slip::Edit;
use crate::command;
use crate::workspace::engine_driver;

const CACHE: &str = "slips.jsonl";
const PATIENCE: Duration = Duration::from_secs(60);
/// The engine's first lines give the reason, and the rest follow from it.
const LINES_OF_REASON: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Loads,
    Refuses(String),
    Crashes(String),
    TimesOut,
}

pub struct Engine {
    driver: PathBuf,
    known: HashMap<Edit, Verdict>,
    cache: File,
}

impl Engine {
    pub fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        let (driver, path) = (engine_driver(folder)?, folder.join(CACHE));
        let cache = File::options().append(true).create(true).open(&path)?;
        // Another run may be in the middle of writing the last line.
        let known = fs::read(&path)?.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect();
        Ok(Self { driver, known, cache })
    }

    pub fn known(&self, edit: &Edit) -> Option<&Verdict> {
        self.known.get(edit)
    }

    /// The ruleset in `folder` has the edit.
    pub fn verdict(&mut self, edit: &Edit, folder: &Path) -> anyhow::Result<Verdict> {
        if let Some(verdict) = self.known(edit) {
            return Ok(verdict.clone());
        }
        let (status, output) = run(Command::new(&self.driver).arg("games").arg(folder).args(["1", "0"]))?;
        let root = format!("{}/", folder.parent().unwrap_or(folder).display());
        let reason = output.lines().take(LINES_OF_REASON).collect::<Vec<_>>().join(" | ").replace(&root, "");
        let verdict = match status.map(|status| (status, status.code())) {
            None => Verdict::TimesOut,
            Some((_, Some(0))) => Verdict::Loads,
            Some((_, Some(1))) => Verdict::Refuses(reason),
            Some((status, _)) => Verdict::Crashes(format!("{status}: {reason}")),
        };
        // A time-out may be the fault of a busy machine.
        if verdict != Verdict::TimesOut {
            self.cache.write_all((serde_json::to_string(&(edit, &verdict))? + "\n").as_bytes())?;
        }
        self.known.insert(edit.clone(), verdict.clone());
        Ok(verdict)
    }
}

/// What `effects check` says, with the data path that the engine has.
pub fn of_check(effects: &Path, folder: &Path, data: &Path) -> anyhow::Result<Verdict> {
    let mut check = command::check(effects, folder);
    check.arg("--data-dir").arg(folder.parent().unwrap_or(folder)).arg("--data-dir").arg(data);
    let (status, output) = run(&mut check)?;
    Ok(match status.map(|status| (status, status.code())) {
        None => Verdict::TimesOut,
        Some((_, Some(0))) => Verdict::Loads,
        Some((_, Some(1))) => Verdict::Refuses(first_error(&output).context("`effects check` failed with no error")?),
        Some((status, _)) => Verdict::Crashes(format!("{status}: {}", output.trim())),
    })
}

fn first_error(json: &str) -> Option<String> {
    let findings: serde_json::Value = serde_json::from_str(json).ok()?;
    let error = findings["diagnostics"].as_array()?.iter().find(|diagnostic| diagnostic["level"] == "error")?;
    let file = Path::new(error["file"].as_str().unwrap_or_default()).file_name().unwrap_or_default();
    Some(format!("{}:{}: {}", file.display(), error["line"], error["message"].as_str()?))
}

/// How the command ended, if it did so in time, and all that it printed.
fn run(command: &mut Command) -> anyhow::Result<(Option<ExitStatus>, String)> {
    // A pipe would fill up while we wait.
    let output = tempfile::NamedTempFile::new()?;
    command.stdout(output.as_file().try_clone()?).stderr(output.as_file().try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let status = child.wait_timeout(PATIENCE)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    Ok((status, String::from_utf8_lossy(&fs::read(output.path())?).into_owned()))
}
