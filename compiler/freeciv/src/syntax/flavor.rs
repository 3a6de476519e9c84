//! The switches of the syntax.

/// Where the versions of the syntax differ in ways that change a ruleset's meaning.
#[derive(Clone, Copy, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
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
    /// Whether a word that starts with TRUE or FALSE is that value.
    pub boolean_prefixes: bool,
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
        boolean_prefixes: false,
        is_pedantic: false,
        unread_keys: &[],
    };
}
