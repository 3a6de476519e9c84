//! Comments that set a lint's level for one rule: `; effects: allow(contradiction)`.
//!
//! In a table such a comment covers one row: its own line's, or else the next. Elsewhere it covers
//! a section: the one whose header it stands above, or else the one that it is in.

use std::collections::HashMap;
use std::ops::Range;

use super::lints::unknown_lint;
use super::size::{RuleForm, Size};
use super::tokens::{Token, TokenKind, tokenise};
use effects_core::diagnostic::{Lint, LintLevel, Problem, Report, closest};
use effects_core::source::{FileId, Sources, Span};

const MARKER: &str = "effects:";
const LEVELS: [(&str, LintLevel); 3] =
    [("allow", LintLevel::Allow), ("warn", LintLevel::Warn), ("deny", LintLevel::Deny)];

/// The level comments of all of a ruleset's files.
#[derive(Debug, Default)]
pub struct LevelComments {
    files: HashMap<FileId, Vec<Line>>,
    levels: HashMap<(FileId, Scope, &'static str), LintLevel>,
}

/// Both are positions among a file's lines: of the row, and of the section's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Scope {
    Row(usize),
    Section(usize),
}

/// A line, with the further lines of any string that starts on it.
#[derive(Debug)]
struct Line {
    /// What follows the last token.
    comment: Range<usize>,
    content: Content,
    section: usize,
    is_in_table: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Blank,
    Comment,
    Header,
    Data,
}

