//! Lints that several dialects raise, and those of `+effects-1`.

pub mod misspelt_key;
pub mod misspelt_section;
pub mod never_asked;
pub mod out_of_reach;
pub mod semicolon_for_comma;
pub mod swallowed_row;
pub mod unread_data;
pub mod zero_replacement;
