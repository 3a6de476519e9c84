//! What every step of lowering shares.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use effects_core::diagnostic::{Problem, Report};
use effects_core::limits::MAX_ERRORS;
use effects_core::model::{
    ClockId, Expr, FormulaId, GroupId, Item, KindId, Model, Symbol, Type, Usage, ValueId, Variable, VariableId,
};
use effects_core::source::{FileId, Sources, Span};
use effects_core::text::{boundary_before, printable};

use super::found::Probe;
use crate::files::Files;
use crate::limits::{MAX_CELLS, MAX_TERMS};
use crate::sheet::ValueIndex;

pub(super) struct Checker<'a> {
    pub(super) sources: &'a mut Sources,
    pub(super) files: &'a Files,
    pub(super) model: Model,
    pub(super) problems: Vec<Problem>,
    pub(super) names: Names,
    pub(super) scope: Scope,
    /// The `let`s whose type is not known yet.
    pub(super) untyped: HashSet<FormulaId>,
    /// Whether one of those was needed.
    pub(super) needed_untyped: bool,
    /// For each kind that a cell has named a value of, the ways to spell its values.
    pub(super) spellings: HashMap<KindId, Rc<ValueIndex>>,
    /// What has been seen at an editor's cursor, if there is one.
    pub(super) probe: Option<Probe>,
    used_by: HashMap<FileId, HashSet<FileId>>,
    terms: usize,
    cells: usize,
    /// The limit that was passed, after which nothing more is lowered.
    refusal: Option<Problem>,
}

#[derive(Default)]
pub(super) struct Names {
    pub(super) items: HashMap<String, Item>,
    pub(super) kinds: HashMap<String, KindId>,
    pub(super) groups: HashMap<String, GroupId>,
    pub(super) clocks: HashMap<String, ClockId>,
    /// By rising kind.
    pub(super) values: HashMap<String, Vec<(KindId, ValueId)>>,
    /// Names whose declarations have a mistake, so that it is no further mistake to use them.
    pub(super) forgiven: HashSet<String>,
    /// Kinds that may have values beside those that could be read.
    pub(super) incomplete: HashSet<KindId>,
}

/// What the formula that is being checked may read, beside declared names.
#[derive(Default)]
pub(super) struct Scope {
    /// A later one hides an earlier one.
    pub(super) variables: Vec<VariableId>,
    /// Names that both a modifier and its line's effect have.
    pub(super) ambiguous: Vec<String>,
    /// The effect whose line this is, and whether its parameters are out of sight.
    pub(super) effect: Option<(Item, bool)>,
    /// The `let` whose formula this is.
    pub(super) own_let: Option<FormulaId>,
    /// Whether only a constant will do, so that a name is a value if it can be.
    pub(super) is_constant: bool,
    /// In a test, the variable for each pulse that it has read.
    pub(super) pulsed: Option<Vec<(VariableId, ValueId)>>,
}

impl Scope {
    pub(super) fn of(variables: &[VariableId]) -> Self {
        Self { variables: variables.to_vec(), ..Self::default() }
    }
}

