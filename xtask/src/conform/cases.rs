//! Which games are run on which rulesets.

use std::fs::File;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use anyhow::{Context, ensure};

use crate::corpus::FREECIV_3_0;
use crate::workspace::{copy_folder, engine_driver, freeciv_data, scratch, shared};

/// The stock rulesets of the 3.2 engine on which a game can be played.
const PLAYABLE: [&str; 7] = ["alien", "civ1", "civ2", "civ2civ3", "classic", "multiplayer", "sandbox"];

pub struct Case {
    pub ruleset: PathBuf,
    pub games: PathBuf,
    pub data_dirs: Vec<PathBuf>,
}

pub fn recorded() -> anyhow::Result<Vec<Case>> {
    let mut cases = Vec::new();
    let mut add = |version: &str, name: &str, ruleset: PathBuf, data_dir: Option<&Path>| {
        let games = shared(&format!("conformance/freeciv-{version}/{name}.jsonl"))?;
        cases.push(Case { ruleset, games, data_dirs: data_dir.into_iter().map(Path::to_owned).collect() });
        anyhow::Ok(())
    };
    for name in ["default", "civ1", "civ2", "history"] {
        add("2.0", name, shared(&format!("corpus/2.0/{name}"))?, None)?;
    }
    add("2.0", "torture", shared("conformance/freeciv-2.0/torture")?, None)?;

    let data = freeciv_data()?;
    for (name, _) in FREECIV_3_0 {
        add("3.0", name, data.join(name), Some(&data))?;
    }
    for (name, base) in [("torture", "sandbox"), ("torture-alien", "alien")] {
        let layers = [data.join(base), shared(&format!("conformance/freeciv-3.0/{name}"))?];
        add("3.0", name, overlay(name, &layers)?, Some(&data))?;
    }

    let data = shared("corpus/3.2")?;
    for name in ["classic", "civ2civ3"] {
        add("3.2", name, data.join(name), Some(&data))?;
    }
    add("3.2", "torture", shared("conformance/freeciv-3.2/torture")?, Some(&data))?;
    Ok(cases)
}

/// A folder with the files of `layers`, in which a later one replaces an earlier one.
fn overlay(name: &str, layers: &[PathBuf]) -> anyhow::Result<PathBuf> {
    let folder = scratch(name)?;
    for layer in layers {
        copy_folder(layer, &folder).with_context(|| format!("cannot copy `{}`", layer.display()))?;
    }
    Ok(folder)
}

/// Has the engine play new games on `ruleset`, or on each of its own.
pub fn fresh(
    engine: &Path,
    ruleset: Option<PathBuf>,
    data_dirs: &[PathBuf],
    seed: u64,
    count: u32,
) -> anyhow::Result<Vec<Case>> {
    let (data, folder) = (absolute(engine.join("data"))?, scratch("fresh")?);
    let rulesets =
        ruleset.map_or_else(|| PLAYABLE.iter().map(|name| data.join(name)).collect(), |ruleset| vec![ruleset]);
    let play = |ruleset: PathBuf| {
        let whole = absolute(if ruleset.is_file() { ruleset.with_file_name("") } else { ruleset.clone() })?;
        let games = folder.join(whole.file_name().unwrap_or_default()).with_extension("jsonl");
        let output = Command::new(engine_driver(engine)?)
            .arg("games")
            .arg(&whole)
            .args([seed.to_string(), count.to_string()])
            .stdout(File::create(&games)?)
            .output()
            .with_context(|| format!("cannot start the driver in `{}`", engine.display()))?;
        ensure!(output.status.success(), "the engine failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(Case { ruleset, games, data_dirs: [data_dirs, std::slice::from_ref(&data)].concat() })
    };
    rulesets.into_iter().map(play).collect()
}
