//! Mistakes that a ruleset can live with.

/// A kind of mistake with a stable name. Each has a file in the stage that raises it.
#[derive(Debug)]
pub struct Lint {
    pub name: &'static str,
    /// One line, for lists.
    pub summary: &'static str,
    /// Why it matters, for someone who knows no Rust.
    pub explanation: &'static str,
    /// A whole ruleset that raises it, and the same one mended.
    pub bad: &'static str,
    pub good: &'static str,
}

impl Lint {
    /// Whether its examples are `.rules` files, and not section files.
    #[must_use]
    pub fn has_formulas(&self) -> bool {
        ["fact ", "effect ", "kind "].iter().any(|word| self.bad.starts_with(word))
    }

    /// Whether `name` is this lint's, with `-` or `_` between its words.
    #[must_use]
    pub fn is_named(&self, name: &str) -> bool {
        self.name == name.replace('-', "_")
    }
}

/// What a lint does when it finds something. Every lint warns unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LintLevel {
    Allow,
    Warn,
    Deny,
}
