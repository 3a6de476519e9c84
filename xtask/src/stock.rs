//! Runs `effects check` on Freeciv's own rulesets, and compares their warnings with a snapshot.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde::Deserialize;

use crate::command;
use crate::workspace::{freeciv_data, output_of, root, shared};

const SNAPSHOT: &str = "xtask/stock-lints.txt";

#[derive(clap::Args)]
pub struct Arguments {
    /// Writes the snapshot. Read every new warning first.
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    effects: command::Choice,
}

pub struct Stock {
    /// As the `dialect` option spells it.
    pub version: String,
    pub name: String,
    pub data_dir: PathBuf,
}

#[derive(Deserialize)]
struct Findings {
    diagnostics: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    lint: String,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let effects = arguments.effects.path("dev")?;
    let mut lines = Vec::new();
    for stock in rulesets()? {
        let findings: Findings = serde_json::from_str(&output_of(&mut command::check(&effects, &stock.folder()))?)?;
        let mut counts = BTreeMap::<_, usize>::new();
        for diagnostic in findings.diagnostics {
            *counts.entry(diagnostic.lint).or_default() += 1;
        }
        let counts: Vec<_> = counts.iter().map(|(lint, count)| format!("{count} {lint}")).collect();
        lines.push(format!("{stock}: {}\n", if counts.is_empty() { "clean".to_owned() } else { counts.join(", ") }));
    }
    let found = lines.concat();
    if arguments.overwrite {
        fs::write(root().join(SNAPSHOT), &found)?;
    }
    ensure!(
        fs::read_to_string(root().join(SNAPSHOT))? == found,
        "the warnings are not those of {SNAPSHOT}, but:\n{found}"
    );
    println!("{} rulesets have no errors, and the warnings of {SNAPSHOT}", lines.len());
    Ok(ExitCode::SUCCESS)
}

/// Those of the reference data, and for 3.0 those of Debian bookworm's `freeciv-data`.
pub fn rulesets() -> anyhow::Result<Vec<Stock>> {
    // The others, `effects-1` and the branches of Freeciv21, have no rulesets of their own.
    let mut versions: Vec<_> = effects_compiler::dialect::names().filter(|name| !name.contains('-')).collect();
    versions.sort_unstable();
    let mut rulesets = Vec::new();
    for version in versions {
        let data_dir = if version == "3.0" { freeciv_data()? } else { shared(&format!("corpus/{version}"))? };
        let mut names = ruleset_names(&data_dir).with_context(|| format!("cannot read `{}`", data_dir.display()))?;
        ensure!(!names.is_empty(), "`{}` holds no ruleset", data_dir.display());
        names.sort();
        rulesets.extend(names.into_iter().map(|name| Stock {
            version: version.to_owned(),
            name,
            data_dir: data_dir.clone(),
        }));
    }
    Ok(rulesets)
}

fn ruleset_names(data_dir: &Path) -> std::io::Result<Vec<String>> {
    let entries = fs::read_dir(data_dir)?.collect::<Result<Vec<_>, _>>()?;
    let rulesets = entries.iter().filter(|entry| entry.path().join("buildings.ruleset").exists());
    Ok(rulesets.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
}

impl Stock {
    pub fn folder(&self) -> PathBuf {
        self.data_dir.join(&self.name)
    }
}

impl std::fmt::Display for Stock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.version, self.name)
    }
}
