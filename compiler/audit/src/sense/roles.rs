//! Whether there is a type of unit for each role that the engine needs filled.

use std::collections::HashSet;

use effects_core::diagnostic::Problem;
use effects_core::source::Span;
use effects_freeciv::dialect::modern::{List, Version};
use effects_freeciv::syntax::Section;

use super::effects::greatest;
use super::loaded::{Loaded, mention};
use crate::files::File;
use crate::findings::Findings;
use crate::read::{Number, number};

/// A type of unit, and where it is given a role.
struct Holder<'l> {
    name: &'l str,
    unit: &'l Section,
    span: Span,
}

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    if !loaded.has_whole(File::Units) {
        return;
    }
    let start = loaded.start_of(File::Units);
    if !loaded.is_had(List::UnitFlag, "Settlers") {
        let problem = Problem::error(start, "no type of unit has the flag `Settlers`");
        findings.refuse_absence(problem.help("give it to the units that work the land"));
    }
    // The earlier versions only complain.
    if loaded.version >= Version::V3_1 {
        for role in ["ExplorerStartUnit", "FerryBoat", "FirstBuild"] {
            require(role, start, "every ruleset", loaded, findings);
        }
    }
    let uprising = loaded.effects.iter().find(|rule| rule.is("Inspire_Partisans") && rule.value > 0);
    if let Some(rule) = uprising.filter(|_| greatest("Inspire_Partisans", loaded) > 0) {
        require("Partisan", Some(rule.section.span), "`Inspire_Partisans`", loaded, findings);
    }
    check_seaworthy("FerryBoat", loaded, findings);
    if let Some(barbarian) = holders("Barbarian", loaded).next() {
        for role in ["BarbarianBoat", "BarbarianBuild", "BarbarianLeader", "BarbarianSea"] {
            require(role, Some(barbarian.span), "the role `Barbarian`", loaded, findings);
        }
        check_seaworthy("BarbarianBoat", loaded, findings);
        check_barbarian_boats(loaded, findings);
    }
}

fn holders<'l>(role: &'l str, loaded: &'l Loaded<'_, '_>) -> impl Iterator<Item = Holder<'l>> {
    let units = loaded.all(File::Units, "unit_");
    units.filter_map(move |(name, unit)| Some(Holder { name, unit, span: mention(unit, "roles", role)? }))
}

fn require(role: &str, blamed: Option<Span>, needer: &str, loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    if holders(role, loaded).next().is_none() {
        let problem = Problem::error(blamed, format!("no type of unit has the role `{role}`, which {needer} needs"));
        findings.refuse_absence(problem.help("add it to the `roles` of one in units.ruleset"));
    }
}

/// The engine looks only at the first type with the role.
fn check_seaworthy(role: &str, loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let Some(Holder { name, unit, span }) = holders(role, loaded).next() else { return };
    let terrains = loaded.all(File::Terrain, "terrain_");
    let mut seas = terrains.filter(|(_, terrain)| mention(terrain, "class", "Oceanic").is_some());
    if loaded.has_whole(File::Terrain)
        && seas.all(|(_, sea)| loaded.lists_class_of(sea, "native_to", unit) == Some(false))
    {
        let problem = Problem::error(span, format!("`{name}` is the first `{role}`, but cannot move at sea"));
        findings.refuse_absence(problem.help("add its class to the `native_to` of an oceanic terrain"));
    }
}

fn check_barbarian_boats(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let roles = ["BarbarianLeader", "BarbarianSea", "BarbarianSeaTech"];
    let mut classes = HashSet::new();
    let passengers = roles.into_iter().flat_map(|role| holders(role, loaded));
    let passengers: Vec<_> = passengers.filter(|passenger| classes.insert(passenger.unit.text("class"))).collect();
    for boat in holders("BarbarianBoat", loaded) {
        let is_left = |other: &&Holder<'_>| loaded.lists_class_of(boat.unit, "cargo", other.unit) == Some(false);
        if let Some(Number { span, .. }) = number(boat.unit, "transport_cap").filter(|room| room.number < 2) {
            let message = format!("`{}` is a barbarian boat, so it needs room for a leader and one more", boat.name);
            findings.refuse(Problem::error(span, message).help("use at least 2"));
        } else if let Some(left) = passengers.iter().find(is_left) {
            let problem =
                Problem::error(boat.span, format!("`{}` cannot carry the barbarians' `{}`", boat.name, left.name));
            findings
                .refuse(problem.related(left.span, "this puts it aboard").help("add its class to the boat's `cargo`"));
        }
    }
}
