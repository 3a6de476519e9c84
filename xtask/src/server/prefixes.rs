//! Broken text is the normal case: no prefix of a file, and no order of edits, may give a panic or a hang.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use effects_compiler::text::boundary_before;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use walkdir::WalkDir;

use super::editor::{Buffer, Editor};
use crate::workspace::shared;

const FEATURES: [&str; 12] = [
    "completion",
    "signatureHelp",
    "hover",
    "definition",
    "documentSymbol",
    "semanticTokens/full",
    "inlayHint",
    "codeAction",
    "formatting",
    "references",
    "prepareRename",
    "rename",
];
const SLIPS: [&str; 14] = ["", "\n", "\"", "(", ")", "{", "}", "[", ",", ".", "=", "#", "é🐉", "use \""];

#[derive(clap::Args)]
pub struct Arguments {
    /// How many prefixes of each file to try, evenly spread.
    #[arg(long, default_value_t = 1)]
    cuts: usize,
    /// Tries every prefix. That takes days for the largest spreadsheet, so choose files with `--only`.
    #[arg(long, conflicts_with = "cuts")]
    all: bool,
    /// How many random edits to make in the files of each folder.
    #[arg(long, default_value_t = 5)]
    edits: usize,
    /// Takes only the files with this in their paths.
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// The workspace, in place of the language's suite and games.
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments, effects: &Path) -> anyhow::Result<()> {
    let workspace = arguments.folder.clone().map_or_else(|| shared("language"), Ok)?.canonicalize()?;
    let entries = WalkDir::new(&workspace).into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut paths: Vec<_> = entries.into_iter().map(walkdir::DirEntry::into_path).collect();
    paths.retain(|path| path.is_file() && path.to_string_lossy().contains(&arguments.only));
    paths.sort_by(|a, b| (a.parent(), a).cmp(&(b.parent(), b)));
    ensure!(!paths.is_empty(), "no file has `{}` in its path", arguments.only);

    let (mut editor, mut random) = (Editor::start(effects, &workspace)?, Random::seed_from_u64(arguments.seed));
    let (mut prefixes, mut edits) = (0, 0);
    for folder in paths.chunk_by(|a, b| a.parent() == b.parent()) {
        for path in folder {
            prefixes += try_prefixes(&mut editor, path, arguments, &mut random)?;
        }
        try_edits(&mut editor, folder, arguments.edits, &mut random)?;
        edits += arguments.edits;
    }
    println!("{prefixes} prefixes of {} files and {edits} random edits gave no panic or hang", paths.len());
    editor.stop()
}

fn try_prefixes(editor: &mut Editor, path: &Path, arguments: &Arguments, random: &mut Random) -> anyhow::Result<usize> {
    let (mut buffer, whole) = open(editor, path, |_| String::new())?;
    let stride = if arguments.all { 1 } else { whole.len().div_ceil(arguments.cuts.max(1)).max(1) };
    let ends = (random.random_range(0..stride)..=whole.len()).step_by(stride);
    let mut ends: Vec<_> = ends.map(|end| boundary_before(&whole, end)).collect();
    ends.dedup();
    for &end in &ends {
        let typed = buffer.text.len();
        editor.edit(&mut buffer, typed..typed, &whole[typed..end])?;
        // Most features have more to say of a word further back than of the one being typed.
        let cursor = if random.random() { end } else { boundary_before(&whole, random.random_range(0..=end)) };
        ask_all(editor, &buffer, end, cursor)
            .with_context(|| format!("in the first {end} bytes of {}", path.display()))?;
    }
    editor.close(&buffer)?;
    Ok(ends.len())
}

/// Each edit puts a slip, or a piece of some file, in place of a few bytes. None is undone.
fn try_edits(editor: &mut Editor, paths: &[PathBuf], count: usize, random: &mut Random) -> anyhow::Result<()> {
    const MOST_OPEN: usize = 4;
    const LONGEST_PIECE: usize = 40;
    let chosen: Vec<_> = (0..MOST_OPEN).filter_map(|_| paths.choose(random)).collect();
    let opened = paths.iter().filter(|path| chosen.contains(path)).map(|path| Ok(open(editor, path, str::to_owned)?.0));
    let mut buffers = opened.collect::<anyhow::Result<Vec<_>>>()?;
    for number in 0..count {
        let [(source, piece), (target, old)] = [(); 2].map(|()| {
            let position = random.random_range(0..buffers.len());
            let (text, length) = (&buffers[position].text, random.random_range(0..LONGEST_PIECE));
            let start = random.random_range(0..=text.len());
            (position, boundary_before(text, start)..boundary_before(text, start + length))
        });
        let slip = SLIPS.choose(random).filter(|_| random.random());
        let new = slip.map_or(&buffers[source].text[piece], |slip| slip).to_owned();
        let (buffer, end) = (&mut buffers[target], old.start + new.len());
        editor.edit(buffer, old, &new)?;
        ask_all(editor, buffer, end, end).with_context(|| format!("after the edit {number}, in {}", buffer.uri))?;
    }
    buffers.iter().try_for_each(|buffer| editor.close(buffer))
}

/// Gives the file's whole text too. A file that is no ruleset's is typed into one.
fn open(editor: &mut Editor, path: &Path, start: impl Fn(&str) -> String) -> anyhow::Result<(Buffer, String)> {
    let whole = String::from_utf8_lossy(&fs::read(path)?).replace('\r', "");
    let is_input = path.extension().is_some_and(|it| it == "rules" || it == "ruleset" || it == "csv");
    let path = if is_input { path.to_owned() } else { path.with_extension("text.rules") };
    Ok((editor.open(&path, start(&whole))?, whole))
}

fn ask_all(editor: &mut Editor, buffer: &Buffer, typing_at: usize, cursor: usize) -> anyhow::Result<()> {
    for (position, feature) in FEATURES.into_iter().enumerate() {
        let params = buffer.at(if position < 2 { typing_at } else { cursor });
        // A refusal is an answer too.
        let _ = editor.request(&format!("textDocument/{feature}"), &params)?;
    }
    Ok(())
}
