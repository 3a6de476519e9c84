//! What only some branches of Freeciv21 have.

use super::lists::List;
use crate::dialect::modern::branch::Branch::{self, Development, V3_0, V3_1};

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

/// The branches that have an effect, unless all or none do.
pub fn with_effect(effect: &str) -> Option<&'static [Branch]> {
    EFFECTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(effect)).map(|&(_, branches)| branches)
}

/// The one branch that has a name, and how it spells that.
pub fn with_name(list: List, typed: &str) -> Option<(Branch, &'static str)> {
    let found = NAMES.iter().find(|&&(owner, name, _)| owner == list && name.eq_ignore_ascii_case(typed));
    found.map(|&(_, name, branch)| (branch, name))
}

pub fn own_names(own: Branch) -> impl Iterator<Item = (List, &'static str)> {
    NAMES.iter().filter(move |&&(.., branch)| branch == own).map(|&(list, name, _)| (list, name))
}
