//! `effects fmt`: lays out `.rules` files.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use effects_compiler::diagnostic::Problem;
use effects_compiler::limits::MAX_BYTES;
use effects_compiler::source::{Edit, FileId, Memory, Sources, edited};
use effects_language::{format, is_rules_file};
use walkdir::{DirEntry, WalkDir};

use crate::Outcome;
use crate::input::place;
use crate::output::{self, BAD, CHANGED, GOOD, Output, PLAIN};

const EXAMPLES: &str = "\
Examples:
  effects fmt
  effects fmt hero.rules mods --check
  effects fmt - < hero.rules

Exit status: 0 if all is formatted, 1 if a file has a mistake of syntax or `--check` finds one to format, 2 if the command is wrong.";

/// What messages call standard input.
const INPUT: &str = "<stdin>";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A `.rules` file, a folder to search for them, or `-` to go from standard input to standard output
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Outcome> {
    if arguments.paths.iter().any(|path| path == Path::new("-")) {
        ensure!(arguments.paths.len() == 1, "`-` is standard input, and goes with no other path");
        return format_input(arguments.check, output);
    }
    let (mut outcome, files) = (Outcome::Fine, files_in(&arguments.paths)?);
    for path in &files {
        outcome = outcome.max(format_file(path, arguments.check, output).unwrap_or_else(|error| {
            output::complain(&format!("{error:#}"));
            Outcome::Trouble
        }));
        output.flush()?;
    }
    if outcome == Outcome::Fine {
        let count = files.len();
        output.line(GOOD, if count == 1 { "1 file is tidy.".to_owned() } else { format!("{count} files are tidy.") });
    }
    Ok(outcome)
}

fn format_file(path: &Path, only_checks: bool, output: &mut Output) -> anyhow::Result<Outcome> {
    let mut sources = Sources::new(Path::new("."));
    if path.is_absolute() {
        sources.show_absolute_paths();
    }
    let (file, edits) = match edits_of(path, &mut sources) {
        Ok(found) => found,
        Err(outcome) => {
            output.line(BAD, format!("Left {} as it is.", path.strip_prefix(".").unwrap_or(path).display()));
            return Ok(outcome);
        }
    };
    if only_checks || edits.is_empty() {
        return Ok(check(&sources, &edits, output));
    }
    let (source, edits) = (&sources[file], edits.iter().collect::<Vec<_>>());
    source.rewrite(&edits).with_context(|| format!("cannot format `{}`", source.shown))?;
    output.line(PLAIN, format!("Formatted {}.", source.shown));
    Ok(Outcome::Fine)
}

fn format_input(only_checks: bool, output: &mut Output) -> anyhow::Result<Outcome> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
    let mut memory = Memory::default();
    memory.without_disk = true;
    memory.insert(Path::new(INPUT), &bytes);
    let mut sources = Sources::with_memory(Path::new(""), &memory);
    match edits_of(Path::new(INPUT), &mut sources) {
        Err(outcome) => Ok(outcome),
        Ok((_, edits)) if only_checks => Ok(check(&sources, &edits, output)),
        // These are the file's own bytes, which need not be UTF-8.
        Ok((_, edits)) => match io::stdout().write_all(&edited(&bytes, &edits.iter().collect::<Vec<_>>())) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Outcome::Fine),
        },
    }
}

/// Shows the mistakes of a file that cannot be formatted.
fn edits_of(path: &Path, sources: &mut Sources) -> Result<(FileId, Vec<Edit>), Outcome> {
    let (problems, outcome) = match sources.open_ruleset(&[path.to_owned()]) {
        Ok(file) => match format::edits(file, &sources[file].text) {
            Ok(edits) => return Ok((file, edits)),
            Err(problems) => (problems, Outcome::Found),
        },
        Err(error) => (vec![Problem::unreadable(None, &path.to_string_lossy(), &error)], Outcome::Trouble),
    };
    for problem in problems {
        output::complain_of(&format!("{}\n", problem.render(sources, true)));
    }
    Err(outcome)
}

fn check(sources: &Sources, edits: &[Edit], output: &mut Output) -> Outcome {
    let Some(first) = edits.first() else { return Outcome::Fine };
    output.line(CHANGED, format!("{}: not formatted", place(sources, first.span)));
    Outcome::Found
}

/// Each file once. Within a folder, links are not followed, since they may lead to someone else's files.
fn files_in(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let shown = path.display();
        ensure!(path.exists(), "cannot find `{shown}`");
        if !path.is_dir() {
            ensure!(is_rules_file(path), "`{shown}` is not a `.rules` file, and only those are formatted");
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_searched) {
            let entry = entry.with_context(|| format!("cannot search `{shown}`"))?;
            files.extend((entry.file_type().is_file() && is_rules_file(entry.path())).then(|| entry.into_path()));
        }
        ensure!(files.len() > before, "the folder `{shown}` holds no `.rules` file");
    }
    let mut seen = HashSet::new();
    files.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(files)
}

/// Cargo marks its `target` folder as a cache.
fn is_searched(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    entry.depth() == 0 || !(is_hidden || (entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists()))
}
