//! Lints about a file's text.

pub mod dropped_text;
pub mod missing_file;
pub mod misspelt_boolean;
pub mod unclosed_translation;
pub mod unknown_lint;
