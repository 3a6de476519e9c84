//! After a rename, a stock ruleset must check as before.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use url::Url;

use super::editor::Editor;
use crate::command;
use crate::stock::{self, Stock};
use crate::workspace::{copy_folder, output_of, scratch};

const FILES: [&str; 8] = ["techs", "buildings", "units", "governments", "terrain", "cities", "styles", "game"];
/// The kind of symbol that a declared name has.
const ENUM_MEMBER: u64 = 22;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many names of each file to rename, evenly spread.
    #[arg(long, default_value_t = 1)]
    names: usize,
    /// Takes only the rulesets with one of these in their names, such as `3.2/civ2civ3`.
    #[arg(value_name = "TEXT")]
    only: Vec<String>,
}

/// By file: the line and the columns of each edit, and its text.
type Edits = BTreeMap<PathBuf, BTreeSet<([usize; 3], String)>>;

pub fn run(arguments: &Arguments, effects: &Path) -> anyhow::Result<()> {
    let is_chosen = |stock: &Stock| arguments.only.iter().any(|only| stock.to_string().contains(only));
    let rulesets: Vec<_> =
        stock::rulesets()?.into_iter().filter(|it| arguments.only.is_empty() || is_chosen(it)).collect();
    ensure!(!rulesets.is_empty(), "no ruleset has such a name");
    for stock in rulesets {
        let workspace = scratch("server-renames")?;
        // The ruleset, and the folders that a stock one includes from.
        for name in [&*stock.name, "default", "classic", "nation", "override"] {
            if stock.data_dir.join(name).is_dir() {
                copy_folder(&stock.data_dir.join(name), &workspace.join(name))?;
            }
        }
        let folder = workspace.join(&stock.name);
        let before = findings(effects, &folder)?;
        let (count, edits) =
            rename(effects, &workspace, &folder, arguments.names).with_context(|| format!("in {stock}"))?;
        ensure!(count > 0, "{stock} has nothing to rename");
        apply(&edits)?;
        let after = findings(effects, &folder).with_context(|| format!("{stock} is broken in {}", folder.display()))?;
        ensure!(before == after, "{stock} had {before:?}, and now has {after:?}");
        let places: usize = edits.values().map(BTreeSet::len).sum();
        println!("{stock} checks as before, with {count} names changed in {places} places");
    }
    Ok(())
}

/// The file, the line and the lint of each warning. An error is one.
fn findings(effects: &Path, folder: &Path) -> anyhow::Result<Vec<String>> {
    let findings: Value = serde_json::from_str(&output_of(&mut command::check(effects, folder))?)?;
    let diagnostics = findings["diagnostics"].as_array().context("`check` gave no diagnostics")?;
    Ok(diagnostics.iter().map(|it| format!("{}:{} {}", it["file"], it["line"], it["lint"])).collect())
}

/// All are asked of the unchanged files, so that one check covers them.
fn rename(effects: &Path, workspace: &Path, folder: &Path, most: usize) -> anyhow::Result<(usize, Edits)> {
    let (mut editor, mut count, mut edits) = (Editor::start(effects, workspace)?, 0, Edits::new());
    let paths = FILES.map(|name| folder.join(format!("{name}.ruleset"))).into_iter().filter(|path| path.exists());
    let buffers = paths.map(|path| editor.open(&path, String::from_utf8_lossy(&fs::read(&path)?).into()));
    for buffer in buffers.collect::<anyhow::Result<Vec<_>>>()? {
        let symbols = editor.request("textDocument/documentSymbol", &buffer.at(0))?.map_err(anyhow::Error::msg)?;
        // This is the name of each terrain that Freeciv 2.0 leaves out.
        let is_name = |symbol: &&Value| symbol["kind"] == ENUM_MEMBER && symbol["name"] != "unused";
        let names: Vec<_> = symbols.as_array().into_iter().flatten().filter(is_name).collect();
        for symbol in names.iter().rev().step_by(names.len().div_ceil(most).max(1)) {
            count += 1;
            let (position, new_name) = (&symbol["location"]["range"]["start"], format!("Name {count}"));
            let params = json!({ "textDocument": { "uri": buffer.uri }, "position": position, "newName": new_name });
            let edit = editor.request("textDocument/rename", &params)?.map_err(anyhow::Error::msg)?;
            gather(&edit, &mut edits).context("the edit has a wrong shape")?;
        }
    }
    for doubt in editor.messages.iter().flat_map(|message| message.lines()).filter(|it| it.contains("is not known")) {
        println!("  {doubt}");
    }
    editor.stop()?;
    Ok((count, edits))
}

fn gather(edit: &Value, all: &mut Edits) -> Option<()> {
    for (uri, edits) in edit["changes"].as_object()? {
        let file = all.entry(Url::parse(uri).ok()?.to_file_path().ok()?).or_default();
        for edit in edits.as_array()? {
            let number = |pointer| usize::try_from(edit.pointer(pointer)?.as_u64()?).ok();
            let place =
                [number("/range/start/line")?, number("/range/start/character")?, number("/range/end/character")?];
            file.insert((place, edit["newText"].as_str()?.to_owned()));
        }
    }
    Some(())
}

fn apply(all: &Edits) -> anyhow::Result<()> {
    for (path, edits) in all {
        let mut lines: Vec<_> = String::from_utf8_lossy(&fs::read(path)?).split('\n').map(str::to_owned).collect();
        for &([line, start, end], ref text) in edits.iter().rev() {
            lines[line].replace_range(start..end, text);
        }
        fs::write(path, lines.join("\n"))?;
    }
    Ok(())
}
