//! The levels that comments give lints, in either syntax.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::diagnostic::{LintLevel, Problem, Report};
use crate::dialect::RULE_FORMS;
use crate::language::syntax::File;
use crate::lints::LINTS;
use crate::source::{FileId, Sources};
use crate::syntax::{LevelComments, level_settings};

#[derive(Default)]
pub(crate) struct Levels {
    of_sections: LevelComments,
    /// In `.rules` files: a lint's level from each offset up to the next.
    from: BTreeMap<(&'static str, FileId, usize), Option<LintLevel>>,
}

impl Levels {
    /// `trees` are those of the `.rules` files, if that is the syntax.
    pub(crate) fn read(sources: &Sources, trees: &[File], report: &mut Report) -> Self {
        let mut levels = Self::default();
        if trees.is_empty() && !report.is_refused() {
            levels.of_sections = LevelComments::read(sources, RULE_FORMS, LINTS, report);
        }
        let mut settings = Vec::new();
        for (file, comment) in trees.iter().flat_map(|file| file.comments.iter().map(move |comment| (file, comment))) {
            for (lint, level) in level_settings(&comment.text, comment.span, LINTS, report) {
                settings.extend(comment.covered(&file.parts).map(|covered| (lint.name, covered, level)));
            }
        }
        // What is within another comes after it, and so wins.
        settings.sort_by_key(|(_, covered, _)| (covered.range().start, Reverse(covered.range().end)));
        for (lint, covered, level) in settings {
            let (file, range) = (covered.file, covered.range());
            levels.from.insert((lint, file, range.end), levels.at(lint, file, range.end));
            levels.from.insert((lint, file, range.start), Some(level));
        }
        levels
    }

    /// The level that a comment gives `problem`, at any of the places that it points to.
    pub(crate) fn level_of(&self, problem: &Problem) -> Option<LintLevel> {
        let lint = problem.lint?.name;
        let mut places = problem.span.iter().chain(problem.related.iter().map(|(span, _)| span));
        places
            .find_map(|span| self.at(lint, span.file, span.range().start))
            .or_else(|| self.of_sections.level_of(problem))
    }

    fn at(&self, lint: &'static str, file: FileId, offset: usize) -> Option<LintLevel> {
        *self.from.range((lint, file, 0)..=(lint, file, offset)).next_back()?.1
    }
}
