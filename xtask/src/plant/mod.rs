//! Plants mistakes in the stock rulesets, and checks that each is reported at its own line.
//!
//! One run of the compiler takes a mistake in each of many sections. The mistakes go round, so that
//! with enough runs every section has had every mistake.

mod mistakes;
mod section;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::ExitCode;

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

use crate::stock::{self, Stock};
use mistakes::{BUILDINGS, GROUPS, MODERN, Mistake};
use section::Section;

/// For each ruleset, unless all are asked for.
const USUAL_RUNS: usize = 2;

/// The mistakes for the sections of each prefix.
const IN_2_0: &[(&str, &[Mistake])] = &[("building", BUILDINGS), ("group", GROUPS)];
const IN_MODERN: &[(&str, &[Mistake])] = &[("effect", MODERN)];

#[derive(clap::Args)]
pub struct Arguments {
    /// Plants every mistake in every rule where it can be made, which takes some minutes.
    #[arg(long)]
    all: bool,
}

#[derive(Default)]
struct Tally {
    planted: usize,
    missed: usize,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let mut tallies: BTreeMap<(&str, &str), Tally> = BTreeMap::new();
    for stock in stock::rulesets()? {
        let file = if stock.version == "2.0" { "buildings.ruleset" } else { "effects.ruleset" };
        let text = fs::read(stock.folder().join(file))?;
        let sections = section::split(&String::from_utf8_lossy(&text), &stock.version);
        for &(prefix, mistakes) in if stock.version == "2.0" { IN_2_0 } else { IN_MODERN } {
            // The runs on 2.0 are cheap.
            let runs = if arguments.all || stock.version == "2.0" { mistakes.len() } else { USUAL_RUNS };
            for run in 0..runs {
                let (text, planted) = plant(&sections, prefix, mistakes, run * mistakes.len() / runs);
                let reports = check(&stock, file, &text)?;
                for (mistake, line, section) in planted {
                    let tally = tallies.entry((prefix, mistake.name)).or_default();
                    tally.planted += 1;
                    if !mistake.reports.iter().any(|report| reports.contains(&(line, report))) {
                        tally.missed += 1;
                        println!("{stock}: \"{}\" is missed in {section}: {}", mistake.name, text[line - 1].trim());
                    }
                }
            }
        }
    }
    for &(prefix, mistakes) in IN_2_0.iter().chain(IN_MODERN) {
        for Mistake { name, .. } in mistakes {
            anyhow::ensure!(tallies.contains_key(&(prefix, name)), "\"{name}\" was never planted in any {prefix}");
        }
    }
    for ((prefix, name), Tally { planted, missed }) in &tallies {
        println!("{prefix}, {name}: {planted} planted, {missed} missed");
    }
    let (planted, missed) =
        tallies.values().fold((0, 0), |sums, tally| (sums.0 + tally.planted, sums.1 + tally.missed));
    println!("{planted} planted, {missed} missed");
    Ok(if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A mistake, its line from 1, and its section's header.
type Planted<'a> = (&'static Mistake, usize, &'a str);

fn plant<'a>(
    sections: &'a [Section],
    prefix: &str,
    mistakes: &'static [Mistake],
    shift: usize,
) -> (Vec<String>, Vec<Planted<'a>>) {
    let (mut lines, mut planted) = (Vec::new(), Vec::new());
    for (position, sound) in sections.iter().enumerate() {
        // The sections of 2.0 name one another, so one mistake could hide another of a different sort.
        let turn = if sound.version == "2.0" { shift } else { position + shift };
        let (mistake, mut broken) = (&mistakes[turn % mistakes.len()], sound.clone());
        match sound.is(prefix).then(|| (mistake.plant)(&mut broken)).flatten() {
            Some(line) => {
                planted.push((mistake, lines.len() + line + 1, sound.lines[0].as_str()));
                lines.extend(broken.lines);
            }
            None => lines.extend_from_slice(&sound.lines),
        }
    }
    (lines, planted)
}

/// The lines of `file` that messages point at, each with its lint.
fn check(stock: &Stock, file: &str, lines: &[String]) -> anyhow::Result<BTreeSet<(usize, &'static str)>> {
    // The other files are found in the data folder, under the same ruleset's name.
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().canonicalize()?.join(&stock.name);
    fs::create_dir(&folder)?;
    fs::write(folder.join(file), lines.join("\n") + "\n")?;
    let options = Options { data_dirs: vec![stock.data_dir.clone()], ..Options::default() };
    let Analysis { sources, problems, .. } = Analysis::new(&folder.join(file), &options);
    let reports = problems.iter().filter_map(|problem| {
        let span = problem.span.filter(|span| sources[span.file].path.starts_with(&folder))?;
        Some((sources[span.file].line_and_column(span).0 as usize, problem.lint.map_or("error", |lint| lint.name)))
    });
    Ok(reports.collect())
}
