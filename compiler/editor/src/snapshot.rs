//! The questions that an editor asks.

use std::ops::ControlFlow;

use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Sources, Span};

use crate::answers::{Completion, Draft, Hover, InlayHint, Position, Reference, Rename, Signature, Symbol, Token};

/// A ruleset at one moment, however broken. No answer but a rename reads a file.
pub trait Snapshot: Send + Sync {
    fn sources(&self) -> &Sources;

    /// What `effects check` reports.
    fn problems(&self) -> &[Problem];

    /// What may be written at the cursor, the likeliest first. The editor filters it by what is typed.
    fn completions(&self, draft: Draft<'_>) -> Vec<Completion>;

    fn signature(&self, draft: Draft<'_>) -> Option<Signature>;

    fn hover(&self, at: Position) -> Option<Hover>;

    /// Where the name here is declared, or the start of the file that is named here.
    fn definitions(&self, at: Position) -> Vec<Span>;

    /// Every mention of what is named here, its declarations among them.
    fn references(&self, at: Position) -> Vec<Reference>;

    /// The outline of a file, in its order.
    fn symbols(&self, file: FileId) -> Vec<Symbol>;

    /// In order, and none overlaps another.
    fn tokens(&self, file: FileId) -> Vec<Token>;

    /// The name here and its text, or a sentence on why it cannot be renamed.
    fn renamable(&self, at: Position) -> Result<(Span, String), String>;

    /// The edits that give the name here a new one, or a sentence on why not.
    fn rename(&self, at: Position, new_name: &str) -> Result<Rename, String>;

    fn inlay_hints(&self, _file: FileId) -> Vec<InlayHint> {
        Vec::new()
    }

    /// Runs some of the tests, and gives a problem for each `expect` that fails.
    ///
    /// It calls `on_progress` before each run. If that breaks, it stops and gives the failures so far.
    fn run_tests(&self, _which: Tests, _on_progress: &mut dyn FnMut(Progress) -> ControlFlow<()>) -> Vec<Problem> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tests {
    /// Those that have one run, which are quick enough for each keystroke.
    WithoutSheets,
    /// Those that have a run for each row of a spreadsheet.
    WithSheets,
}

/// Counts of runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}
