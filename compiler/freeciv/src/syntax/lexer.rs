//! Finds the kind and the end of one token.
//!
//! It reads bytes. Each token ends beside an ASCII character, so never inside another.
//! It is written out because a lexer generator would add a fifth to every user's first build.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// With the blank lines after it, and the next line's indentation.
    Newline,
    Comma,
    Open,
    Close,
    /// On one line, and with no escape: most of a ruleset's text.
    PlainString,
    String,
    /// `_("Temple")`, where the string is plain. The last bracket may be missing.
    PlainTranslated,
    Translated,
    /// From an opening quote to the end of its line.
    Unclosed,
    /// `$text$`
    Raw,
    /// `'text'`
    Single,
    /// `*file*`
    FileText,
    /// Whatever fits nothing else.
    Word,
    Section,
    Include,
    /// Up to and with its `=`.
    Key,
}

/// The end of the run of bytes that match a pattern, or that do not.
///
/// A closure would cost a call for each byte, since Cargo builds a procedural macro unoptimised.
macro_rules! skip {
    ($text:expr, $start:expr, while $pattern:pat) => {
        skip!($text, $start, $pattern, true)
    };
    ($text:expr, $start:expr, until $pattern:pat) => {
        skip!($text, $start, $pattern, false)
    };
    ($text:expr, $start:expr, $pattern:pat, $matches:literal) => {{
        let mut end = $start;
        while end < $text.len() && matches!($text[end], $pattern) == $matches {
            end += 1;
        }
        end
    }};
}

/// Where the next token starts, past blanks and a comment.
pub(super) fn start(text: &[u8], offset: usize) -> usize {
    let offset = skip!(text, offset, while b' ' | b'\t' | b'\x0B' | b'\x0C');
    if offset < text.len() && matches!(text[offset], b';' | b'#') { line_end(text, offset) } else { offset }
}

/// One of the tokens that only start a line.
pub(super) fn first_of_line(text: &[u8], start: usize) -> Option<(TokenKind, usize)> {
    const INCLUDE: &[u8] = b"*include";
    match text.get(start)? {
        b'[' => {
            let end = skip!(text, start, until b']' | b'\n');
            let end = if text.get(end) == Some(&b']') { end + 1 } else { text[..end].trim_ascii_end().len() };
            Some((TokenKind::Section, end))
        }
        b'*' => {
            let after = text[start..].strip_prefix(INCLUDE)?;
            matches!(after, [b' ' | b'\t' | b'"', ..]).then_some((TokenKind::Include, start + INCLUDE.len()))
        }
        b'{' | b'$' | b'\'' | b'=' | b'"' | b';' => None,
        _ => {
            let end = skip!(text, start, until b'=' | b'\n' | b'"' | b';' | b'#');
            (text.get(end) == Some(&b'=')).then_some((TokenKind::Key, end + 1))
        }
    }
}

/// The token whose first byte is at `start`.
pub(super) fn token(text: &[u8], start: usize) -> (TokenKind, usize) {
    match text[start] {
        b'\n' => (TokenKind::Newline, skip!(text, start, while b' ' | b'\t' | b'\n')),
        b',' => (TokenKind::Comma, start + 1),
        b'{' => (TokenKind::Open, start + 1),
        b'}' => (TokenKind::Close, start + 1),
        b'"' => string(text, start),
        b'_' => translated(text, start).unwrap_or_else(|| word(text, start)),
        b'$' => past_closing(text, start + 1, b'$').map_or_else(|| word(text, start), |end| (TokenKind::Raw, end)),
        b'\'' => enclosed(text, start, TokenKind::Single, skip!(text, start + 1, until b'\'' | b'\n')),
        b'*' => enclosed(text, start, TokenKind::FileText, skip!(text, start + 1, until b'*' | b'\n')),
        _ => word(text, start),
    }
}

fn line_end(text: &[u8], offset: usize) -> usize {
    skip!(text, offset, until b'\n')
}

fn string(text: &[u8], start: usize) -> (TokenKind, usize) {
    let plain_end = skip!(text, start + 1, until b'"' | b'\\' | b'\n');
    if plain_end < text.len() && text[plain_end] == b'"' {
        return (TokenKind::PlainString, plain_end + 1);
    }
    match past_closing(text, plain_end, b'"') {
        Some(end) if ends_value(text, end) => (TokenKind::String, end),
        _ => (TokenKind::Unclosed, line_end(text, start)),
    }
}

