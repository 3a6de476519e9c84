//! Cuts a file into tokens. Any text is accepted, so that one run can report every mistake.
//!
//! The patterns are over bytes, which keeps their automaton small. Each token ends beside an ASCII
//! character, so never inside another.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use logos::{Lexer, Logos};

use effects_core::source::{FileId, Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\x0B\x0C]+")]
#[logos(skip(br"[;#][^\n]*", allow_greedy = true))]
#[logos(subpattern plain = br#""[^"\\\n]*""#)]
#[logos(subpattern escaped = br#""([^"\\]|\\(?s:.))*""#)]
#[logos(subpattern mark = br"_\([ \t]*")]
#[logos(subpattern letter = br#"[^ \t\x0B\x0C\n,;#"}\\$'*]|\\[^\n]"#)]
pub enum TokenKind {
    /// With the blank lines after it, and the next line's indentation.
    #[regex(br"\n[ \t\n]*")]
    Newline,
    #[token(b",")]
    Comma,
    #[token(b"{", priority = 9)]
    Open,
    #[token(b"}")]
    Close,
    /// On one line, and with no escape: most of a ruleset's text.
    #[regex(br"(?&plain)", priority = 9)]
    PlainString,
    #[regex(br"(?&escaped)")]
    String,
    #[regex(br"(?&mark)(?&plain)\)?", priority = 19)]
    PlainTranslated,
    #[regex(br"(?&mark)(?&escaped)\)?")]
    Translated,
    /// From an opening quote to the end of its line.
    #[regex(br#"(?&mark)?""#)]
    Unclosed,
    #[regex(br"\$([^$\\]|\\(?s:.))*\$")]
    Raw,
    #[regex(br"'[^'\n]*'")]
    Single,
    #[regex(br"\*[^*\n]*\*")]
    FileText,
    /// Whatever fits nothing else.
    #[regex(br#"([^ \t\x0B\x0C\n,;#"{}\\$'*]|\\[^\n])((?&letter)|[$'*])*\\?"#)]
    #[regex(br"[$'*](?&letter)*\\?|\\")]
    Word,
    Section,
    Include,
    /// Up to and with its `=`.
    Key,
}

/// The tokens that only start a line.
#[derive(Logos)]
#[logos(utf8 = false)]
enum LineStart {
    #[regex(br"\[[^\]\n]*\]?")]
    Section,
    #[regex(br#"\*include[ \t"]"#)]
    Include,
    #[regex(br#"[^\[{$'*=\n";#][^=\n";#]*="#)]
    Key,
}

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
    let mut lexer = lexer_at(text, text.len() - text.trim_start_matches([' ', '\t']).len());
    let (mut tokens, mut run, mut starts_line) = (Vec::new(), 0, true);
    while let Some((kind, range)) = if starts_line { first_of_line(&mut lexer, text) } else { next(&mut lexer, text) } {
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

fn lexer_at(text: &str, offset: usize) -> Lexer<'_, TokenKind> {
    let mut lexer = TokenKind::lexer(text.as_bytes());
    lexer.bump(offset);
    lexer
}

fn first_of_line<'a>(lexer: &mut Lexer<'a, TokenKind>, text: &'a str) -> Option<(TokenKind, Range<usize>)> {
    let rest = lexer.remainder();
    if let [b'"' | b';', ..] = rest {
        return next(lexer, text);
    }
    let mut line = LineStart::lexer(rest);
    let (kind, length) = match line.next() {
        Some(Ok(LineStart::Section)) => (TokenKind::Section, line.slice().trim_ascii_end().len()),
        Some(Ok(LineStart::Include)) => (TokenKind::Include, "*include".len()),
        Some(Ok(LineStart::Key)) => (TokenKind::Key, line.span().end),
        Some(Err(())) | None => return next(lexer, text),
    };
    let start = lexer.span().end;
    lexer.bump(length);
    Some((kind, start..start + length))
}

fn next<'a>(lexer: &mut Lexer<'a, TokenKind>, text: &'a str) -> Option<(TokenKind, Range<usize>)> {
    let kind = match lexer.next() {
        Some(Ok(kind)) => kind,
        Some(Err(())) => TokenKind::Word,
        None => return None,
    };
    let Range { start, end } = lexer.span();
    match kind {
        TokenKind::Newline => return Some((kind, start..start + 1)),
        TokenKind::String | TokenKind::Translated if !ends_value(text, end) => {}
        TokenKind::Unclosed => {}
        _ => return Some((kind, start..end)),
    }
    let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
    *lexer = lexer_at(text, line_end);
    Some((TokenKind::Unclosed, start..line_end))
}

/// Whether a string that spans lines may end here. If not, its closing quote is really the next string's opening one.
fn ends_value(text: &str, end: usize) -> bool {
    let after = text[end..].trim_start_matches([' ', '\t']);
    text[..end].ends_with(')') || after.is_empty() || after.starts_with(['\n', ',', ')', ';', '#', '}'])
}

/// Whether the token is the first thing on its line, with no space before it.
pub(super) fn starts_line(token: Token, sources: &Sources) -> bool {
    let before = &sources[token.span.file].text[..token.span.range().start];
    before.is_empty() || before.ends_with('\n')
}
