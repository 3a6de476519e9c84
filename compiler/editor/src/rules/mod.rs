//! The answers for `.rules` files and their spreadsheets.
//!
//! The lowering notes what each name means, and `index` sorts that by place. Nothing here resolves a formula's names.

mod completion;
mod describe;
mod files;
mod glossary;
mod guess;
mod hints;
mod hover;
mod index;
mod markdown;
mod outline;
mod rename;
mod ruleset;
mod signature;
mod tokens;
mod trials;
mod words;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use effects_core::diagnostic::Problem;
use effects_core::source::{FileId, Sources, Span};

use self::index::{Index, Meaning};
use self::ruleset::Ruleset;
use self::trials::Trials;
use crate::answers::{Completion, Draft, Hover, InlayHint, Position, Reference, Rename, Signature, Symbol, Token};
use crate::snapshot::{Progress, Snapshot, Tests};

/// `analysis` is that of `path` with `options`.
pub(crate) fn snapshot(analysis: Analysis, path: &Path, options: &Options) -> Box<dyn Snapshot> {
    Box::new(Rules {
        ruleset: Ruleset::new(analysis, path, options),
        index: OnceLock::new(),
        trials: Trials::default(),
    })
}

struct Rules {
    ruleset: Ruleset,
    /// Most snapshots are only asked for their problems.
    index: OnceLock<Index>,
    trials: Trials,
}

impl Rules {
    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.ruleset))
    }
}

impl Snapshot for Rules {
    fn sources(&self) -> &Sources {
        &self.ruleset.sources
    }

    fn problems(&self) -> &[Problem] {
        &self.ruleset.problems
    }

    fn completions(&self, draft: Draft<'_>) -> Vec<Completion> {
        completion::completions(&self.ruleset, draft)
    }

    fn signature(&self, draft: Draft<'_>) -> Option<Signature> {
        signature::signature(&self.ruleset, draft)
    }

    fn hover(&self, at: Position) -> Option<Hover> {
        hover::hover(&self.ruleset, self.index(), &self.trials, at)
    }

    fn definitions(&self, at: Position) -> Vec<Span> {
        if let [mention] = self.index().at(at)
            && let Meaning::File(file) = mention.meaning
        {
            return vec![Span::new(file, 0..0)];
        }
        self.references(at).into_iter().filter(|found| found.is_declaration).map(|found| found.span).collect()
    }

    fn references(&self, at: Position) -> Vec<Reference> {
        let meanings: Vec<_> =
            guess::mentions_at(&self.ruleset, self.index(), at).iter().map(|mention| mention.meaning).collect();
        self.index().references(&meanings)
    }

    fn symbols(&self, file: FileId) -> Vec<Symbol> {
        outline::symbols(&self.ruleset, file)
    }

    fn tokens(&self, file: FileId) -> Vec<Token> {
        tokens::tokens(&self.ruleset, self.index(), file)
    }

    fn renamable(&self, at: Position) -> Result<(Span, String), String> {
        let span = rename::target(&self.ruleset, self.index(), at)?.span;
        Ok((span, self.ruleset.sources.text(span).to_owned()))
    }

    fn rename(&self, at: Position, new_name: &str) -> Result<Rename, String> {
        rename::rename(&self.ruleset, self.index(), at, new_name)
    }

    fn inlay_hints(&self, file: FileId) -> Vec<InlayHint> {
        hints::hints(&self.ruleset, &self.trials, file)
    }

    fn run_tests(&self, which: Tests, on_progress: &mut dyn FnMut(Progress) -> ControlFlow<()>) -> Vec<Problem> {
        match which {
            Tests::WithoutSheets => self.trials.failures(&self.ruleset, on_progress),
            Tests::WithSheets => trials::failures_of_rows(&self.ruleset, on_progress),
        }
    }
}
