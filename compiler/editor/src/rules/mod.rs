//! The answers for `.rules` files and their spreadsheets.

use effects_compiler::analysis::Analysis;
use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Sources, Span};

use crate::answers::{Completion, Draft, Hover, Position, Reference, Rename, Signature, Symbol, Token};
use crate::snapshot::Snapshot;

pub(crate) fn snapshot(analysis: Analysis) -> Box<dyn Snapshot> {
    Box::new(Rules { analysis })
}

struct Rules {
    analysis: Analysis,
}

impl Snapshot for Rules {
    fn sources(&self) -> &Sources {
        &self.analysis.sources
    }

    fn problems(&self) -> &[Problem] {
        &self.analysis.problems
    }

    fn completions(&self, _: Draft<'_>) -> Vec<Completion> {
        Vec::new()
    }

    fn signature(&self, _: Draft<'_>) -> Option<Signature> {
        None
    }

    fn hover(&self, _: Position) -> Option<Hover> {
        None
    }

    fn definitions(&self, _: Position) -> Vec<Span> {
        Vec::new()
    }

    fn references(&self, _: Position) -> Vec<Reference> {
        Vec::new()
    }

    fn symbols(&self, _: FileId) -> Vec<Symbol> {
        Vec::new()
    }

    fn tokens(&self, _: FileId) -> Vec<Token> {
        Vec::new()
    }

    fn renamable(&self, _: Position) -> Result<(Span, String), String> {
        Err("There is no name here.".into())
    }

    fn rename(&self, _: Position, _: &str) -> Result<Rename, String> {
        Err("There is no name here.".into())
    }
}
