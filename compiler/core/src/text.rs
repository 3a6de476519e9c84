//! Keeps a ruleset's text from acting as anything but text.

/// Whether a character could move the cursor, start a line or reorder what is around it.
#[must_use]
pub fn is_control(c: char) -> bool {
    // A label in Arabic or Hebrew may need these marks, but beside code they mislead.
    effects_runtime::support::is_disruptive(c) || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
}

/// `text` on one line, with its control characters spelt out.
#[must_use]
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `text` for a message: printable, and with its middle left out if it is very long.
#[must_use]
pub fn brief(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 1000;
    if text.len() <= 2 * KEPT_AT_EACH_END {
        return printable(text);
    }
    let (head, tail) = (boundary_before(text, KEPT_AT_EACH_END), boundary_before(text, text.len() - KEPT_AT_EACH_END));
    format!("{}...{}", printable(&text[..head]), printable(&text[tail..]))
}

/// A formula that may be written over several lines, for a message. Its comments are left out.
#[must_use]
pub fn on_one_line(formula: &str) -> String {
    let code = formula.lines().map(|line| line.split('#').next().unwrap_or_default());
    brief(&code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "))
}

/// The last offset up to `offset` at which `text` can be cut.
#[must_use]
pub fn boundary_before(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0)
}

/// The first character that a word processor or a wrong encoding put in place of the one that was
/// typed: what it is, and what to replace it with.
#[must_use]
pub fn lookalike(text: &str) -> Option<(&'static str, &'static str)> {
    if text.is_ascii() {
        return None;
    }
    text.chars().find_map(|c| match c {
        '\u{2018}'..='\u{201f}' | '«' | '»' => Some(("a curly quote", "a straight double quote, `\"`")),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some(("a typographic dash", "a plain minus sign, `-`")),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(("a no-break space", "an ordinary space")),
        '\u{2000}'..='\u{200b}' | '\u{3000}' => Some(("a typographic space", "an ordinary space")),
        '\u{feff}' => Some(("a byte order mark in mid-file", "nothing: delete it")),
        '\u{fffd}' => Some(("bytes that are not UTF-8", "UTF-8 text, by saving the file in that encoding")),
        _ => None,
    })
}

/// One line of Markdown that shows `text` as it is: no links, code, HTML or lists.
#[must_use]
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || is_control(c)).filter(|word| !word.is_empty()) {
        let starts_line = escaped.is_empty();
        if !starts_line {
            escaped.push(' ');
        }
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        for (offset, c) in word.char_indices() {
            let before = &word[..offset];
            let is_markup = match c {
                '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '{' | '$' => true,
                // Within a word an underscore is plain, and rule names are full of them.
                '_' => {
                    !(before.ends_with(char::is_alphanumeric) && word[offset + 1..].starts_with(char::is_alphanumeric))
                }
                '/' => before.ends_with(':'),
                '#' | '+' | '-' | '=' | ':' => starts_line && offset == 0,
                '.' | ')' => starts_line && offset == digits,
                _ => false,
            };
            if is_markup {
                escaped.push('\\');
            }
            escaped.push(c);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_plain_words_are_not() {
        assert_eq!(markdown("Make_Content, in percent."), "Make_Content, in percent.");
        assert_eq!(markdown("    ```\n<b>[x]</b> _a_"), r"\`\`\` \<b\>\[x\]\</b\> \_a\_");
        assert_eq!(markdown("1. see http://x\u{202e}y"), r"1\. see http:\//x y");
        assert_eq!(markdown("# a # b"), r"\# a # b");
    }

    #[test]
    fn controls_are_spelt_out() {
        assert_eq!(printable("é\n\u{1b}[0m\u{202e}"), r"é\n\u{1b}[0m\u{202e}");
    }
}
