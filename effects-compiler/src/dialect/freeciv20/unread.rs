//! Finds the sections and keys of buildings.ruleset that the engine passes over.

use crate::diagnostic::{Problem, Report, closest};
use crate::dialect::lints::{misspelt_key, misspelt_section};
use crate::syntax::{Document, Section};

/// Those that bear on the rules or on a building's attributes.
const READ_KEYS: [&str; 8] =
    ["name", "tech_req", "bldg_req", "obsolete_by", "is_wonder", "build_cost", "upkeep", "effect"];
/// A game may add keys of its own, so only those that are close to a known one are reported.
const OTHER_KEYS: [&str; 12] = [
    "graphic",
    "graphic_alt",
    "terr_gate",
    "spec_gate",
    "equiv_range",
    "equiv_dupl",
    "equiv_repl",
    "replaced_by",
    "sabotage",
    "sound",
    "sound_alt",
    "helptext",
];

pub(super) fn check(document: &Document, report: &mut Report) {
    for section in &document.sections {
        if section.name.starts_with("building_") {
            report.extend(misspelt_keys(section));
        } else if !section.name.starts_with("group_") {
            let is_building = section.table("effect").is_some() || section.entry("build_cost").is_some();
            let typed = section.name.split('_').next().unwrap_or_default();
            let prefix = is_building
                .then_some("building")
                .or(section.table("elements").map(|_| "group"))
                .or_else(|| closest(typed, ["building", "group"]));
            // Without a building's or a group's marks, it may be the engine's or the game's own.
            report.extend(prefix.and_then(|prefix| misspelt_section::check(section, Some(prefix), document)));
        }
    }
}

fn misspelt_keys(section: &Section) -> impl Iterator<Item = Problem> {
    let known = || READ_KEYS.into_iter().chain(OTHER_KEYS);
    section.entries.iter().filter(move |entry| known().all(|key| key != entry.key)).filter_map(move |entry| {
        // A missing name is an error of its own.
        let near = closest(&entry.key, known()).filter(|near| *near != "name" && section.entry(near).is_none())?;
        Some(misspelt_key::key(section, &entry.key, entry.key_span, Some(near), &READ_KEYS, "Freeciv 2.0"))
    })
}
