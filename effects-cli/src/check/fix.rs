//! `effects check --fix`.

use std::collections::BTreeMap;

use anyhow::Context;
use effects_compiler::analysis::Analysis;
use effects_compiler::diagnostic::Problem;
use effects_compiler::source::{Edit, FileId, Sources, Span};

/// One fix can bring another mistake to light, but no chain of them is nearly this long.
const MAX_ROUNDS: usize = 20;

/// One edit that was made, with the lines that it touched.
pub struct Fixed {
    pub message: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub before: String,
    pub after: String,
}

/// Applies fixes until none is left.
pub fn apply(analyse: impl Fn() -> Analysis, fixed: &mut Vec<Fixed>) -> anyhow::Result<()> {
    for _ in 0..MAX_ROUNDS {
        let Analysis { sources, problems, .. } = analyse();
        let mut chosen: BTreeMap<Span, (&Edit, &Problem)> = BTreeMap::new();
        for problem in problems.iter().filter(|problem| is_fixable(problem, &sources)) {
            // A fix that touches another waits for the next round.
            if !problem.fix.iter().any(|edit| touches(edit.span, &chosen)) {
                chosen.extend(problem.fix.iter().map(|edit| (edit.span, (edit, problem))));
            }
        }
        if chosen.is_empty() {
            break;
        }
        let mut by_file: BTreeMap<FileId, Vec<_>> = BTreeMap::new();
        for (span, fix) in chosen {
            by_file.entry(span.file).or_default().push(fix);
        }
        for (file, fixes) in by_file {
            let edits: Vec<_> = fixes.iter().map(|&(edit, _)| edit).collect();
            sources[file].rewrite(&edits).with_context(|| format!("cannot fix `{}`", sources[file].shown))?;
            fixed.extend(fixes.into_iter().map(|(edit, problem)| record(edit, problem, &sources)));
        }
    }
    Ok(())
}

/// Files outside the ruleset's folder are shared with other rulesets, or are someone else's.
pub fn is_fixable(problem: &Problem, sources: &Sources) -> bool {
    let is_own = |edit: &Edit| sources.folder().is_some_and(|folder| sources[edit.span.file].path.starts_with(folder));
    !problem.fix.is_empty() && problem.fix.iter().all(is_own)
}

fn touches<T>(span: Span, chosen: &BTreeMap<Span, T>) -> bool {
    let neighbours = chosen.range(..span).next_back().into_iter().chain(chosen.range(span..).next());
    neighbours.map(|(other, _)| other).any(|other| {
        other.file == span.file && other.range().start <= span.range().end && span.range().start <= other.range().end
    })
}

fn record(edit: &Edit, problem: &Problem, sources: &Sources) -> Fixed {
    let (file, range) = (&sources[edit.span.file], edit.span.range());
    let (start, end) = (file.line_around(range.start).start, file.line_around(range.end).end);
    let (line, column) = file.line_and_column(edit.span);
    Fixed {
        message: problem.message.clone(),
        file: file.shown.clone(),
        line,
        column,
        before: file.text[start..end].to_owned(),
        after: [&file.text[start..range.start], &edit.replacement, &file.text[range.end..end]].concat(),
    }
}
