//! The two ways of running one ruleset's generated tests.

use anyhow::{Context, anyhow, ensure};
use effects_compiler::Loader;
use effects_compiler::analysis::Analysis;
use effects_compiler::machine::Machine;
use effects_compiler::options::Options;
use effects_compiler::testing::scripts;
use effects_runtime::Load;
use effects_runtime::support::testing::{self, Formulas, Subject};

pub fn run<R: Subject + Load + Default>(path: &str) -> anyhow::Result<()> {
    run_tests(&R::default(), None, &format!("{path}, compiled"))?;

    let loaded: R = Loader::new(path).load()?.rules;
    ensure!(loaded.reloaded().engine().is_some(), "the loader gave the built-in rules");
    let machine = machine_of_formulas(path)?;
    let formulas: &Formulas<'_> =
        &|formula, actors, arguments, answer| machine.query(actors, |query| query.ask(formula, arguments, answer));
    run_tests(&loaded, Some(formulas), &format!("{path}, loaded"))
}

/// The same file gives the same formulas, in the same order, as the macro had.
fn machine_of_formulas(path: &str) -> anyhow::Result<Machine> {
    let analysis = Analysis::new(path.as_ref(), &Options { skips_plan: true, ..Options::default() });
    let scripts = scripts(analysis.sound_model()?).map_err(|problem| anyhow!(problem.message))?;
    Ok(Machine::new(&scripts.model, &scripts.plan, &scripts.formulas))
}

fn run_tests<R: Subject>(rules: &R, formulas: Option<&Formulas<'_>>, title: &str) -> anyhow::Result<()> {
    let (mut failed, mut runs, mut expectations, mut report) = (0, 0, 0, String::new());
    for test in R::tests() {
        let rows = test.rows.context("the macro did not read a test's spreadsheet")?;
        let counts = testing::run(rules, formulas, test, rows, &mut report)?;
        failed += usize::from(counts.failed > 0);
        runs += counts.runs;
        expectations += counts.expectations;
    }
    if !report.is_empty() {
        eprintln!("{title}:\n{report}");
    }
    println!("{} {failed} {runs} {expectations}", R::tests().len());
    Ok(())
}
