//! All the mistakes of one run.

use super::problem::Problem;
use crate::limits::MAX_ERRORS;
use crate::source::Span;

/// Collects the problems of one run, so that it can report them all.
#[derive(Debug, Default)]
pub struct Report {
    problems: Vec<Problem>,
    errors: usize,
    is_refused: bool,
}

impl Extend<Problem> for Report {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        for problem in problems {
            self.push(problem);
        }
    }
}

impl Report {
    pub fn push(&mut self, problem: Problem) {
        if !self.is_refused && (!problem.is_error || !self.is_full()) {
            self.errors += usize::from(problem.is_error);
            self.problems.push(problem);
        }
    }

    /// Makes `problem` the only one: when a ruleset is too large to read, all else follows from that.
    pub fn refuse(&mut self, problem: Problem) {
        *self = Self { problems: vec![problem], errors: 1, is_refused: true };
    }

    /// Puts an error's cause in its place, wherever `cause_at` knows one.
    pub fn replace_errors(&mut self, mut cause_at: impl FnMut(Span) -> Option<Problem>) {
        for error in self.problems.iter_mut().filter(|problem| problem.is_error) {
            if let Some(cause) = error.span.and_then(&mut cause_at) {
                *error = cause.as_error();
            }
        }
    }

    #[must_use]
    pub fn is_refused(&self) -> bool {
        self.is_refused
    }

    /// `names`, to search for the one that was meant, or none once searches of that length have taken long.
    #[must_use]
    pub fn searchable<'a, T>(&self, names: &'a [T]) -> &'a [T] {
        const MOST_COMPARISONS: usize = 100_000;
        if self.errors * names.len() <= MOST_COMPARISONS { names } else { &[] }
    }

    /// Whether any problem is an error, lints aside.
    #[must_use]
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// How many errors there are so far, lints aside.
    #[must_use]
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether further errors are dropped, so that costly suggestions can be skipped.
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.errors >= MAX_ERRORS
    }

    /// The problems as they came, to be passed on to another report.
    #[must_use]
    pub fn into_problems(self) -> Vec<Problem> {
        self.problems
    }

    /// The problems in the order of the files, each once.
    #[must_use]
    pub fn finish(mut self) -> Vec<Problem> {
        self.problems.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        self.problems.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
        if self.is_full() {
            let stop = Problem::error(None, format!("stopped reporting after {MAX_ERRORS} errors"));
            self.problems.push(stop.help("mend these and run again"));
        }
        self.problems
    }
}
