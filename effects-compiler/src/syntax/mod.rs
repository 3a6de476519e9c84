//! Freeciv's section-file syntax: sections, keys, vectors, tables and includes. It knows nothing of games.

mod assemble;
mod document;
mod includes;
mod level_comments;
pub mod lints;
mod parser;
mod tokens;
mod values;

pub use assemble::mended_section_name;
pub use document::{Data, Document, Entry, Record, Section, Table, Value};
pub use level_comments::LevelComments;
pub use values::comma_after;

use crate::diagnostic::Report;
use crate::source::{FileId, Sources};

/// Where the versions of the syntax differ in ways that change a ruleset's meaning.
#[derive(Clone, Copy, Debug)]
pub struct Flavor {
    /// Entries before the first section.
    pub stray_entries: Handling,
    /// Keys, columns and section names with characters other than letters, digits and `_.,-[]`.
    pub odd_names: Handling,
    /// An unquoted word as a value. It is never kept.
    pub bare_words: Handling,
    /// `'text'`.
    pub single_quotes: Handling,
    /// Whether `\\` in a string is one backslash. If not, it vanishes.
    pub keeps_backslash: bool,
    /// Whether an integer with a leading 0 is octal.
    pub octal: bool,
    /// Whether to go beyond every Freeciv version: a repeated header starts another section, and
    /// words between a key and its `=` are an error, as is a missing `*file*`.
    pub is_pedantic: bool,
}

/// What a version does with something doubtful.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    Keep,
    /// The file loads without it, and we warn.
    Drop,
    Refuse,
}

impl Flavor {
    /// Whatever is doubtful is an error.
    pub const STRICT: Self = Self {
        stray_entries: Handling::Refuse,
        odd_names: Handling::Refuse,
        bare_words: Handling::Refuse,
        single_quotes: Handling::Refuse,
        keeps_backslash: true,
        octal: false,
        is_pedantic: false,
    };
}

/// Reads files into documents, and cuts each file into tokens only once.
#[derive(Debug, Default)]
pub struct Reader {
    tokens: tokens::Cache,
}

impl Reader {
    /// Reads `file` and what it includes. A part with a mistake is marked, and the rest is whole.
    pub fn read(&mut self, sources: &mut Sources, file: FileId, flavor: Flavor, report: &mut Report) -> Document {
        let spliced = includes::splice(sources, &mut self.tokens, file, report);
        let mut document = parser::parse(&spliced.tokens, sources, flavor, report);
        document.is_refused = spliced.is_refused;
        document.missing_includes = spliced.missing;
        document
    }

    /// Reads `file` alone and in silence, to learn which dialect it is in.
    pub fn skim(&mut self, sources: &mut Sources, file: FileId) -> Document {
        let tokens = includes::without_includes(&self.tokens.of(sources, file));
        let flavor = Flavor { odd_names: Handling::Keep, single_quotes: Handling::Keep, ..Flavor::STRICT };
        parser::parse(&tokens, sources, flavor, &mut Report::default())
    }
}