impl Names {
    pub(super) fn values_called(&self, name: &str) -> &[(KindId, ValueId)] {
        self.values.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn value(&self, kind: KindId, name: &str) -> Option<ValueId> {
        let values = self.values_called(name);
        values.binary_search_by_key(&kind, |&(kind, _)| kind).ok().map(|found| values[found].1)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn new(sources: &'a mut Sources, files: &'a Files) -> Self {
        let (model, problems, names, scope, untyped, spellings, used_by) = Default::default();
        let (needed_untyped, terms, cells, refusal) = Default::default();
        Self {
            sources,
            files,
            model,
            problems,
            names,
            scope,
            untyped,
            needed_untyped,
            spellings,
            probe: None,
            used_by,
            terms,
            cells,
            refusal,
        }
    }

    pub(super) fn finish(self, report: &mut Report) -> Model {
        if let Some(refusal) = self.refusal {
            report.refuse(refusal);
            return Model::default();
        }
        report.extend(without_floods(self.problems));
        self.model
    }

    pub(super) fn report(&mut self, problem: Problem) {
        // A rule's `when` is checked for each of its effects.
        let is_repeat =
            self.problems.last().is_some_and(|last| (last.span, &last.message) == (problem.span, &problem.message));
        if !is_repeat && self.problems.len() < MAX_ERRORS {
            self.problems.push(problem);
        }
    }

    pub(super) fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.report(Problem::error(span, message).help(help));
    }

    /// Reports a mistake, and gives what stands for it.
    pub(super) fn fail(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) -> Expr {
        self.error(span, message, help);
        Expr::error(span)
    }

    pub(super) fn refuse(&mut self, span: Span, message: String, help: &str) {
        self.refusal.get_or_insert_with(|| Problem::error(span, message).help(help));
    }

    pub(super) fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    /// Whether there is room for this many more terms.
    pub(super) fn spend_terms(&mut self, count: usize, span: Span) -> bool {
        self.terms += count;
        if self.terms > MAX_TERMS && !self.is_refused() {
            self.refuse(
                span,
                format!("the formulas pass the limit of {MAX_TERMS} terms here"),
                "share parts with `let`",
            );
        }
        !self.is_refused()
    }

    /// Whether there is room for this many more cells.
    pub(super) fn spend_cells(&mut self, count: usize, span: Span) -> bool {
        self.cells = self.cells.saturating_add(count);
        if self.cells > MAX_CELLS {
            let message = format!("with this, tables and attributes pass the limit of {MAX_CELLS} cells");
            self.refuse(
                span,
                message,
                "a table has a cell for each pair of the keys that its rows name: split it, or use rules",
            );
        }
        !self.is_refused()
    }

    /// Whether one file uses another, directly or not.
    pub(super) fn uses(&mut self, user: FileId, used: FileId) -> bool {
        self.used_by.entry(user).or_insert_with(|| self.files.used_by(user)).contains(&used)
    }

    pub(super) fn note_usage(&mut self, span: Span, of: Symbol) {
        self.model.usages.push(Usage { span, of });
    }

    pub(super) fn add_variable(&mut self, name: &str, ty: Type, span: impl Into<Option<Span>>) -> VariableId {
        self.model.add_variable(Variable { name: name.to_owned(), ty, span: span.into() })
    }

    pub(super) fn variable(&self, name: &str) -> Option<VariableId> {
        self.scope.variables.iter().rev().copied().find(|&variable| self.model[variable].name == name)
    }

    /// What is written at `span`, on one line and short enough for a message.
    pub(super) fn written(&self, span: Span) -> String {
        const LONGEST: usize = 70;
        let text = self.sources.text(span);
        let line = text[..boundary_before(text, LONGEST)].lines().next().unwrap_or_default();
        if line.len() == text.len() { printable(text) } else { format!("{} ...", printable(line.trim_end())) }
    }
}

/// One mistake in a declaration's name makes each use of it wrong, so a message that comes often is given once.
fn without_floods(mut problems: Vec<Problem>) -> Vec<Problem> {
    const MOST_REPEATS: usize = 3;
    problems.sort_by(|a, b| (&a.message, a.span).cmp(&(&b.message, b.span)));
    problems.dedup_by(|a, b| (&a.message, a.span) == (&b.message, b.span));
    let runs = problems.chunk_by(|a, b| a.message == b.message && a.fix.is_empty() && b.fix.is_empty());
    let each = runs.flat_map(|run| match run {
        [first, others @ ..] if run.len() > MOST_REPEATS => {
            let first = first.clone().note(format!("the same holds in {} other places", others.len()));
            vec![others.iter().take(MOST_REPEATS).fold(first, |first, other| first.related(other.span, "and here"))]
        }
        _ => run.to_vec(),
    });
    each.collect()
}
