//! Lays out a `.rules` file. It changes only the blanks between tokens.
//!
//! The author chooses where lines break, so a long rule stays one row of its table. `reader` cuts the text into tokens.
//! `breaks` then chooses the line breaks, `spaces` the blanks before each token, and `columns` lines up tables.

mod breaks;
mod columns;
mod reader;
mod roles;
mod spaces;
mod token;

use std::ops::Range;

use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{Edit, FileId, Span};

use crate::limits::MAX_FILE_BYTES;
use crate::syntax::parse;
use token::{Gap, Role, Token};

/// The edits that format `text`, in order. Its line ends are `\n`. A file with mistakes of syntax gives those.
pub fn edits(file: FileId, text: &str) -> Result<Vec<Edit>, Vec<Problem>> {
    let tokens = tokens_of(file, text)?;
    let mut gaps = spaces::gaps(&tokens, &breaks::choose(&tokens));
    columns::align(&tokens, &mut gaps);
    let edits = edits_for(file, text, &tokens, &gaps);
    if !edits.is_empty() {
        verify(file, &tokens, &applied(text, &edits)).map_err(|problem| vec![problem])?;
    }
    Ok(edits)
}

/// `text` once it has those edits.
pub fn formatted(text: &str) -> Result<String, Vec<Problem>> {
    Ok(applied(text, &edits(FileId::new(0), text)?))
}

fn tokens_of(file: FileId, text: &str) -> Result<Vec<Token<'_>>, Vec<Problem>> {
    let mut report = Report::default();
    let tree = parse(file, text, &mut report);
    if tree.has_errors { Err(report.finish()) } else { Ok(reader::tokens(text, &tree)) }
}

fn edits_for(file: FileId, text: &str, tokens: &[Token<'_>], gaps: &[Gap]) -> Vec<Edit> {
    let (mut edits, mut end) = (Vec::new(), 0);
    for (token, gap) in tokens.iter().zip(gaps) {
        let breaks = if end == 0 { 0 } else { gap.breaks };
        edits.extend(edit(file, text, end..token.start, &("\n".repeat(breaks) + &" ".repeat(gap.spaces))));
        end = token.start + token.text.len();
    }
    edits.extend(edit(file, text, end..text.len(), if tokens.is_empty() { "" } else { "\n" }));
    edits
}

/// It leaves out what the old and the new blanks share, so that an editor's cursor and the file's line ends stay.
fn edit(file: FileId, text: &str, blanks: Range<usize>, new: &str) -> Option<Edit> {
    let old = &text[blanks.clone()];
    let before = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[before..], &new[before..]);
    let after = old.bytes().rev().zip(new.bytes().rev()).take_while(|(old, new)| old == new).count();
    let span = Span::new(file, blanks.start + before..blanks.end - after);
    (old != new).then(|| Edit { span, replacement: new[..new.len() - after].to_owned() })
}

fn applied(text: &str, edits: &[Edit]) -> String {
    let (mut new, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        new.extend([&text[copied..edit.span.range().start], &edit.replacement]);
        copied = edit.span.range().end;
    }
    new + &text[copied..]
}

/// Reads the result again, so that a fault here can never spoil a file.
fn verify(file: FileId, old: &[Token<'_>], new: &str) -> Result<(), Problem> {
    let refuse = |message: String| Problem::error(Span::new(file, 0..0), message);
    if new.len() > MAX_FILE_BYTES {
        let message =
            format!("once formatted, this file would be larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        return Err(refuse(message).help("move its data to spreadsheets"));
    }
    if tokens_of(file, new).is_ok_and(|new| meaning(old).eq(meaning(&new))) {
        return Ok(());
    }
    Err(refuse("formatting this file would change its meaning".to_owned()).help("please report this, with the file"))
}

/// Each token, and as much of the line breaks before it as tells what a comment belongs to.
fn meaning<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = (&'a str, Role, usize)> {
    tokens.iter().enumerate().map(|(index, token)| {
        // An empty line parts help from what follows.
        let most_breaks = if index > 0 && tokens[index - 1].role == Role::Comment && !token.role.closes() {
            2
        } else {
            usize::from(token.role == Role::Comment || token.is_pinned)
        };
        (token.text, token.role, token.written.breaks.min(most_breaks))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_meaning_is_refused() {
        let file = FileId::new(0);
        for (old, new) in [
            ("effect A = 1", "effect A = 2"),
            ("effect A = 1", "effect A ="),
            ("effect A # why", "effect A"),
            ("effect A \"a b\"", "effect A \"a  b\""),
            ("## Help.\neffect A", "## Help.\n\neffect A"),
            ("effect A ## Not help.\neffect B", "effect A\n## Not help.\neffect B"),
            ("let A = 1 let B = 2 # effects: allow(unused)", "let A = 1\nlet B = 2 # effects: allow(unused)"),
        ] {
            let tokens = tokens_of(file, old).unwrap();
            assert!(verify(file, &tokens, &format!("\n {old}\n")).is_ok(), "{old}");
            assert!(verify(file, &tokens, new).is_err(), "{new}");
        }
    }
}
