//! Checks the conformance suite and the games of the `.rules` language.
//!
//! Each file in a folder `errors` must be refused. Every test of the others must pass interpreted, compiled and loaded.

mod explanations;
mod mistakes;
mod ways;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use effects_compiler::analysis::Analysis;
use effects_compiler::language::is_rules_file;
use effects_compiler::options::Options;

use crate::workspace::shared;
use ways::Counts;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files or folders to check, in place of the suite and the games.
    paths: Vec<PathBuf>,
    /// Prints every message, and not only those of files that fail.
    #[arg(long)]
    verbose: bool,
    /// Prints the tooltip of each effect that a test compares.
    #[arg(long)]
    tooltips: bool,
    /// Also runs clippy on the generated code and its tests.
    #[arg(long)]
    clippy: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let is_whole_suite = arguments.paths.is_empty();
    let files = rulesets(&arguments.paths)?;
    let mistakes = files.iter().filter(|path| is_mistake(path)).count();
    ensure!(mistakes > 0 || !is_whole_suite, "found no mistakes");

    let (mut tested, mut explained, mut faults) = (Vec::new(), 0, 0);
    for path in &files {
        match check(path, arguments, &mut explained) {
            Ok(counts) => tested.extend(counts.map(|counts| (path.as_path(), counts))),
            Err(fault) => {
                println!("FAILED {}: {fault}\n", path.display());
                faults += 1;
            }
        }
    }
    println!("{} rulesets, {explained} explanations and {mistakes} mistakes, {faults} failed", files.len() - mistakes);
    ensure!(explained > 0 || !is_whole_suite, "found nothing to explain");
    let have_passed = ways::compare(&tested, arguments.clippy)?;
    Ok(if faults == 0 && have_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Interprets the file's tests, if it has any, and checks the explanations of what they compare.
fn check(path: &Path, arguments: &Arguments, explained: &mut usize) -> Result<Option<Counts>, String> {
    let options = Options { reads_test_rows: true, shows_absolute_paths: true, ..Options::default() };
    let analysis = Analysis::new(path, &options);
    let fault = if is_mistake(path) {
        mistakes::fault_in_refusal(&analysis)
    } else {
        analysis.sound_model().err().map(|_| "it is refused")
    };
    if fault.is_some() || arguments.verbose {
        analysis.diagnostics().iter().for_each(|diagnostic| println!("{diagnostic}"));
    }
    if let Some(fault) = fault {
        return Err(fault.to_owned());
    }
    let Some(model) = analysis.model.filter(|model| !is_mistake(path) && !model.tests.is_empty()) else {
        return Ok(None);
    };
    *explained += explanations::check(&model, &analysis.sources, arguments.tooltips)?;
    Ok(Some(ways::interpret(path, model)))
}

/// The `.rules` files in `paths`, or else in the suite and the games.
pub fn rulesets(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let roots =
        if paths.is_empty() { vec![shared("language/suite")?, shared("language/games")?] } else { paths.to_vec() };
    let mut files = Vec::new();
    for root in roots {
        let before = files.len();
        find(&root.canonicalize().with_context(|| format!("`{}` is missing", root.display()))?, &mut files)?;
        ensure!(files.len() > before, "found no rulesets in `{}`", root.display());
    }
    Ok(files)
}

pub fn is_mistake(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with("errors"))
}

/// The folders within `errors` hold only what its files use.
pub fn find(path: &Path, files: &mut Vec<PathBuf>) -> anyhow::Result<()> {
    if !path.is_dir() {
        files.extend(is_rules_file(path).then(|| path.to_owned()));
    } else if !is_mistake(path) {
        let mut paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
        paths.sort();
        paths.iter().try_for_each(|path| find(path, files))?;
    }
    Ok(())
}
