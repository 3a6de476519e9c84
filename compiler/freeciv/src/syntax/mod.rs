//! Freeciv's section-file syntax: sections, keys, vectors, tables and includes. It knows nothing of games.

mod assemble;
mod document;
mod includes;
mod level_comments;
pub mod lints;
mod parser;
mod size;
mod tokens;
mod values;

pub use assemble::mended_section_name;
pub use document::{Data, Document, Entry, Record, Section, Table, Value};
pub use level_comments::LevelComments;
pub use size::RuleForm;
pub use values::comma_after;

use std::collections::HashMap;

use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{FileId, Sources};
use size::Size;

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
    /// Keys that nothing reads. Their syntax is checked, but only one value or a header is kept.
    pub unread_keys: &'static [&'static str],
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
        unread_keys: &[],
    };
}

/// Reads files into documents. It measures each file, and cuts it into tokens, only once.
#[derive(Debug, Default)]
pub struct Reader {
    tokens: tokens::Cache,
    rule_forms: &'static [RuleForm],
    sizes: HashMap<FileId, Size>,
    refusal: Option<Problem>,
}

impl Reader {
    /// A reader that counts rules of these forms.
    #[must_use]
    pub fn new(rule_forms: &'static [RuleForm]) -> Self {
        Self { rule_forms, ..Self::default() }
    }

    /// Reads `file` and what it includes. A part with a mistake is marked, and the rest is whole.
    pub fn read(&mut self, sources: &mut Sources, file: FileId, flavor: Flavor, report: &mut Report) -> Document {
        let spliced = includes::splice(sources, self, file, report);
        let mut document = parser::parse(&spliced.runs(), sources, flavor, report);
        document.is_refused = spliced.is_refused;
        document.missing_includes = spliced.missing;
        document
    }

    /// Reads `file` alone, to learn which dialect it is in.
    pub fn skim(&mut self, sources: &mut Sources, file: FileId, report: &mut Report) -> Document {
        let tokens = self.size_of(sources, file).map(|_| self.tokens.of(sources, file)).unwrap_or_default();
        let flavor = Flavor { odd_names: Handling::Keep, single_quotes: Handling::Keep, ..Flavor::STRICT };
        parser::parse(&includes::without_includes(&tokens), sources, flavor, report)
    }

    /// The limit on size that was passed, if any. Every document since has been empty.
    #[must_use]
    pub fn into_refusal(self) -> Option<Problem> {
        self.refusal
    }

    /// `None` once any file is too large.
    fn size_of(&mut self, sources: &Sources, file: FileId) -> Option<Size> {
        if self.refusal.is_some() {
            return None;
        }
        if !self.sizes.contains_key(&file) {
            let size = self.within_limits(Size::of(file, &sources[file].text, self.rule_forms))?;
            self.sizes.insert(file, size);
        }
        self.sizes.get(&file).cloned()
    }

    fn within_limits<T>(&mut self, outcome: Result<T, Box<Problem>>) -> Option<T> {
        outcome.map_err(|problem| self.refusal = Some(*problem)).ok()
    }
}
