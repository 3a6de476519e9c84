//! What each action is aimed at, and the enablers that allow it.

use effects_freeciv::dialect::modern::Version::{self, F21, V3_1};
use effects_freeciv::dialect::modern::{List, TableReader};
use effects_freeciv::syntax::{Section, Value};

use super::places::{ENABLER, enablers_file};
use crate::ruleset::Ruleset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    City,
    Unit,
    Stack,
    Tile,
    Extras,
    Itself,
}

/// The word for each, and that of Freeciv21.
const WORDS: [(Target, &str, Option<&str>); 6] = [
    (Target::City, "City", Some("individual cities")),
    (Target::Unit, "Unit", Some("individual units")),
    (Target::Stack, "Stack", Some("unit stacks")),
    (Target::Tile, "Tile", Some("tiles")),
    (Target::Extras, "Extras", None),
    (Target::Itself, "Self", Some("itself")),
];

/// The first line that has an action counts. All other actions are aimed at cities.
const USUAL_TARGETS: &[(Target, &str)] = &[
    (Target::City, "Disband Unit Recover"),
    (Target::Itself, "Disband Unit, Convert Unit, Fortify, Unit Make Homeless"),
    (Target::Extras, "Conquer Extras"),
    (
        Target::Stack,
        "Attack, Suicide Attack, Bombard, Capture Units, Collect Ransom, Nuke Units, Spy Attack, Wipe Units",
    ),
    (
        Target::Tile,
        "Build, Clean, Cultivate, Enter Hut, Explode Nuclear, Found City, Frighten Hut, Paradrop Unit, Pillage, Plant, \
         Teleport, Transform Terrain, Transport Disembark, Unit Move",
    ),
    (Target::Unit, "Bribe Unit, Expel Unit, Heal Unit, Sabotage Unit, Transport, User Action"),
];

/// Whether `action` starts with one of `stems`, which commas part. So "Bombard" stands for "Bombard 2" as well.
pub(crate) fn is_among(action: &str, stems: &str) -> bool {
    stems.split(", ").any(|stem| action.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)))
}

/// Each enabler of an action that the version has, with that action as it is written.
pub(crate) fn enablers<'a>(ruleset: &Ruleset<'a>, names: &TableReader<'a>) -> Vec<(&'a str, &'a Section)> {
    let sections = ruleset.sections(enablers_file(ruleset.version), ENABLER);
    let named = sections.filter_map(|section| Some((section.text("action")?, section)));
    named.filter(|(action, _)| names.position(List::Action, action).is_some()).collect()
}

/// What one ruleset says of its actions.
pub(crate) struct Settings<'a> {
    version: Version,
    /// The section `[actions]`.
    pub section: Option<&'a Section>,
}

impl<'a> Settings<'a> {
    pub fn of(ruleset: &Ruleset<'a>) -> Self {
        Self { version: ruleset.version, section: ruleset.section(enablers_file(ruleset.version), "actions") }
    }

    /// The value that chooses the action's target, if the version lets a ruleset choose.
    pub fn choice_of_target(&self, action: &str) -> Option<&'a Value> {
        let is_chosen = (self.version >= F21 && is_among(action, "User Action"))
            || (self.version >= V3_1 && is_among(action, "Explode Nuclear, Nuke City, Pillage"));
        let section = self.section.filter(|_| is_chosen)?;
        section.value(&format!("{}_target_kind", action.to_lowercase().replace(' ', "_")))
    }

    pub fn target(&self, action: &str) -> Target {
        let chosen = self.choice_of_target(action).and_then(Value::text).and_then(|word| {
            WORDS
                .iter()
                .find(|&&(_, usual, forked)| if self.version == F21 { forked == Some(word) } else { usual == word })
        });
        match chosen {
            Some(&(target, ..)) => target,
            // It shares its default with Explode Nuclear.
            None if self.version >= V3_1 && is_among(action, "Nuke City") => Target::Tile,
            None => USUAL_TARGETS.iter().find(|(_, stems)| is_among(action, stems)).map_or(Target::City, |line| line.0),
        }
    }
}
