//! `effects test`: runs the tests that are written in the rules.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use effects_compiler::explaining::Explainer;
use effects_compiler::interpreter::Interpreter;
use effects_compiler::model::{Run, Test};
use effects_compiler::options::Options;
use effects_compiler::source::Sources;
use effects_compiler::testing::{self, Expectation};
use effects_compiler::text::on_one_line;

use crate::Outcome;
use crate::input::{Reading, Ruleset, place};
use crate::output::{self, BAD, FAINT, GOOD, Output, PLAIN};

/// One mistake in a rule can fail thousands of a spreadsheet's rows.
const MOST_RUNS_SHOWN: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  effects test hero.rules\n  effects test hero.rules --only poison")]
pub struct Arguments {
    /// Rulesets, each a file or a folder
    #[arg(default_value = ".", value_name = "RULESET")]
    rulesets: Vec<PathBuf>,
    /// Run only the tests with this in their names
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Default)]
struct Counts {
    passed: usize,
    failed: usize,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Outcome> {
    let (mut counts, mut outcome) = (Counts::default(), Outcome::Fine);
    for path in &arguments.rulesets {
        let options = Options { reads_test_rows: true, ..arguments.reading.options(path) };
        match Ruleset::open(path, &options) {
            Ok(ruleset) => run_ruleset(path, ruleset, arguments.only.as_deref(), &mut counts, output),
            Err(broken) => {
                output::complain_of(&broken);
                output.line(BAD, format!("The tests of {} did not run.", path.display()));
                outcome = outcome.max(if broken.was_found { Outcome::Found } else { Outcome::Trouble });
            }
        }
        output.flush()?;
    }
    let Counts { passed, failed } = counts;
    if let (Some(only), 0, Outcome::Fine) = (&arguments.only, passed + failed, outcome) {
        anyhow::bail!("no test has `{only}` in its name");
    }
    let outcome = if failed > 0 { outcome.max(Outcome::Found) } else { outcome };
    output.line(if outcome == Outcome::Fine { GOOD } else { BAD }, format!("{passed} passed, {failed} failed"));
    Ok(outcome)
}

fn run_ruleset(path: &Path, ruleset: Ruleset, only: Option<&str>, counts: &mut Counts, output: &mut Output) {
    let interpreter = Interpreter::new(ruleset.model);
    let (tests, explainer) = (&interpreter.model().tests, OnceCell::new());
    if tests.is_empty() {
        output.line(FAINT, format!("{} has no tests.", path.display()));
    }
    let is_chosen = |test: &&Test| only.is_none_or(|only| test.name.to_lowercase().contains(&only.to_lowercase()));
    for test in tests.iter().filter(is_chosen) {
        let passed =
            Tester { sources: &ruleset.sources, interpreter: &interpreter, explainer: &explainer, test }.run(output);
        *if passed { &mut counts.passed } else { &mut counts.failed } += 1;
    }
}

struct Tester<'a, 'm> {
    sources: &'a Sources,
    interpreter: &'m Interpreter,
    /// It is made at the ruleset's first failure.
    explainer: &'a OnceCell<Explainer<'m>>,
    test: &'a Test,
}

impl Tester<'_, '_> {
    /// Shows what fails, and tells whether all passed.
    fn run(&self, output: &mut Output) -> bool {
        let mut failed = 0;
        for run in &self.test.runs {
            let outcome = testing::run(self.interpreter, self.test, run);
            if !outcome.passed() {
                failed += 1;
                if failed <= MOST_RUNS_SHOWN {
                    self.show_run(run, &outcome, output);
                }
            }
        }
        if failed > 0 && self.test.sheet.is_some() {
            let (name, rows) = (&self.test.name, self.test.runs.len());
            let shown = (failed > MOST_RUNS_SHOWN).then(|| format!(", and {MOST_RUNS_SHOWN} are shown"));
            output.line(BAD, format!("\"{name}\": {failed} of {rows} rows failed{}.", shown.unwrap_or_default()));
            output.gap();
        }
        failed == 0
    }

    fn show_run(&self, run: &Run, outcome: &testing::Outcome, output: &mut Output) {
        let row = run.row.map(|row| format!(", row {row} of {}", self.sources[run.span.file].shown));
        output.line(BAD.bold(), format!("FAILED \"{}\"{}", self.test.name, row.unwrap_or_default()));
        for expectation in outcome.failures() {
            let text = on_one_line(self.sources.text(expectation.span));
            output.placed(PLAIN, format!("  expect {text}"), &place(self.sources, expectation.span));
            self.show_sides(expectation, output);
        }
        output.gap();
    }

    fn show_sides(&self, expectation: &Expectation, output: &mut Output) {
        let model = self.interpreter.model();
        for side in expectation.told_sides(model, self.test, self.sources) {
            output.line(PLAIN, format!("    {} is {}", side.text, side.value));
            let tree = expectation.explain(&side, self.explainer.get_or_init(|| Explainer::new(model, self.sources)));
            // Its first line says what has just been said.
            for line in format!("{tree:#}").lines().skip(1) {
                output.line(FAINT, format!("    {line}"));
            }
        }
    }
}
