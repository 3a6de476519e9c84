//! The answers for section files: Freeciv's dialects and `+effects-1`.
//!
//! `outline` finds each value's section, key and column. A `Dialect` says what is wanted there, and `mentions` what a
//! name there refers to. Each feature follows from those three.

mod cell;
mod colours;
mod completion;
mod cursor;
mod dialect;
mod freeciv;
mod hover;
mod leftovers;
mod mentions;
mod navigation;
mod outline;
mod own;
mod part;
mod rename;
mod ruleset;
mod site;
mod wanted;

use effects_compiler::analysis::Analysis;
use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Memory, Sources, Span};

use crate::answers::{Completion, Draft, Hover, Position, Reference, Rename, Signature, Symbol, Token};
use crate::snapshot::Snapshot;
use ruleset::Ruleset;

/// `memory` is what the analysis read from.
pub(crate) fn snapshot(analysis: Analysis, memory: &Memory) -> Box<dyn Snapshot> {
    Box::new(Sections { ruleset: Ruleset::new(analysis), memory: memory.clone() })
}

struct Sections {
    ruleset: Ruleset,
    memory: Memory,
}

impl Snapshot for Sections {
    fn sources(&self) -> &Sources {
        self.ruleset.sources()
    }

    fn problems(&self) -> &[Problem] {
        &self.ruleset.analysis.problems
    }

    fn completions(&self, draft: Draft<'_>) -> Vec<Completion> {
        self.ruleset.completions(draft)
    }

    fn signature(&self, draft: Draft<'_>) -> Option<Signature> {
        self.ruleset.signature(draft)
    }

    fn hover(&self, at: Position) -> Option<Hover> {
        self.ruleset.hover(at)
    }

    fn definitions(&self, at: Position) -> Vec<Span> {
        self.ruleset.definition(at).into_iter().collect()
    }

    fn references(&self, at: Position) -> Vec<Reference> {
        self.ruleset.references(at)
    }

    fn symbols(&self, file: FileId) -> Vec<Symbol> {
        self.ruleset.symbols(file)
    }

    fn tokens(&self, file: FileId) -> Vec<Token> {
        self.ruleset.tokens(file)
    }

    fn renamable(&self, at: Position) -> Result<(Span, String), String> {
        self.ruleset.renamable(at).map(|(span, thing)| (span, thing.name))
    }

    fn rename(&self, at: Position, new_name: &str) -> Result<Rename, String> {
        self.ruleset.rename(at, new_name, &self.memory)
    }
}
