//! Markdown in which a ruleset's text stays text.

use effects_core::text::{brief, markdown};

/// Lines of rules.
pub(super) fn rules(lines: impl IntoIterator<Item = String>) -> String {
    block("rules", lines)
}

pub(super) fn block(language: &str, lines: impl IntoIterator<Item = String>) -> String {
    let text = lines.into_iter().map(|line| brief(&line)).collect::<Vec<_>>().join("\n");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// Plain text, in which a blank line starts a paragraph.
pub(super) fn prose(text: &str) -> String {
    paragraphs(text.split("\n\n").map(markdown))
}

/// Those of `parts` that are not empty.
pub(super) fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}
