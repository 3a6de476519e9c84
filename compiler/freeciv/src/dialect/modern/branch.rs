//! The branches of Freeciv21. They share one `options` string, so only the `dialect` option tells them apart.

use super::tables::lists::List;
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

/// The effects that only some branches have.
const EFFECTS: &[(&str, &[Branch])] = &[
    ("Enemy_Citizen_Unhappy_Pct", &[V3_0, V3_1]),
    ("Growth_Surplus_Pct", &[V3_1, Development]),
    ("Pollu_Trade_Pct", &[V3_1, Development]),
    ("Per_Citizen_Unhappy_Pct", &[Development]),
    ("Unit_Reachable", &[Development]),
];

/// The built-in names that only one branch has.
const NAMES: &[(List, &str, Branch)] =
    &[(List::Intelligence, "Infra Points", V3_0), (List::Setting, "homeless_gold_upkeep", Development)];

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

    /// The branches that have an effect, unless all or none do.
    pub(super) fn with_effect(effect: &str) -> Option<&'static [Self]> {
        EFFECTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(effect)).map(|&(_, branches)| branches)
    }

    /// The one branch that has a name, and how it spells that.
    pub(super) fn with_name(list: List, typed: &str) -> Option<(Self, &'static str)> {
        let found = NAMES.iter().find(|&&(owner, name, _)| owner == list && name.eq_ignore_ascii_case(typed));
        found.map(|&(_, name, branch)| (branch, name))
    }

    pub(super) fn own_names(self) -> impl Iterator<Item = (List, &'static str)> {
        NAMES.iter().filter(move |&&(.., branch)| branch == self).map(|&(list, name, _)| (list, name))
    }
}
