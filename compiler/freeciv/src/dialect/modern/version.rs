//! The versions, and the ways in which they differ apart from their tables.

use std::ops::RangeInclusive;

use super::branch::Branch;
use super::negation::Negation;
use crate::syntax::{Flavor, Handling};
use Version::{F21, V2_1, V2_2, V2_3, V2_4, V2_5, V2_6, V3_0, V3_1, V3_2};

/// In order of descent: Freeciv21 was forked between 3.0 and 3.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V2_1,
    V2_2,
    V2_3,
    V2_4,
    V2_5,
    V2_6,
    V3_0,
    F21,
    V3_1,
    V3_2,
}

pub type Versions = RangeInclusive<Version>;

/// Those of the versions in their order, and then those of the branches.
pub const NAMES: &[&str] = &[
    "2.1",
    "2.2",
    "2.3",
    "2.4",
    "2.5",
    "2.6",
    "3.0",
    "freeciv21",
    "3.1",
    "3.2",
    Branch::V3_0.dialect(),
    Branch::V3_1.dialect(),
    Branch::Development.dialect(),
];

impl Version {
    pub const ALL: [Self; 10] = [V2_1, V2_2, V2_3, V2_4, V2_5, V2_6, V3_0, F21, V3_1, V3_2];

    pub fn named(name: &str) -> Option<Self> {
        let is_branch = Branch::of_dialect(name) != Branch::Any;
        Self::ALL.into_iter().find(|version| version.name() == name).or(is_branch.then_some(F21))
    }

    /// As the `dialect` option spells it.
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    pub fn flavor(self) -> Flavor {
        let is_old = self <= V2_2;
        Flavor {
            stray_entries: Handling::Drop,
            odd_names: if is_old { Handling::Keep } else { Handling::Drop },
            bare_words: if is_old { Handling::Refuse } else { Handling::Drop },
            single_quotes: if is_old { Handling::Keep } else { Handling::Drop },
            keeps_backslash: self == F21,
            octal: self == F21,
            boolean_prefixes: !is_old && self != F21,
            ..Flavor::STRICT
        }
    }

    pub fn skips_missing_includes(self) -> bool {
        self <= V2_2
    }

    pub fn has_rule_names(self) -> bool {
        self >= V2_3
    }

    /// Whether a value of the wrong type gives the default. Otherwise it stops the engine.
    pub fn forgives_wrong_types(self) -> bool {
        self >= V2_3
    }

    pub fn has_digits_as_booleans(self) -> bool {
        self <= V2_4
    }

    /// The keys that may name a rule's effect, in order of preference.
    pub fn effect_keys(self) -> &'static [&'static str] {
        match self {
            V2_1 | V2_2 | V2_3 | V2_4 => &["name"],
            V2_5 | V2_6 => &["type", "name"],
            V3_0 | F21 | V3_1 | V3_2 => &["type"],
        }
    }

    /// A rule's other keys, apart from its tables.
    pub fn rule_keys(self) -> &'static [&'static str] {
        match self {
            V3_2 => &["value", "multiplier", "comment"],
            _ if self >= V2_6 => &["value", "multiplier"],
            _ => &["value"],
        }
    }

    pub fn has_nreqs(self) -> bool {
        self <= V2_6
    }

    /// Whether a row is turned round by `present`, and not by `negated`.
    pub fn has_present(self) -> bool {
        self >= V2_6
    }

    pub(super) fn negation(self) -> Negation {
        if self.has_present() { Negation::PRESENT } else { Negation::NEGATED }
    }

    pub fn columns(self) -> &'static [&'static str] {
        if self.has_present() {
            &["type", "name", "range", "survives", "present", "quiet"]
        } else {
            &["type", "name", "range", "survives", "negated"]
        }
    }

    /// How many rows a table of requirements may have.
    pub fn most_requirements(self) -> usize {
        match self {
            V2_1 => 4,
            V2_2 | V2_3 | V2_4 | V2_5 => 10,
            V2_6 | V3_0 | F21 => 20,
            V3_1 | V3_2 => 40,
        }
    }

    pub fn has_user_effect_sections(self) -> bool {
        self >= V3_2
    }

    /// Whether an unknown range word stands for the type's usual range.
    pub fn forgives_unknown_ranges(self) -> bool {
        self <= F21
    }

    /// Whether a requirement that makes no sense counts as true.
    pub fn forgives_invalid_requirements(self) -> bool {
        self <= V2_3
    }

    /// Whether `survives` may be set where it means nothing.
    pub fn forgives_survives(self) -> bool {
        self <= V2_4
    }

    /// Whether a test of an absent target is unknown, so that its negation fails too.
    pub fn has_unknown(self) -> bool {
        self >= V2_3
    }

    /// Whether a negated `UnitClass` fails without a unit, as its like do from 2.3.
    pub fn has_unknown_classes(self) -> bool {
        self >= V2_5
    }

    pub fn has_unknown_buildings(self) -> bool {
        self >= V2_4
    }

    /// Whether `obsolete_by` is a table of requirements, and not one tech.
    pub fn has_obsolescence_tables(self) -> bool {
        self >= V2_6
    }

    /// Whether a building at the range Local must also stand in the target city.
    pub fn needs_local_building_built(self) -> bool {
        self <= V2_5
    }

    /// Whether a tech at the range World must be known now, unless it `survives`.
    pub fn world_forgets_techs(self) -> bool {
        self >= V2_6
    }

    /// Whether too little culture at the range Traderoute is false. Otherwise it is unknown.
    pub fn denies_trade_culture(self) -> bool {
        self >= V3_1
    }

    /// Whether too few foreigners are false without a city, and unknown at the range Traderoute.
    pub fn doubts_trade_foreigners(self) -> bool {
        self == F21
    }

    /// Whether the target tile is the range Tile, and not Local.
    pub fn has_tile_range(self) -> bool {
        self >= V3_2
    }

    /// Whether a terrain has a `class`. Otherwise the sea is told by a flag.
    pub fn has_terrain_class_key(self) -> bool {
        self >= V2_5
    }

    /// Whether `[options]` of terrain.ruleset can forbid irrigation, mines and roads.
    pub fn has_terrain_options(self) -> bool {
        self <= V2_4
    }

    /// Whether a terrain can be irrigated or mined when that has a time, whatever its result.
    pub fn alters_terrain_by_time(self) -> bool {
        self >= V3_1
    }

    /// Whether units on sentry, on their way or exploring count as idle.
    pub fn has_wide_idleness(self) -> bool {
        self >= V3_1
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if *self == F21 { f.write_str("Freeciv21") } else { write!(f, "Freeciv {}", self.name()) }
    }
}
