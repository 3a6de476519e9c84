//! One verdict: what the engine would refuse is an error, unless only the engine minds and this is a fragment.
//!
//! A lint or the lowering may have found the same mistake. It is then said once, in their words.

use std::collections::{HashMap, HashSet};

use effects_compiler::lints::refused_by_freeciv;
use effects_core::check::lints::{contradiction, implied_requirement};
use effects_core::diagnostic::{Lint, Problem};
use effects_core::source::{Sources, Span};
use effects_freeciv::dialect::modern::lints::unused_flaw;
use effects_freeciv::syntax::lints::missing_file;

pub(crate) const REFUSED: &str = "Freeciv refuses this";

pub(crate) struct Verdict<'a> {
    /// By place, those that no other finding has stood for yet.
    refusals: HashMap<Option<Span>, Vec<Problem>>,
    is_fragment: bool,
    outright: HashSet<Span>,
    sources: &'a Sources,
}

impl<'a> Verdict<'a> {
    pub(crate) fn new(all: Vec<Problem>, is_fragment: bool, outright: HashSet<Span>, sources: &'a Sources) -> Self {
        let mut refusals = HashMap::<_, Vec<_>>::new();
        for refusal in all {
            refusals.entry(refusal.span).or_default().push(refusal);
        }
        Self { refusals, is_fragment, outright, sources }
    }

    /// `finding`, marked if the engine refuses what it is about.
    pub(crate) fn judge(&mut self, finding: Problem) -> Problem {
        if let Some(refusal) = self.in_place_of_harmless(&finding) {
            return self.marked(refusal);
        }
        let Some(here) = self.refusals.get_mut(&finding.span) else { return finding };
        let count = here.len();
        here.retain(|refusal| !repeats(refusal, &finding, self.sources));
        if here.len() < count { self.marked(finding) } else { finding }
    }

    /// The refusals that nothing else has found.
    pub(crate) fn into_rest(mut self) -> Vec<Problem> {
        let mut rest: Vec<_> = self.refusals.drain().flat_map(|(_, here)| here).collect();
        // Only the first of very many errors are kept, and a run must always keep the same.
        rest.sort_by_key(|refusal| refusal.span);
        rest.into_iter().map(|refusal| self.marked(refusal.as_lint(&refused_by_freeciv::LINT))).collect()
    }

    fn marked(&self, mut problem: Problem) -> Problem {
        problem.notes.retain(|note| note != unused_flaw::NOTE);
        problem.notes.insert(0, REFUSED.to_owned());
        let is_outright = problem.span.is_some_and(|span| self.outright.contains(&span));
        if self.is_fragment && !is_outright { problem } else { problem.as_error() }
    }

    /// A row that another implies is not harmless if the engine refuses the two together.
    fn in_place_of_harmless(&mut self, finding: &Problem) -> Option<Problem> {
        let (weak, &[(strong, _)]) = (finding.span?, &finding.related[..]) else { return None };
        let mut places =
            [(weak, strong), (strong, weak)].into_iter().filter(|_| is_lint(finding, &implied_requirement::LINT));
        let refusal = places.find_map(|(at, other)| {
            let here = self.refusals.get_mut(&Some(at))?;
            let position = here.iter().position(|refusal| refusal.related.iter().any(|&(span, _)| span == other))?;
            Some(here.remove(position))
        })?;
        let refusal = Problem { span: Some(weak), related: Vec::new(), ..refusal };
        Some(refusal.related(strong, "this is another").as_lint(&implied_requirement::LINT))
    }
}

/// A value has one mistake, while a section may lack several things.
fn repeats(refusal: &Problem, finding: &Problem, sources: &Sources) -> bool {
    let is_flaw =
        finding.lint.is_none() || is_lint(finding, &unused_flaw::LINT) || is_lint(finding, &missing_file::LINT);
    let is_at_value = finding.span.is_some_and(|span| !sources.text(span).starts_with('['));
    let is_same_clash = is_lint(finding, &contradiction::LINT) && !refusal.related.is_empty();
    refusal.message == finding.message || (is_flaw && is_at_value) || is_same_clash
}

pub(crate) fn is_lint(problem: &Problem, lint: &Lint) -> bool {
    problem.lint.is_some_and(|own| own.name == lint.name)
}