impl LevelComments {
    /// Reads the comments, and reports those that name no lint or no level.
    pub fn read(sources: &Sources, rule_forms: &[RuleForm], lints: &[&'static Lint], report: &mut Report) -> Self {
        let mut comments = Self::default();
        // Few files have any, so those are cut into tokens again rather than all keeping their comments.
        for file in sources.ids().filter(|&file| may_have_any(&sources[file].text)) {
            let text = &sources[file].text;
            // The text of a `*file*` string was never measured.
            if Size::of(file, text, rule_forms).is_err() {
                continue;
            }
            let lines = lines(&tokenise(file, text), text);
            for (line, scope) in lines.iter().zip(scopes(&lines)) {
                let span = Span::new(file, line.comment.clone());
                for (lint, level) in level_settings(&text[span.range()], span, lints, report) {
                    comments.levels.insert((file, scope, lint.name), level);
                }
            }
            comments.files.insert(file, lines);
        }
        comments
    }

    /// The level that a comment gives `problem`, at any of the places that it points to.
    #[must_use]
    pub fn level_of(&self, problem: &Problem) -> Option<LintLevel> {
        let lint = problem.lint?.name;
        problem.span.iter().chain(problem.related.iter().map(|(span, _)| span)).find_map(|span| {
            let lines = self.files.get(&span.file)?;
            let index = lines.partition_point(|line| line.comment.end < span.range().start);
            let scopes = [Scope::Row(index), Scope::Section(lines.get(index)?.section)];
            scopes.into_iter().find_map(|scope| self.levels.get(&(span.file, scope, lint)).copied())
        })
    }
}

/// What follows the marker, in each comment that starts with it.
#[must_use]
pub fn marked_comments(sources: &Sources, rule_forms: &[RuleForm]) -> Vec<Span> {
    let mut found = Vec::new();
    for file in sources.ids() {
        let text = &sources[file].text;
        if !may_have_any(text) || Size::of(file, text, rule_forms).is_err() {
            continue;
        }
        for Line { comment, .. } in lines(&tokenise(file, text), text) {
            let rest = after_marker(&text[comment.clone()]);
            found.extend(rest.map(|rest| Span::new(file, comment.end - rest.len()..comment.end)));
        }
    }
    found
}

fn after_marker(comment: &str) -> Option<&str> {
    comment.trim_start_matches([';', '#', ' ', '\t']).strip_prefix(MARKER)
}

fn may_have_any(text: &str) -> bool {
    text.contains(MARKER)
        && text.match_indices(MARKER).any(|(offset, _)| text[..offset].trim_ascii_end().ends_with([';', '#']))
}

fn lines(tokens: &[Token], text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    let (mut start, mut section, mut is_in_table) = (0, 0, false);
    for line in tokens.split_inclusive(|token| token.kind == TokenKind::Newline) {
        let Some((newline, tokens)) = line.split_last() else { continue };
        let end = newline.span.range().start;
        // Blank lines have no token of their own.
        let before = &text[start..line[0].span.range().start];
        if before.contains('\n') {
            lines.push(Line { comment: start..start, content: Content::Blank, section, is_in_table });
        }
        let comment = text[tokens.last().map_or(start, |last| last.span.range().end)..end].trim_ascii_start();
        let content = match tokens.first().map(|first| first.kind) {
            None if comment.is_empty() => Content::Blank,
            None => Content::Comment,
            Some(TokenKind::Section) => Content::Header,
            Some(_) => Content::Data,
        };
        if content == Content::Header {
            section = lines.len();
        }
        let has = |kind| tokens.iter().any(|token| token.kind == kind);
        is_in_table &= !(has(TokenKind::Close) || has(TokenKind::Key) || has(TokenKind::Section));
        lines.push(Line { comment: end - comment.len()..end, content, section, is_in_table });
        is_in_table |= has(TokenKind::Open);
        start = newline.span.range().end;
    }
    lines
}

/// What a comment on each line would cover.
fn scopes(lines: &[Line]) -> Vec<Scope> {
    let mut scopes = Vec::with_capacity(lines.len());
    let has_tokens = |line: &Line| matches!(line.content, Content::Header | Content::Data);
    for run in lines.split_inclusive(has_tokens) {
        let (first, last) = (scopes.len(), scopes.len() + run.len() - 1);
        // Comments that hang under a section, with a blank line after them, are still that section's.
        let hanging = run.iter().position(|line| line.content == Content::Blank).filter(|_| first > 0).unwrap_or(0);
        scopes.extend(run.iter().enumerate().map(|(offset, line)| match lines[last].content {
            Content::Header if offset >= hanging => Scope::Section(last),
            _ if lines[last].is_in_table => Scope::Row(last),
            _ => Scope::Section(line.section),
        }));
    }
    scopes
}

/// What one comment sets. Prose that merely starts with the marker sets nothing.
pub fn level_settings(
    comment: &str,
    span: Span,
    lints: &[&'static Lint],
    report: &mut Report,
) -> Vec<(&'static Lint, LintLevel)> {
    let Some(mut rest) = after_marker(comment) else {
        return Vec::new();
    };
    let find = |name: &str| lints.iter().copied().find(|lint| lint.is_named(name));
    let mut settings = Vec::new();
    let mut is_prose = true;
    while let Some((word, after)) = rest.split_once('(')
        && let Some((names, after)) = after.split_once(')')
    {
        let word = word.trim_matches([' ', '\t', ',']);
        let Some(&(_, level)) = LEVELS.iter().find(|(name, _)| *name == word) else { break };
        for name in names.split(',').map(str::trim) {
            match find(name) {
                Some(lint) => settings.push((lint, level)),
                None => report.push(unknown_lint::name(name, span, lints)),
            }
        }
        (rest, is_prose) = (after, false);
    }
    // A reason may follow the levels and name a lint. There, only brackets or a level's word show a slip.
    let words =
        |text| str::split(text, |c: char| !c.is_alphanumeric() && !"_-".contains(c)).filter(|it| !it.is_empty());
    let is_level = |word: &str| closest(word, LEVELS.map(|(name, _)| name)).is_some();
    let in_brackets = || rest.split('(').skip(1).find_map(|inside| words(inside).next().and_then(find));
    let after_level = || words(rest).next().filter(|word| is_level(word)).and(words(rest).nth(1)).and_then(find);
    let unset = if is_prose { words(rest).find_map(find) } else { in_brackets().or_else(after_level) };
    if let Some(lint) = unset {
        report.push(unknown_lint::form(lint, span, if comment.starts_with('#') { '#' } else { ';' }));
    }
    settings
}
