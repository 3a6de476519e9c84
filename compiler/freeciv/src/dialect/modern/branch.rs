//! The branches of Freeciv21. They share one `options` string, so only the `dialect` option tells them apart.

use Branch::{Any, Development, V3_0, V3_1};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Branch {
    /// Takes what any branch takes. Every other version has this one.
    #[default]
    Any,
    V3_0,
    V3_1,
    Development,
}

impl Branch {
    /// `dialect` is as the option spells it.
    #[must_use]
    pub fn of_dialect(dialect: &str) -> Self {
        [V3_0, V3_1, Development].into_iter().find(|branch| branch.dialect() == dialect).unwrap_or(Any)
    }

    #[must_use]
    pub const fn dialect(self) -> &'static str {
        match self {
            Any => "freeciv21",
            V3_0 => "freeciv21-3.0",
            V3_1 => "freeciv21-3.1",
            Development => "freeciv21-dev",
        }
    }

    /// Whether it takes what `branch` takes.
    #[must_use]
    pub fn covers(self, branch: Self) -> bool {
        self == Any || self == branch
    }
}
