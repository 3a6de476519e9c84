//! Keeps a ruleset's text from acting as anything but text.

/// Whether a character could move the cursor, start a line or reorder what is around it.
#[must_use]
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

/// One line of Markdown that shows `text` as it is: no links, code, HTML or lists.
#[must_use]
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || is_control(c)).filter(|word| !word.is_empty()) {
        let starts_line = escaped.is_empty();
        if !starts_line {
            escaped.push(' ');
        }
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
                '.' | ')' => starts_line && before.bytes().all(|byte| byte.is_ascii_digit()),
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
