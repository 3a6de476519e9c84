//! Checks the conformance suite and the games of the `.rules` language.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use effects_compiler::analysis::Analysis;
use effects_compiler::diagnostic::Problem;
use effects_compiler::language::is_rules_file;
use effects_compiler::options::Options;
use effects_compiler::source::Span;

use crate::explanations;
use crate::workspace::shared;

/// More errors than this for one mistake are a flood.
const MOST_ERRORS: usize = 2;

#[derive(clap::Args)]
pub struct Arguments {
    /// Prints every message, and not only those of files that fail.
    #[arg(long)]
    verbose: bool,
    /// Prints the tooltip of each effect that a test compares.
    #[arg(long)]
    tooltips: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let root = shared("language")?;
    let mut folders = vec![root.join("suite"), root.join("suite/mods")];
    folders.extend(entries(&root.join("games"))?.into_iter().filter(|path| path.is_dir()));
    let sound: Vec<_> = folders.iter().map(|folder| rules_files(folder)).collect::<Result<Vec<_>, _>>()?.concat();
    let broken = rules_files(&root.join("suite/errors"))?;
    ensure!(!sound.is_empty() && !broken.is_empty(), "found no rulesets");

    let options = Options { base: root, reads_test_rows: true, ..Options::default() };
    let (mut failures, mut explained) = (0, 0);
    for path in sound.iter().chain(&broken) {
        let analysis = Analysis::new(path, &options);
        let fault = if broken.contains(path) {
            fault_in_refusal(&analysis)
        } else {
            analysis.sound_model().err().map(|_| "it is refused")
        };
        if fault.is_some() || arguments.verbose {
            analysis.diagnostics().iter().for_each(|diagnostic| println!("{diagnostic}"));
        }
        if let Some(fault) = fault {
            println!("FAILED {}: {fault}\n", analysis.sources.shown(path));
            failures += 1;
        }
        match analysis.sound_model().map(|model| explanations::check(model, &analysis.sources, arguments.tooltips)) {
            Ok(Ok(count)) => explained += count,
            Ok(Err(fault)) => {
                println!("FAILED {}: {fault}\n", analysis.sources.shown(path));
                failures += 1;
            }
            Err(_) => {}
        }
    }
    println!("{} rulesets, {explained} explanations and {} mistakes, {failures} failed", sound.len(), broken.len());
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// An error must be on the line with `# error:`, or in a file that this line names.
fn fault_in_refusal(analysis: &Analysis) -> Option<&'static str> {
    let sources = &analysis.sources;
    let Some(main) = sources.ids().next() else { return Some("it cannot be read") };
    let Some((marked, number)) = sources[main].text.lines().zip(1..).find(|(line, _)| line.contains("# error:")) else {
        return Some("no line is marked");
    };
    let is_marked = |span: Span| match &sources[span.file] {
        file if span.file == main => file.line_and_column(span).0 == number,
        file => marked.contains(&format!("\"{}\"", file.name)),
    };
    let errors: Vec<&Problem> = analysis.problems.iter().filter(|problem| problem.is_error).collect();
    if !errors.iter().any(|error| error.span.is_some_and(is_marked)) {
        return Some("no error is on the marked line");
    }
    (errors.len() > MOST_ERRORS).then_some("one mistake gives too many errors")
}

fn rules_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|path| is_rules_file(path)).collect())
}

fn entries(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
