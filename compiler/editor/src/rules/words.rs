//! Cuts a `.rules` file into its words, numbers and quoted texts, whether or not it could be parsed.

use effects_core::source::Span;
use effects_language::syntax::File;

use super::ruleset::Ruleset;
use crate::answers::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Word,
    Number,
    Text,
}

/// In order. None is within a comment.
pub(super) fn words<'a>(tree: &'a File, text: &'a str) -> impl Iterator<Item = (Span, Form)> + 'a {
    let (code, mut at) = (tree.code.as_bytes(), 0);
    let run = move |from: usize, goes_on: fn(&u8) -> bool| {
        from + code[from..].iter().take_while(|byte| goes_on(byte)).count()
    };
    std::iter::from_fn(move || {
        let start = run(at, |byte| !byte.is_ascii_alphanumeric() && *byte != b'"');
        let (end, form) = match code.get(start)? {
            b'"' => (code.len().min(run(start + 1, |byte| !matches!(byte, b'"' | b'\n')) + 1), Form::Text),
            b'0'..=b'9' => {
                let whole = run(start, u8::is_ascii_digit);
                let has_decimals = matches!(code[whole..], [b'.', b'0'..=b'9', ..]);
                (if has_decimals { run(whole + 1, u8::is_ascii_digit) } else { whole }, Form::Number)
            }
            _ => (run(start, |byte| byte.is_ascii_alphanumeric() || *byte == b'_'), Form::Word),
        };
        at = end;
        // In the code, a curly quote is a straight one and some blanks.
        let start = (0..=start).rfind(|&start| text.is_char_boundary(start))?;
        let end = (end..=text.len()).find(|&end| text.is_char_boundary(end))?;
        Some((Span::new(tree.id, start..end), form))
    })
}

/// The word that the cursor is in, or just after.
pub(super) fn word_at(ruleset: &Ruleset, at: Position) -> Option<Span> {
    let mut all = words(ruleset.tree(at.file)?, &ruleset.sources[at.file].text);
    all.find(|&(span, form)| form == Form::Word && at.touches(span)).map(|(span, _)| span)
}
