//! `effects check`.

mod fix;
mod formats;
mod watch;

use std::path::{Path, PathBuf};

use effects_compiler::analysis::Analysis;
use effects_compiler::diagnostic::Problem;
use effects_compiler::options::Options;
use effects_compiler::source::{SourceFile, Sources};

use crate::Outcome;
use crate::input::Reading;
use crate::levels::Levels;
use crate::output::Output;
use formats::Format;

const EXAMPLES: &str = "\
Examples:
  effects check hero.rules --mod hard.rules --mod swords
  effects check my_rules
  effects check my_rules --data-dir /usr/share/games/freeciv --watch
  effects check my_rules --fix
  effects check my_rules --deny-warnings --allow duplicate_rule --format github

Exit status: 0 if clean or with only warnings, 1 on errors, 2 if the command is wrong.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A ruleset's file or folder
    #[arg(default_value = ".", value_name = "RULESET")]
    rulesets: Vec<PathBuf>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// How to print the mistakes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
    /// Apply the fixes that are certain, and show them
    #[arg(long, conflicts_with = "watch")]
    fix: bool,
    #[command(flatten)]
    levels: Levels,
    #[command(flatten)]
    reading: Reading,
}

/// What one run found and did.
struct Findings {
    analyses: Vec<Analysis>,
    fixed: Vec<fix::Fixed>,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Outcome> {
    if arguments.watch {
        return watch::run(arguments, output);
    }
    let (mut analyses, mut fixed) = (Vec::new(), Vec::new());
    let mut outcome = Outcome::Fine;
    for ruleset in &arguments.rulesets {
        if arguments.fix
            && let Err(error) = fix::apply(|| arguments.analyse(ruleset), &mut fixed)
        {
            crate::output::complain(&format!("{error:#}"));
            outcome = Outcome::Trouble;
        }
        analyses.push(arguments.analyse(ruleset));
    }
    let findings = Findings::new(analyses, fixed);
    arguments.format.write(&findings, output);
    Ok(outcome.max(arguments.outcome(&findings)))
}

impl Arguments {
    fn analyse(&self, ruleset: &Path) -> Analysis {
        effects_audit::analyse(
            ruleset,
            &Options { levels: self.levels.0.clone(), reads_test_rows: true, ..self.reading.options(ruleset) },
        )
    }

    fn outcome(&self, findings: &Findings) -> Outcome {
        if findings.analyses.iter().any(|analysis| analysis.sources.folder().is_none()) {
            Outcome::Trouble
        } else if findings.problems().any(|(problem, _)| problem.is_error || self.deny_warnings) {
            Outcome::Found
        } else {
            Outcome::Fine
        }
    }
}

impl Findings {
    /// A glob or a commit hook names many files of one ruleset. Each counts only as a part of the ruleset that reads it.
    fn new(mut analyses: Vec<Analysis>, fixed: Vec<fix::Fixed>) -> Self {
        for position in (0..analyses.len()).rev() {
            let mut others = analyses.iter().enumerate().filter(|&(other, _)| other != position);
            if others.any(|(_, other)| is_part_of(&analyses[position].sources, other)) {
                analyses.remove(position);
            }
        }
        Self { analyses, fixed }
    }

    fn problems(&self) -> impl Iterator<Item = (&Problem, &Sources)> {
        self.analyses.iter().flat_map(|analysis| analysis.problems.iter().map(|problem| (problem, &analysis.sources)))
    }

    /// The errors, and the warnings.
    fn counts(&self) -> [usize; 2] {
        [true, false].map(|is_error| self.problems().filter(|(problem, _)| problem.is_error == is_error).count())
    }
}

fn is_part_of(part: &Sources, whole: &Analysis) -> bool {
    let is_read = |main: &SourceFile| whole.sources.files().any(|file| file.path == main.path);
    whole.model.is_some() && part.folder() == whole.sources.folder() && part.files().next().is_some_and(is_read)
}