fn translated(text: &[u8], start: usize) -> Option<(TokenKind, usize)> {
    let quote = skip!(text, start + 2, while b' ' | b'\t');
    if quote >= text.len() || text[start + 1] != b'(' || text[quote] != b'"' {
        return None;
    }
    let (kind, end) = string(text, quote);
    let with_bracket = end + usize::from(end < text.len() && text[end] == b')');
    Some(match kind {
        TokenKind::PlainString => (TokenKind::PlainTranslated, with_bracket),
        TokenKind::String => (TokenKind::Translated, with_bracket),
        _ => (kind, end),
    })
}

/// Just past the first `mark` from `offset` that has no backslash before it.
fn past_closing(text: &[u8], mut offset: usize, mark: u8) -> Option<usize> {
    while offset < text.len() && text[offset] != mark {
        offset += if text[offset] == b'\\' { 2 } else { 1 };
    }
    (offset < text.len()).then_some(offset + 1)
}

/// Whether a string that spans lines may end here. If not, its closing quote is really the next string's opening one.
fn ends_value(text: &[u8], end: usize) -> bool {
    matches!(text.get(skip!(text, end, while b' ' | b'\t')), None | Some(b'\n' | b',' | b')' | b';' | b'#' | b'}'))
}

/// A token between two equal marks on one line, if the second is at `closing` and the word there is no longer.
fn enclosed(text: &[u8], start: usize, kind: TokenKind, closing: usize) -> (TokenKind, usize) {
    let word = word(text, start);
    if text.get(closing) == Some(&text[start]) && closing + 1 >= word.1 { (kind, closing + 1) } else { word }
}

fn word(text: &[u8], start: usize) -> (TokenKind, usize) {
    let starts_with_mark = matches!(text[start], b'$' | b'\'' | b'*');
    let mut end = start + usize::from(starts_with_mark);
    while end < text.len() {
        end += match text[end] {
            b' ' | b'\t' | b'\x0B' | b'\x0C' | b'\n' | b',' | b';' | b'#' | b'"' | b'}' => break,
            b'$' | b'\'' | b'*' if starts_with_mark => break,
            b'\\' if !matches!(text.get(end + 1), None | Some(b'\n')) => 2,
            _ => 1,
        };
    }
    (TokenKind::Word, end)
}

#[cfg(test)]
mod tests {
    use super::TokenKind::*;

    #[test]
    fn a_token_has_its_kind_and_its_end() {
        for (text, kind, token) in [
            ("\n \n\tx", Newline, "\n \n\t"),
            (r#""é", 1"#, PlainString, r#""é""#),
            ("\"a\\\"\nb\" ; c", String, "\"a\\\"\nb\""),
            ("\"a\nb = \"c\"", Unclosed, "\"a"),
            ("\"a\\", Unclosed, "\"a\\"),
            (r#"_( "a"), 1"#, PlainTranslated, r#"_( "a")"#),
            (r#"_("a\n", 1"#, Translated, r#"_("a\n""#),
            ("_(a) b", Word, "_(a)"),
            ("_", Word, "_"),
            ("$a\\$\n$b", Raw, "$a\\$\n$"),
            ("$a'b", Word, "$a"),
            ("'a b'c", Single, "'a b'"),
            ("'a\\'b c", Word, "'a\\'b"),
            ("*a b*", FileText, "*a b*"),
            ("*a\nb*", Word, "*a"),
            ("a{'\\ b}", Word, "a{'\\ b"),
            ("a\\\nb", Word, "a\\"),
        ] {
            assert_eq!(super::token(text.as_bytes(), 0), (kind, token.len()), "{text:?}");
        }
    }

    #[test]
    fn some_tokens_only_start_a_line() {
        for (text, expected) in [
            ("[a b] c", Some((Section, 5))),
            ("[a \nb]", Some((Section, 2))),
            ("*include\"a\"", Some((Include, 8))),
            ("*included = 1", None),
            ("a, b = c = 1", Some((Key, 6))),
            ("a ; b = 1", None),
            ("{ a = 1", None),
        ] {
            assert_eq!(super::first_of_line(text.as_bytes(), 0), expected, "{text:?}");
        }
    }
}
