//! Runs the ruleset's tests, and says what fails.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use effects_core::diagnostic::Problem;
use effects_core::interpreter::Interpreter;
use effects_core::model::{Run, Test};
use effects_core::source::Span;
use effects_core::testing::{self, Expectation};
use effects_core::text::on_one_line;
use effects_language::Reader;
use effects_language::syntax::Declared;

use super::files::readers;
use super::ruleset::Ruleset;
use crate::snapshot::Progress;

/// One mistake in a rule can fail thousands of a spreadsheet's rows.
const MOST_ROWS_MARKED: usize = 100;

type OnProgress<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// What came of each `expect` of the tests without spreadsheets, with the position of its test.
#[derive(Default)]
pub(super) struct Trials(OnceLock<Vec<(usize, Expectation)>>);

impl Trials {
    pub(super) fn all(&self, ruleset: &Ruleset) -> &[(usize, Expectation)] {
        self.0.get_or_init(|| expectations(ruleset, &mut |_| ControlFlow::Continue(())).0)
    }

    pub(super) fn failures(&self, ruleset: &Ruleset, on_progress: OnProgress<'_>) -> Vec<Problem> {
        let problems = |all: &[(usize, Expectation)]| {
            let failed = all.iter().filter(|(_, expectation)| !expectation.passed);
            failed.map(|(test, expectation)| failure(ruleset, &ruleset.model.tests[*test], expectation)).collect()
        };
        if let Some(known) = self.0.get() {
            return problems(known);
        }
        match expectations(ruleset, on_progress) {
            (all, ControlFlow::Continue(())) => problems(self.0.get_or_init(|| all)),
            (some, ControlFlow::Break(())) => problems(&some),
        }
    }
}

fn expectations(ruleset: &Ruleset, on_progress: OnProgress<'_>) -> (Vec<(usize, Expectation)>, ControlFlow<()>) {
    let mut all = Vec::new();
    let flow = run(ruleset, false, on_progress, |test, _, expectation| all.push((test, expectation)));
    (all, flow)
}

/// A problem at each `expect` that fails in some row, and at the first of those rows.
pub(super) fn failures_of_rows(ruleset: &Ruleset, on_progress: OnProgress<'_>) -> Vec<Problem> {
    let (mut at_rows, mut at_steps) = (Vec::new(), BTreeMap::new());
    _ = run(ruleset, true, on_progress, |test, run, expectation| {
        if expectation.passed {
            return;
        }
        let test = &ruleset.model.tests[test];
        let (count, ..) = at_steps.entry(expectation.span).or_insert_with(|| {
            let problem = failure(ruleset, test, &expectation);
            let row = format!("row {} of `{}`", run.row.unwrap_or_default(), ruleset.sources[run.span.file].shown);
            let problem = Problem { message: format!("{row}: {}", problem.message), ..problem };
            (0, test.runs.len(), problem.related(run.span, "the first row that fails"))
        });
        *count += 1;
        if *count <= MOST_ROWS_MARKED {
            let problem = Problem { span: Some(run.span), ..failure(ruleset, test, &expectation) };
            at_rows.push(problem.related(expectation.span, "it is expected here"));
        }
    });
    let counted =
        at_steps.into_values().map(|(count, rows, problem)| problem.note(format!("{count} of {rows} rows failed")));
    counted.chain(at_rows).collect()
}

fn failure(ruleset: &Ruleset, test: &Test, expectation: &Expectation) -> Problem {
    let sides = expectation.told_sides(&ruleset.model, test, &ruleset.sources);
    let sides: Vec<_> = sides.map(|side| format!("`{}` is {}", side.text, side.value)).collect();
    let found = if sides.is_empty() { "that is false".to_owned() } else { sides.join(" and ") };
    let expected = on_one_line(ruleset.sources.text(expectation.span));
    Problem::error(expectation.span, format!("expected `{expected}`, but {found}")).related(test.span, "in this test")
}

/// Makes the runs of the tests with or without spreadsheets, unless `on_progress` breaks.
fn run(
    ruleset: &Ruleset,
    has_sheet: bool,
    on_progress: OnProgress<'_>,
    mut visit: impl FnMut(usize, &Run, Expectation),
) -> ControlFlow<()> {
    let Some(broken) = broken_tests(ruleset) else { return ControlFlow::Continue(()) };
    let tests = ruleset.model.tests.iter().enumerate();
    let tests = tests.filter(|(_, test)| test.sheet.is_some() == has_sheet && !broken.contains(&test.span));
    let runs: Vec<_> =
        tests.flat_map(|(position, test)| test.runs.iter().map(move |run| (position, test, run))).collect();
    let interpreter = Interpreter::new(Arc::clone(&ruleset.model));
    for (done, &(position, test, run)) in runs.iter().enumerate() {
        on_progress(Progress { done, total: runs.len() })?;
        for expectation in testing::run(&interpreter, test, run).expectations {
            visit(position, run, expectation);
        }
    }
    ControlFlow::Continue(())
}

/// The names of the tests that have errors. `None` if anything else has one, since any value could then be wrong.
fn broken_tests(ruleset: &Ruleset) -> Option<Vec<Span>> {
    let mut broken = Vec::new();
    for error in ruleset.errors() {
        let span = error.span?;
        let Some(tree) = ruleset.tree(span.file) else {
            // A row with a bad cell has no run.
            readers(ruleset, span.file).all(|reader| matches!(reader, Reader::Test(_))).then_some(())?;
            continue;
        };
        let holder = tree.declarations.iter().rfind(|holder| holder.span.range().start <= span.range().start)?;
        let Declared::Test(test) = &holder.declared else { return None };
        broken.push(test.name.span);
    }
    Some(broken)
}
