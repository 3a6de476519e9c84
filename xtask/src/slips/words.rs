//! Cuts a section file into the words that a slip can spoil.
//!
//! This does not use the compiler's parser, so that a blind spot there is none here.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// What is between the brackets.
    Section,
    Key,
    /// With its quotes. It ends on the line where it starts.
    Text,
    Number,
    Boolean,
    /// One character of punctuation, or a quote of a text that has several lines.
    Mark,
}

pub struct Word<'a> {
    pub class: Class,
    pub text: &'a str,
    /// From 0.
    pub line: usize,
    /// The bytes in its line.
    pub range: Range<usize>,
    /// The last key before it, and how many values come before it on its line.
    pub place: (&'a str, usize),
}

pub fn split<'a>(lines: &[&'a str]) -> Vec<Word<'a>> {
    let (mut words, mut key, mut in_long_text) = (Vec::new(), "", false);
    for (line, content) in lines.iter().enumerate() {
        let (mut at, mut values) = (0, 0);
        if in_long_text {
            let Some(quote) = closing_quote(content) else { continue };
            words.push(Word { class: Class::Mark, text: "\"", line, range: quote..quote + 1, place: (key, 0) });
            (at, in_long_text) = (quote + 1, false);
        }
        while !in_long_text && let Some(first) = content[at..].chars().next().filter(|first| !";#".contains(*first)) {
            let rest = &content[at..];
            let (class, length) = first_word(rest, first, content[..at].trim() == "[");
            let text = &rest[..length];
            in_long_text = text == "\"";
            if let Some(class) = class {
                if matches!(class, Class::Key | Class::Section) {
                    key = if class == Class::Key { text } else { "" };
                }
                words.push(Word { class, text, line, range: at..at + length, place: (key, values) });
                values += usize::from(matches!(class, Class::Text | Class::Number | Class::Boolean));
            }
            at += length;
        }
    }
    words
}

/// Its class, if it has one, and its length.
fn first_word(rest: &str, first: char, follows_bracket: bool) -> (Option<Class>, usize) {
    let bare = rest.find(|c: char| !c.is_alphanumeric() && !"_.-".contains(c)).unwrap_or(rest.len());
    match first {
        _ if follows_bracket && first != ']' => (Some(Class::Section), rest.find(']').unwrap_or(rest.len())),
        '"' => closing_quote(&rest[1..]).map_or((Some(Class::Mark), 1), |quote| (Some(Class::Text), quote + 2)),
        _ if bare == 0 => ((!first.is_whitespace()).then_some(Class::Mark), first.len_utf8()),
        _ if rest[bare..].trim_start().starts_with('=') => (Some(Class::Key), bare),
        _ if matches!(&rest[..bare], "TRUE" | "FALSE") => (Some(Class::Boolean), bare),
        _ => (rest[..bare].parse::<i64>().is_ok().then_some(Class::Number), bare),
    }
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_the_inside_of_long_texts_have_no_words() {
        let lines = ["[unit_a] ; b = 1", r#"cost = -3, "x;\"y", TRUE"#, r#"help = _("one\"#, "two = 2", r#"three")"#];
        let words: Vec<_> = super::split(&lines).iter().map(|word| word.text).collect();
        assert_eq!(words.join(" "), r#"[ unit_a ] cost = -3 , "x;\"y" , TRUE help = ( " " )"#);
    }
}
