//! Finds the sections and keys of buildings.ruleset that the engine passes over.

use crate::dialect::lints::{misspelt_key, misspelt_section, unread_data};
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{Report, closest};

/// A game may add keys of its own, so only those that are close to one of these are reported.
const KNOWN_KEYS: [&str; 20] = [
    "name",
    "tech_req",
    "bldg_req",
    "obsolete_by",
    "is_wonder",
    "build_cost",
    "upkeep",
    "effect",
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
    let mut unread = Vec::new();
    for section in &document.sections {
        if section.name.starts_with("building_") {
            check_keys(section, report);
        } else if section.name.starts_with("effect_") && ["name", "type"].iter().any(|key| section.entry(key).is_some())
        {
            report.push(unread_data::misplaced_rules(section.span, "Freeciv 2.0", "a building's `effect` table"));
        } else if !section.name.starts_with("group_") {
            let is_building = section.table("effect").is_some() || section.entry("build_cost").is_some();
            let typed = section.name.split('_').next().unwrap_or_default();
            let prefix = is_building
                .then_some("building")
                .or(section.table("elements").map(|_| "group"))
                .or_else(|| closest(typed, ["building", "group"]));
            // Without a building's or a group's marks, it may be the engine's or the game's own.
            unread.extend(prefix.map(|prefix| (section, Some(prefix))));
        }
    }
    misspelt_section::check(&unread, document, report);
}

fn check_keys(section: &Section, report: &mut Report) {
    let keys = misspelt_key::Keys::new(section, &KNOWN_KEYS);
    for entry in section.entries.iter().filter(|entry| !KNOWN_KEYS.contains(&&*entry.key)) {
        // A missing name is an error of its own.
        let near = closest(&entry.key, KNOWN_KEYS).filter(|near| *near != "name" && keys.lacks(near));
        report.extend(near.map(|near| keys.unknown(&entry.key, entry.key_span, Some(near), "Freeciv 2.0")));
    }
}
