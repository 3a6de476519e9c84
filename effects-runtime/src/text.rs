//! Keeps a ruleset's text from acting as anything but text where a game shows it.

use core::fmt::{self, Display, Write};

/// Whether a character could move the cursor, start a line or reorder the text after it.
#[must_use]
pub fn is_disruptive(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Shows text with its disruptive characters spelt out.
pub struct Shown<'a>(pub &'a str);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.contains(is_disruptive) {
            return f.pad(self.0);
        }
        self.0.chars().try_for_each(|c| if is_disruptive(c) { c.escape_default().fmt(f) } else { f.write_char(c) })
    }
}
