//! Cuts a file into tokens. Any text is accepted, so that one run can report every mistake.

use std::collections::HashMap;
use std::rc::Rc;

use effects_core::source::{FileId, Sources, Span};

use super::lexer;
pub use super::lexer::TokenKind;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Debug, Default)]
pub(super) struct Cache(HashMap<FileId, Rc<[Token]>>);

impl Cache {
    pub(super) fn of(&mut self, sources: &Sources, file: FileId) -> Rc<[Token]> {
        self.0.entry(file).or_insert_with(|| tokenise(file, &sources[file].text).into()).clone()
    }
}

/// The tokens of `text`, without comments. The last is always a newline.
pub fn tokenise(file: FileId, text: &str) -> Vec<Token> {
    // A key, a brace and a value may share a line with no comma. The parser needs one more to point at.
    const LONGEST_RUN: usize = 4;
    let (bytes, mut offset) = (text.as_bytes(), text.len() - text.trim_start_matches([' ', '\t']).len());
    let (mut tokens, mut run, mut starts_line) = (Vec::new(), 0, true);
    loop {
        let first = if starts_line { lexer::first_of_line(bytes, offset) } else { None };
        let start = if first.is_some() { offset } else { lexer::start(bytes, offset) };
        if start == bytes.len() {
            break;
        }
        let (kind, end) = first.unwrap_or_else(|| lexer::token(bytes, start));
        let range = start..if matches!(kind, TokenKind::Newline) { start + 1 } else { end };
        offset = end;
        (starts_line, run) = match kind {
            TokenKind::Newline => (true, 0),
            TokenKind::Comma => (false, 0),
            _ => (false, run + 1),
        };
        // The parser would skip the rest, and no limit counts them.
        if run <= LONGEST_RUN {
            tokens.push(Token { kind, span: Span::new(file, range) });
        }
    }
    tokens.push(Token { kind: TokenKind::Newline, span: Span::new(file, text.len()..text.len()) });
    tokens
}

/// Whether the token is the first thing on its line, with no space before it.
pub(super) fn starts_line(token: Token, sources: &Sources) -> bool {
    let before = &sources[token.span.file].text[..token.span.range().start];
    before.is_empty() || before.ends_with('\n')
}
