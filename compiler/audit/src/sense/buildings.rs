//! Whether each building's genus suits the rest of it.

use std::collections::HashMap;

use effects_core::diagnostic::Problem;
use effects_core::source::Span;
use effects_freeciv::dialect::modern::Version::{F21, V3_1, V3_2};
use effects_freeciv::dialect::modern::{List, Range, Test};

use super::loaded::{Loaded, mention, names};
use crate::files::File;
use crate::findings::Findings;
use crate::read::number;

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let version = loaded.version;
    let parts = if version == F21 { HashMap::new() } else { spaceship_parts(loaded) };
    for (name, building) in loaded.all(File::Buildings, "building_") {
        let Some((genus, span)) = names(building, "genus").next() else { continue };
        if loaded.names.position(List::Genus, genus).is_none() {
            continue;
        }
        let is = |wanted: &str| genus.eq_ignore_ascii_case(wanted);
        let needs = [
            (mention(building, "flags", "Gold"), if version >= V3_2 { "Convert" } else { "Special" }, "it makes gold"),
            (mention(building, "flags", "DisasterProof"), "Improvement", "it is proof against disasters"),
            (parts.get(name).copied(), "Special", "it is a part of a spaceship"),
        ];
        for (cause, wanted, why) in needs.into_iter().filter(|&(cause, wanted, _)| cause.is_some() && !is(wanted)) {
            let problem = Problem::error(span, format!("`{name}` must have the genus `{wanted}`, because {why}"));
            findings.refuse(problem.related(cause, "this makes it so").help(format!("write \"{wanted}\"")));
        }
        let is_free = match version {
            V3_1 => is("GreatWonder") || is("SmallWonder"),
            V3_2 => !is("Improvement"),
            _ => false,
        };
        if let Some(upkeep) = number(building, "upkeep").filter(|upkeep| is_free && upkeep.number != 0) {
            let problem = Problem::error(upkeep.span, format!("`{name}` cannot be sold, so it cannot have an upkeep"));
            findings.refuse(problem.related(span, "its genus").help("set `upkeep` to 0"));
        }
    }
}

/// Each building that the rules make a part, with a row that names it.
fn spaceship_parts<'l>(loaded: &Loaded<'l, '_>) -> HashMap<&'l str, Span> {
    let mut parts = HashMap::new();
    for effect in ["SS_Structural", "SS_Component", "SS_Module"] {
        let mut sums = HashMap::new();
        for rule in loaded.effects.iter().filter(|rule| rule.is(effect) && !rule.lacks_rows) {
            for test in rule.tests.iter().filter(|test| test.kind == "Building") {
                // The engine asks about the building alone, and passes whatever needs a player, a city or a tile.
                let passes =
                    |other: &Test| other.span == test.span || !matches!(other.range, Range::Local | Range::World);
                if rule.tests.iter().all(passes) {
                    let (sum, _) = sums.entry(&*test.name).or_insert((0_i64, test.span));
                    *sum =
                        if test.is_present { sum.saturating_add(rule.value) } else { sum.saturating_sub(rule.value) };
                }
            }
        }
        parts.extend(sums.into_iter().filter_map(|(name, (sum, span))| (sum != 0).then_some((name, span))));
    }
    parts
}
