//! Gathers the licences of the crates that the command is built from.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::workspace::{cargo, output_of, root};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    /// Our own crates have none.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// Each crate with its terms, and then each text once.
pub(super) fn notices(target: &str) -> anyhow::Result<String> {
    let options =
        ["--package", "effects-cli", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target];
    let tree = output_of(cargo("tree").args(options))?;
    let linked: HashSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = output_of(cargo("metadata").args(["--format-version", "1", "--filter-platform", target]))?;
    let mut notices = "The command holds Rust's standard library (MIT OR Apache-2.0), and these crates:\n\n".to_owned();
    let mut users = BTreeMap::<String, Vec<String>>::new();
    for package in serde_json::from_str::<Metadata>(&metadata)?.packages {
        let name = format!("{} v{}", package.name, package.version);
        if package.source.is_none() || !linked.contains(name.as_str()) {
            continue;
        }
        let (terms, folder) = (package.license.unwrap_or_default(), package.manifest_path.with_file_name(""));
        let mut texts = texts_in(&folder)?;
        // The text of Apache-2.0 names no author, so our own copy serves.
        if texts.is_empty() && !terms.contains("Apache-2.0") {
            ensure!(terms == "MIT", "`{name}` has no licence file");
            texts.insert(mit_text_of(&folder)?);
        }
        writeln!(notices, "{name}: {terms}")?;
        for text in texts {
            users.entry(text).or_default().push(name.clone());
        }
    }
    ensure!(!users.is_empty(), "found no licences");
    for text in texts_in(&root().join("effects-cli/templates"))? {
        users.entry(text).or_default().push("a script of the manuals that it writes".to_owned());
    }
    for (text, names) in users {
        writeln!(notices, "\n==== {}\n\n{text}", names.join(", "))?;
    }
    Ok(notices)
}

/// A crate may hold a C library, with a licence of its own further down.
fn texts_in(folder: &Path) -> anyhow::Result<HashSet<String>> {
    let mut texts = HashSet::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence =
            ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start));
        if (is_licence || name.ends_with("-LICENSE.TXT")) && entry.file_type().is_file() {
            texts.insert(String::from_utf8_lossy(&fs::read(entry.path())?).trim_end().to_owned());
        }
    }
    Ok(texts)
}

/// For a crate that has its copyright notices only in its source.
fn mit_text_of(folder: &Path) -> anyhow::Result<String> {
    let mut notices = BTreeSet::new();
    for entry in WalkDir::new(folder) {
        let text = fs::read_to_string(entry?.path()).unwrap_or_default();
        notices.extend(text.lines().filter_map(|line| Some(format!("{}\n", &line[line.find("Copyright (c)")?..]))));
    }
    ensure!(!notices.is_empty(), "`{}` has no copyright notice", folder.display());
    let ours = fs::read_to_string(root().join("LICENSE-MIT"))?;
    let terms = &ours[ours.find("Permission is").context("LICENSE-MIT has no terms")?..];
    Ok(format!("{}\n{}", String::from_iter(notices), terms.trim_end()))
}
