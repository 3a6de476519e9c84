//! One verdict: what the engine would refuse is an error, unless the ruleset is a fragment.

use std::collections::{HashMap, HashSet};

use effects_compiler::lints::refused_by_freeciv;
use effects_core::check::lints::{contradiction, implied_requirement};
use effects_core::diagnostic::{Lint, Problem, Report};
use effects_core::limits::MAX_ERRORS;
use effects_core::source::{Sources, Span};
use effects_freeciv::dialect::modern::lints::unused_flaw;
use effects_freeciv::syntax::lints::missing_file;

const VERDICT: &str = "Freeciv refuses this";

/// What the checks find.
#[derive(Debug)]
pub struct Findings {
    is_fragment: bool,
    refusals: Report,
    others: Vec<Problem>,
    /// Where the refusals are that stay errors in a fragment.
    firm: HashSet<Option<Span>>,
}

impl Findings {
    pub(crate) fn new(is_fragment: bool) -> Self {
        Self { is_fragment, refusals: Report::default(), firm: HashSet::new(), others: Vec::new() }
    }

    /// The engine would not load the ruleset because of this. It may repeat what the lowering has reported.
    pub fn refuse(&mut self, problem: Problem) {
        self.refusals.push(problem.as_error());
    }

    /// The same, for a file, section or key that is left out. In a fragment that is no mistake.
    pub fn refuse_absence(&mut self, problem: Problem) {
        if !self.is_fragment {
            self.refuse(problem);
        }
    }

    /// The same, for what is wrong in itself, as an unknown name or a cycle is. That is an error in a fragment too.
    pub fn refuse_anywhere(&mut self, problem: Problem) {
        self.firm.insert(problem.span);
        self.refuse(problem);
    }

    /// A lint's finding: the engine loads the ruleset all the same.
    pub fn warn(&mut self, problem: Problem) {
        self.others.push(problem);
    }

    /// Whether there are so many warnings that no more will be shown, so that costly suggestions can be skipped.
    pub fn is_full(&self) -> bool {
        self.others.len() > MAX_ERRORS
    }

    /// `names`, to search for the one that was meant, or none once such searches have taken long.
    pub fn searchable<'a, T>(&self, names: &'a [T]) -> &'a [T] {
        if self.is_full() { &[] } else { self.refusals.searchable(names) }
    }

    /// Adds the findings to the lowering's. Where both have found one mistake, the lowering's words stay.
    pub(crate) fn report_to(self, report: &mut Report, sources: &Sources) {
        let mut refusals: Vec<_> = self.refusals.into_problems().into_iter().map(Some).collect();
        let mut positions = HashMap::<Option<Span>, Vec<usize>>::new();
        for (position, refusal) in refusals.iter().flatten().enumerate() {
            positions.entry(refusal.span).or_default().push(position);
        }
        for earlier in std::mem::take(report).into_problems().into_iter().chain(self.others) {
            // A row that the engine refuses is not harmless.
            if let (true, Some(weak), [(strong, _)]) =
                (is_lint(&earlier, &implied_requirement::LINT), earlier.span, &earlier.related[..])
                && let Some(refusal) = [(weak, *strong), (*strong, weak)].into_iter().find_map(|(at, other)| {
                    let is_pair = |refusal: &mut Problem| refusal.related.iter().any(|&(span, _)| span == other);
                    positions.get(&Some(at))?.iter().find_map(|&position| refusals[position].take_if(is_pair))
                })
            {
                let refusal = Problem { span: earlier.span, related: Vec::new(), ..refusal };
                let refusal = refusal.related(*strong, "this is another").as_lint(&implied_requirement::LINT);
                report.push(with_verdict(refusal, self.is_fragment));
                continue;
            }
            let mut is_refused = false;
            for &position in positions.get(&earlier.span).into_iter().flatten() {
                is_refused |= refusals[position].take_if(|refusal| repeats(refusal, &earlier, sources)).is_some();
            }
            report.push(if is_refused { with_verdict(earlier, self.is_fragment) } else { earlier });
        }
        for refusal in refusals.into_iter().flatten() {
            let is_warning = self.is_fragment && !self.firm.contains(&refusal.span);
            report.push(with_verdict(refusal.as_lint(&refused_by_freeciv::LINT), is_warning));
        }
    }
}

/// A value has one mistake, while a section or a row may lack several things.
fn repeats(refusal: &Problem, earlier: &Problem, sources: &Sources) -> bool {
    let is_flaw =
        earlier.lint.is_none_or(|lint| [unused_flaw::LINT.name, missing_file::LINT.name].contains(&lint.name));
    let is_at_value = earlier.span.is_some_and(|span| !sources.text(span).starts_with('['));
    let is_same_clash = is_lint(earlier, &contradiction::LINT) && !refusal.related.is_empty();
    refusal.message == earlier.message || (is_flaw && is_at_value) || is_same_clash
}

fn is_lint(problem: &Problem, lint: &Lint) -> bool {
    problem.lint.is_some_and(|own| own.name == lint.name)
}

fn with_verdict(mut problem: Problem, is_fragment: bool) -> Problem {
    problem.notes.retain(|note| note != unused_flaw::NOTE);
    problem.notes.insert(0, VERDICT.to_owned());
    if is_fragment { problem } else { problem.as_error() }
}
