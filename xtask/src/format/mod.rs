//! Formats the suite, the games and our own `.rules` files, as they are and with random blanks.

mod respace;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, bail, ensure};
use effects_compiler::diagnostic::Report;
use effects_compiler::source::{FileId, Span};
use effects_language::format::formatted;
use effects_language::is_rules_file;
use effects_language::syntax::{File, parse};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use walkdir::WalkDir;

use crate::workspace::{output_of, root, scratch, shared};
use respace::respaced;

/// The games are well kept, so a formatter that changes more of their lines has the wrong style.
const MOST_PERCENT_CHANGED: usize = 1;
/// What users read must be formatted. A test's own files may be untidy on purpose.
const EXAMPLES: [&str; 5] = ["docs", "effects-bevy/assets", "effects-cli/starter", "examples", "tests/docs"];

#[derive(clap::Args)]
pub struct Arguments {
    /// How many ways to space each file.
    #[arg(long, default_value_t = 4)]
    rounds: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (theirs, games, ours) = (files_under(&shared("language")?)?, shared("language/games")?, our_files()?);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(arguments.seed);
    let (mut refused, mut lines, mut changed) = (0, 0, 0);
    for path in theirs.iter().chain(&ours) {
        let (text, shown) = (fs::read_to_string(path)?, path.display());
        let Some(tidy) = check(&text).with_context(|| format!("in `{shown}`"))? else {
            refused += 1;
            continue;
        };
        let is_example = EXAMPLES.iter().any(|folder| path.starts_with(root().join(folder)));
        ensure!(tidy == text || !is_example, "`{shown}` is not formatted; run `effects fmt` on it");
        if path.starts_with(&games) {
            lines += text.lines().count();
            changed += text.lines().filter(|line| !tidy.lines().any(|other| other == *line)).count();
        }
        for round in 0..arguments.rounds {
            let untidy = respaced(&text, round % 2 == 1, &mut random);
            if let Err(error) = check(&untidy).and_then(|tidy| tidy.context("it was refused")) {
                let kept = scratch("format")?.join("respaced.rules");
                fs::write(&kept, untidy)?;
                return Err(error.context(format!("in `{}`, which is `{shown}` with other blanks", kept.display())));
            }
        }
    }
    let count = theirs.len() + ours.len();
    println!("{count} files, of which {refused} have bad syntax; {changed} of the games' {lines} lines change");
    ensure!(lines > 0 && changed * 100 <= lines * MOST_PERCENT_CHANGED, "the games change too much");
    Ok(ExitCode::SUCCESS)
}

/// The formatted text, unless it has a mistake of syntax.
fn check(text: &str) -> anyhow::Result<Option<String>> {
    let tree = tree_of(text);
    let tidy = match formatted(text) {
        Err(_) if tree.has_errors => return Ok(None),
        Err(problems) => bail!("{problems:?}"),
        Ok(tidy) => tidy,
    };
    ensure!(!tree.has_errors, "a mistake of syntax was formatted");
    ensure!(meaning(&tree_of(&tidy)) == meaning(&tree), "its tree or its comments changed");
    ensure!(formatted(&tidy).is_ok_and(|again| again == tidy), "it changes the second time");
    ensure!(!tidy.contains(" \n") && !tidy.contains("\n\n\n"), "it has blanks to spare");
    Ok(Some(tidy))
}

fn tree_of(text: &str) -> File {
    parse(FileId::new(0), text, &mut Report::default())
}

/// The tree with its help and without its spans, each comment, and the code that a lint's level covers.
fn meaning(file: &File) -> (String, Vec<(&str, Option<String>)>) {
    let tree = format!("{:?}", file.declarations).replace(|c: char| c.is_ascii_whitespace(), "");
    let without_spans = tree.split("Span{").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
    let code = |span: Span| file.code[span.range()].split_ascii_whitespace().collect();
    let comments = file.comments.iter().map(|comment| {
        let covered = comment.covered(&file.parts).filter(|_| comment.text.contains("effects:"));
        (comment.text.trim_end(), covered.map(code))
    });
    (without_spans.collect(), comments.collect())
}

fn files_under(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().map(walkdir::DirEntry::into_path).filter(|path| is_rules_file(path)).collect())
}

fn our_files() -> anyhow::Result<Vec<PathBuf>> {
    let listed = output_of(Command::new("git").current_dir(root()).args(["ls-files", "*.rules"]))?;
    Ok(listed.lines().map(|name| root().join(name)).collect())
}
