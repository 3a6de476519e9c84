//! Chooses a slip from a seed and a number, and writes the ruleset that has it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::kinds::KINDS;
use super::words;
use crate::workspace::copy_folder;

const MAIN_FILES: &[&str] = &[
    "actions",
    "buildings",
    "cities",
    "effects",
    "game",
    "governments",
    "nations",
    "styles",
    "techs",
    "terrain",
    "units",
];

/// Has no land, sea or nations to play with.
const UNPLAYABLE: &str = "stub";

/// The engine's playable rulesets.
pub struct Stock {
    pub data: PathBuf,
    rulesets: Vec<String>,
}

/// A change to one file of a ruleset. By default, none.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edit {
    pub ruleset: String,
    /// From the data folder, as an `*include` would name it.
    pub file: String,
    /// From 1.
    pub line: usize,
    pub old: Vec<String>,
    pub new: Vec<String>,
}

impl Stock {
    pub fn in_folder(data: PathBuf) -> anyhow::Result<Self> {
        let mut rulesets = Vec::new();
        for entry in fs::read_dir(&data).with_context(|| format!("cannot read `{}`", data.display()))? {
            let entry = entry?;
            if entry.path().join("game.ruleset").exists() && entry.file_name() != UNPLAYABLE {
                rulesets.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        ensure!(!rulesets.is_empty(), "`{}` holds no ruleset", data.display());
        rulesets.sort();
        Ok(Self { data, rulesets })
    }

    /// The slip's kind and its edit, unless its file's path lacks `in_file`.
    pub fn slip(&self, seed: u32, number: u32, in_file: &str) -> anyhow::Result<Option<(&'static str, Edit)>> {
        let mut random = Random::seed_from_u64(u64::from(seed) << 32 | u64::from(number));
        let ruleset = self.rulesets.choose(&mut random).context("there is no ruleset")?;
        let file = self.choose_file(ruleset, number, &mut random)?;
        if !file.contains(in_file) {
            return Ok(None);
        }
        let text = self.read(&file)?;
        let lines: Vec<_> = text.lines().collect();
        let words = words::split(&lines);
        ensure!(!words.is_empty(), "`{file}` has nothing to spoil");
        loop {
            let kind = KINDS.choose(&mut random).context("there is no kind of slip")?;
            let mut suitable: Vec<_> = words.iter().filter(|word| (kind.suits)(word)).collect();
            // Half of the time every key is as likely as any other, or those that a file has once would be spared.
            if random.random() {
                let keys = Vec::from_iter(suitable.iter().map(|word| word.place.0).collect::<BTreeSet<_>>());
                let key = keys.choose(&mut random);
                suitable.retain(|word| Some(&word.place.0) == key);
            }
            let Some(word) = suitable.choose(&mut random) else { continue };
            let Some((count, new)) = kind.change.apply(word, &words, &lines, &mut random) else { continue };
            let old: Vec<_> = lines[word.line..][..count].iter().map(|&line| line.to_owned()).collect();
            if old != new {
                return Ok(Some((kind.name, Edit { ruleset: ruleset.clone(), file, line: word.line + 1, old, new })));
            }
        }
    }

    /// The main files take turns, and the files that they include share one more.
    fn choose_file(&self, ruleset: &str, number: u32, random: &mut Random) -> anyhow::Result<String> {
        let main_files = MAIN_FILES.iter().map(|name| format!("{ruleset}/{name}.ruleset"));
        let main_files: Vec<_> = main_files.filter(|file| self.data.join(file).exists()).collect();
        if let Some(file) = main_files.get(number as usize % (main_files.len() + 1)) {
            return Ok(file.clone());
        }
        let included = self.included_by(&main_files)?;
        // The list of nations includes hundreds more, which would crowd out the others.
        let deeper = if random.random_ratio(1, 4) { self.included_by(&included)? } else { Vec::new() };
        let mut choices = [deeper, included, main_files].into_iter();
        choices.find_map(|files| files.choose(random).cloned()).context("the ruleset has no file")
    }

    fn included_by(&self, files: &[String]) -> anyhow::Result<Vec<String>> {
        let mut included = Vec::new();
        for file in files {
            let text = self.read(file)?;
            let names = text.lines().filter_map(|line| line.strip_prefix("*include")?.split('"').nth(1));
            included.extend(names.map(str::to_owned));
        }
        Ok(included)
    }

    /// Copies the ruleset into `root`, which goes first on the data path, and gives its folder.
    /// It keeps its name, because its files include one another by that name.
    pub fn write(&self, edit: &Edit, root: &Path) -> anyhow::Result<PathBuf> {
        let folder = root.join(&edit.ruleset);
        copy_folder(&self.data.join(&edit.ruleset), &folder)?;
        if edit.old != edit.new {
            let (text, path) = (self.read(&edit.file)?, root.join(&edit.file));
            let mut lines: Vec<_> = text.lines().collect();
            lines.splice(edit.line - 1..edit.line - 1 + edit.old.len(), edit.new.iter().map(String::as_str));
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            fs::write(path, lines.join("\n") + "\n")?;
        }
        Ok(folder)
    }

    fn read(&self, file: &str) -> anyhow::Result<String> {
        fs::read_to_string(self.data.join(file)).with_context(|| format!("cannot read the engine's `{file}`"))
    }
}
