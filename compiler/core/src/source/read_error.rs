//! Why a file could not be had.

use std::io;

/// Why a file could not be had. Paths are as messages show them.
#[derive(Debug)]
pub enum ReadError {
    Missing {
        tried: Vec<String>,
    },
    /// A folder has none of [`RULES_FILES`](super::RULES_FILES).
    NoRulesFile,
    OutsideDataPath,
    /// This link, which is within the data path, leads out of it.
    LinkLeadsOut(String),
    NotAFile,
    /// It holds a zero byte, as binary files do, and UTF-16 without a byte order mark.
    NotText,
    TooLarge,
    Unreadable(io::Error),
}
