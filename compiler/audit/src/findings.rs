//! What the checks find, until it joins what the lowering has found.

use std::collections::HashSet;

use effects_core::diagnostic::{Lint, Problem, Report};
use effects_core::limits::MAX_ERRORS;
use effects_core::source::{Sources, Span};
use effects_freeciv::dialect::modern::lints::unknown_range;
use effects_freeciv::syntax::lints::missing_file;

use crate::verdict::{Verdict, is_lint};

#[derive(Debug)]
pub struct Findings {
    is_fragment: bool,
    refusals: Report,
    /// The places of those that are errors in a fragment too.
    outright: HashSet<Span>,
    others: Vec<Problem>,
    /// Where the engine is known to go on.
    tolerated: HashSet<Span>,
}

impl Findings {
    pub(crate) fn new(is_fragment: bool) -> Self {
        Self {
            is_fragment,
            refusals: Report::default(),
            outright: HashSet::new(),
            others: Vec::new(),
            tolerated: HashSet::new(),
        }
    }

    /// The engine would not load the ruleset because of this. It may repeat what the lowering has reported.
    pub fn refuse(&mut self, problem: Problem) {
        self.refusals.push(problem.as_error());
    }

    /// The same, for what is wrong whoever reads it: bad syntax, a row that names nothing, or a cycle.
    pub fn refuse_outright(&mut self, problem: Problem) {
        self.outright.extend(problem.span);
        self.refuse(problem);
    }

    /// An error of the lowering's in a table of requirements. Nearly all are refusals.
    pub fn judge_row(&mut self, problem: Problem) {
        if problem.code == Some(unknown_range::LOADED_BY_ENGINE) {
            self.tolerate(problem.as_lint(&unknown_range::LINT));
        } else {
            self.refuse_outright(problem);
        }
    }

    /// A refusal of a file, section or key that is left out. In a fragment that is no mistake.
    pub fn refuse_absence(&mut self, problem: Problem) {
        if !self.is_fragment {
            self.refuse(problem);
        }
    }

    /// A lint's finding: the engine loads the ruleset all the same.
    pub fn warn(&mut self, problem: Problem) {
        self.others.push(problem);
    }

    /// The same, for a value that the compiler may be unable to use. Its error then gives way, in a whole ruleset.
    pub fn tolerate(&mut self, problem: Problem) {
        self.excuse(problem.span);
        self.warn(problem);
    }

    /// Takes back the lowering's error at `span`, in a whole ruleset.
    pub fn excuse(&mut self, span: Option<Span>) {
        self.tolerated.extend(span.filter(|_| !self.is_fragment));
    }

    /// Takes back the warnings of `lint` at `places`.
    pub fn withdraw(&mut self, lint: &Lint, places: &HashSet<Span>) {
        let is_there = |problem: &Problem| problem.span.is_some_and(|span| places.contains(&span));
        self.others.retain(|problem| !(is_there(problem) && is_lint(problem, lint)));
    }

    /// Whether there are so many warnings that no more will be shown, so that costly suggestions can be skipped.
    pub fn is_full(&self) -> bool {
        self.others.len() > MAX_ERRORS
    }

    /// `names`, to search for the one that was meant, or none once such searches have taken long.
    pub fn searchable<'a, T>(&self, names: &'a [T]) -> &'a [T] {
        if self.is_full() { &[] } else { self.refusals.searchable(names) }
    }

    /// Adds the findings to the lowering's, which `report` holds.
    pub(crate) fn report_to(mut self, report: &mut Report, sources: &Sources) {
        let is_tolerated = |problem: &Problem| problem.span.is_some_and(|span| self.tolerated.contains(&span));
        let (withdrawn, earlier): (Vec<_>, Vec<_>) =
            std::mem::take(report).into_problems().into_iter().partition(|it| it.is_error && is_tolerated(it));
        let uncompilable: HashSet<_> = withdrawn.iter().map(|problem| problem.span).collect();
        for problem in self.others.iter_mut().filter(|problem| uncompilable.contains(&problem.span)) {
            let note = if is_lint(problem, &missing_file::LINT) {
                "without it no pinned range is checked, and the other subcommands and the compiler refuse the ruleset"
            } else {
                "Freeciv loads this, but the other subcommands and the compiler do not"
            };
            problem.notes.push(note.to_owned());
        }
        let mut verdict = Verdict::new(self.refusals.into_problems(), self.is_fragment, self.outright, sources);
        report.extend(earlier.into_iter().chain(self.others).map(|problem| verdict.judge(problem)));
        report.extend(verdict.into_rest());
    }
}
