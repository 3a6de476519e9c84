//! What is being written at the cursor.
//!
//! A letter is put in at the cursor before the text is outlined. So there is always a token there, even after a comma
//! or on an empty line.

use std::ops::Range;

use effects_core::source::Span;
use effects_freeciv::syntax::TokenKind;

use super::cell::{Cell, Texts};
use super::outline::{Entry, Outline, Start};
use super::ruleset::Ruleset;
use super::site::{Scope, Site};
use crate::answers::Draft;

const LETTER: &str = "x";

pub(super) enum Writing<'a> {
    Header,
    /// Whether it has its `=` yet.
    Key(bool),
    /// The title of one of this table's columns.
    Column(&'a Entry),
    Value(Site<'a>),
}

pub(super) struct Cursor<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) writing: Writing<'a>,
    /// The word in the draft's own text, without any quotes.
    pub(super) word: Range<usize>,
    /// The quotes that a text still needs before it and after it.
    pub(super) quotes: [&'static str; 2],
}

impl Ruleset {
    pub(super) fn with_cursor<T>(&self, draft: Draft<'_>, answer: impl FnOnce(Cursor<'_>) -> Option<T>) -> Option<T> {
        let (before, after) = draft.text.split_at(draft.offset);
        let text = [before, LETTER, after].concat();
        let texts = Texts { draft: Some((draft.file, &text)), ..self.texts() };
        // An included file may start in the middle of a section, or of a table.
        let has_own_section = before.starts_with('[') || before.contains("\n[");
        let start = if has_own_section {
            Start::default()
        } else {
            self.part_with(draft.file)?.outline.starts.get(&draft.file)?.clone()
        };
        let outline = Outline::of_one_file(texts, draft.file, start);
        let cursor = Scope::all(&outline, texts, self.home_of(draft.file)?).find_map(|scope| cursor_in(scope, draft));
        answer(cursor?)
    }
}

fn cursor_in<'a>(scope: Scope<'a>, draft: Draft<'_>) -> Option<Cursor<'a>> {
    let holds = |span: Span| span.file == draft.file && span.range().contains(&draft.offset);
    let in_cell = |cell: Cell, writing| {
        let (word, quotes) = word_of(cell, scope.texts, draft)?;
        Some(Cursor { scope, writing, word, quotes })
    };
    if holds(scope.section.header.inner) {
        return in_cell(scope.section.header, Writing::Header);
    }
    if let Some(&stray) = scope.section.strays.iter().find(|stray| holds(stray.span)) {
        let before = scope.texts.of(draft.file)[..stray.span.range().start].trim_end_matches([' ', '\t']);
        let is_key = stray.kind == TokenKind::Word && (before.is_empty() || before.ends_with('\n'));
        return in_cell(stray, Writing::Key(false)).filter(|_| is_key);
    }
    scope.section.entries.iter().find_map(|entry| {
        if holds(entry.key) {
            return in_cell(Cell { kind: TokenKind::Word, span: entry.key, inner: entry.key }, Writing::Key(true));
        }
        if let Some(&title) = entry.columns.iter().flatten().find(|title| holds(title.inner)) {
            return in_cell(title, Writing::Column(entry));
        }
        let site = scope.sites_of(entry).find(|site| holds(site.cell.inner))?;
        in_cell(site.cell, Writing::Value(site))
    })
}

fn word_of(cell: Cell, texts: Texts<'_>, draft: Draft<'_>) -> Option<(Range<usize>, [&'static str; 2])> {
    let text = texts.of(draft.file);
    let Range { start, end } = cell.name_span(texts).range();
    if text.get(start..draft.offset)?.contains('\n') {
        return None;
    }
    // An open quote pairs with the next one, wherever that is.
    let after = text[cell.span.range().end..].trim_start_matches([' ', '\t']);
    let is_closed = cell.is_text()
        && !text[start..end].contains('\n')
        && after.chars().next().is_none_or(|next| ",\n;#)}".contains(next));
    let whole = start..end - LETTER.len();
    Some(match cell.kind {
        TokenKind::Word | TokenKind::Section => (whole, ["\"", "\""]),
        _ if is_closed => (whole, ["", ""]),
        _ => (start..draft.offset, ["", "\""]),
    })
}
