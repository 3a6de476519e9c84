//! Runs rulesets' tests three ways. The package `language-suite` does the two that need generated code.

use std::env;
use std::path::Path;

use anyhow::{Context, ensure};
use effects_compiler::interpreter::Interpreter;
use effects_compiler::model::Model;
use effects_compiler::testing;

use crate::workspace::{cargo, output_of};

const WAYS: [&str; 3] = ["interpreted", "compiled", "loaded"];

/// What came of one ruleset's tests, one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    tests: usize,
    failed: usize,
    runs: usize,
    expectations: usize,
}

pub(super) fn interpret(path: &Path, model: Model) -> Counts {
    let (interpreter, mut counts) = (Interpreter::new(model), Counts::default());
    for test in &interpreter.model().tests {
        let mut has_passed = true;
        for outcome in test.runs.iter().map(|run| testing::run(&interpreter, test, run)) {
            has_passed &= outcome.passed();
            counts.runs += 1;
            counts.expectations += outcome.expectations.len();
        }
        if !has_passed {
            println!("FAILED \"{}\", interpreted; `effects test {}` says why", test.name, path.display());
        }
        counts.tests += 1;
        counts.failed += usize::from(!has_passed);
    }
    counts
}

/// Runs the other two ways, and prints the totals. Tells whether every way checked as much, and nothing failed.
pub(super) fn compare(interpreted: &[(&Path, Counts)], runs_clippy: bool) -> anyhow::Result<bool> {
    ensure!(!interpreted.is_empty(), "no test ran");
    let rulesets = env::join_paths(interpreted.iter().map(|(path, _)| path))?;
    let in_package = |subcommand| {
        let mut command = cargo(subcommand);
        command.args(["--package", "language-suite", "--bin", "language-suite"]).env("XTASK_RULESETS", &rulesets);
        command
    };
    let lines = output_of(&mut in_package("test"))?;
    let others: Vec<_> = lines.lines().map(parse).collect::<Option<_>>().context("cannot read the counts")?;
    ensure!(others.len() == 2 * interpreted.len(), "not every ruleset ran");

    let (mut totals, mut have_passed) = ([Counts::default(); 3], true);
    for ((path, interpreted), others) in interpreted.iter().zip(others.chunks(2)) {
        for ((way, counts), total) in WAYS.iter().zip([interpreted].into_iter().chain(others)).zip(&mut totals) {
            if *counts != (Counts { failed: 0, ..*interpreted }) {
                println!("FAILED {}, {way}: {counts:?}", path.display());
                have_passed = false;
            }
            total.tests += counts.tests;
            total.failed += counts.failed;
            total.runs += counts.runs;
            total.expectations += counts.expectations;
        }
    }
    for (way, Counts { tests, failed, runs, expectations }) in WAYS.iter().zip(totals) {
        let (passed, files) = (tests - failed, interpreted.len());
        println!(
            "{way}: {passed} passed, {failed} failed, in {files} files; {runs} runs checked {expectations} conditions"
        );
    }
    if runs_clippy {
        output_of(in_package("clippy").args(["--profile", "test", "--", "-D", "warnings"]))?;
    }
    Ok(have_passed)
}

fn parse(line: &str) -> Option<Counts> {
    let numbers: Vec<_> = line.split(' ').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [tests, failed, runs, expectations] = numbers.try_into().ok()?;
    Some(Counts { tests, failed, runs, expectations })
}
