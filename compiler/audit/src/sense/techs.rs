//! Whether the tree of techs can be climbed.

use std::collections::{BTreeSet, HashMap};

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version::{F21, V3_0};
use effects_freeciv::dialect::modern::{List, Range, Test, Version};
use effects_freeciv::syntax::Section;

use super::cycles::{self, Link};
use super::loaded::{Loaded, names};
use crate::files::File;
use crate::findings::Findings;
use crate::read;
use crate::requirements::RequirementTable;

/// In one list. The engine refuses a longer one while it loads.
const MOST_FIRST_TECHS: usize = 10;

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let (techs, sections): (Vec<_>, Vec<_>) = loaded.names.definitions(List::Tech).unzip();
    let links: Vec<_> = sections.iter().map(|tech| links(tech, loaded)).collect();
    for problem in cycles::find(&techs, &links, "requires") {
        findings.refuse_outright(problem);
    }
    check_first_techs(&techs, &sections, loaded, findings);
    for tech in sections.iter().filter(|tech| !is_removed(tech)) {
        check_bonus_message(tech, findings);
        for test in loaded.tables.get(tech, "research_reqs").into_iter().flat_map(RequirementTable::tests) {
            if test.kind == "Tech" {
                let problem = Problem::error(test.span, "`research_reqs` cannot name a tech");
                findings.refuse(problem.help("name it in `req1`, `req2` or `root_req`"));
            } else if !stays_as_it_is(test, loaded.version) {
                let problem = Problem::error(test.span, "`research_reqs` cannot hold what may change during a game");
                findings.refuse(problem.help("ask for something fixed, such as a `Nation` or a `Style`"));
            }
        }
    }
}

fn is_removed(tech: &Section) -> bool {
    ["req1", "req2"].iter().any(|key| matches!(tech.text(key), None | Some("Never")))
}

fn links(tech: &Section, loaded: &Loaded<'_, '_>) -> Vec<Link> {
    let link = |key| {
        let to = loaded.names.position(List::Tech, tech.text(key)?)?;
        // A tech that is its own root can only be given, and never researched.
        Some(Link { to, span: tech.value(key)?.span, is_harmless: key == "root_req" })
    };
    ["req1", "req2", "root_req"].into_iter().filter(|_| tech.text("req1") != Some("Never")).filter_map(link).collect()
}

/// Whoever starts with a tech must start with its root too.
fn check_first_techs(techs: &[&str], sections: &[&Section], loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let given = |section: &Section, key| {
        let known =
            names(section, key).filter_map(|(name, span)| Some((loaded.names.position(List::Tech, name)?, span)));
        known.take(MOST_FIRST_TECHS).collect::<Vec<_>>()
    };
    let options = loaded.ruleset.section(File::Game, "options");
    let for_all = options.map_or_else(Vec::new, |options| given(options, "global_init_techs"));
    let (mut roots, mut blamed) = (HashMap::new(), BTreeSet::new());
    for (nation, section) in loaded.all(File::Nations, "nation") {
        let own = given(section, "init_techs");
        let known: BTreeSet<_> = for_all.iter().chain(&own).map(|&(tech, _)| tech).collect();
        for &(tech, span) in for_all.iter().chain(&own) {
            let root = *roots.entry(tech).or_insert_with(|| root(tech, sections, loaded));
            if let Some(root) = root.filter(|root| !known.contains(root) && blamed.insert(span)) {
                let (tech, root) = (techs[tech], techs[root]);
                let problem =
                    Problem::error(span, format!("`{nation}` starts with `{tech}`, but not with its root `{root}`"));
                findings.refuse_absence(problem.help(format!("add `{root}` to this list")));
            }
        }
    }
}

/// A tech without a `root_req` inherits one. `None` if it has no root, or could inherit several.
fn root(tech: usize, sections: &[&Section], loaded: &Loaded<'_, '_>) -> Option<usize> {
    let position = |name| loaded.names.position(List::Tech, name);
    let (mut open, mut seen, mut roots) = (vec![tech], BTreeSet::from([tech]), BTreeSet::new());
    while let Some(section) = open.pop().map(|tech| sections[tech]) {
        if let Some(root) = section.text("root_req").filter(|root| *root != "Never") {
            roots.insert(position(root));
        } else {
            let parents = ["req1", "req2"].into_iter().filter_map(|key| position(section.text(key)?));
            open.extend(parents.filter(|&parent| seen.insert(parent)));
        }
    }
    roots.pop_first().filter(|_| roots.is_empty())?
}

fn check_bonus_message(tech: &Section, findings: &mut Findings) {
    let message = read::text(tech, "bonus_message").filter(|message| !message.text.trim().is_empty());
    if let Some(message) = message.filter(|message| !message.has_one_slot()) {
        let problem = Problem::error(message.span, "`bonus_message` must have one `%s`, and no other `%`");
        findings.refuse(problem.help("write `%s` where the name of the free tech goes"));
    }
}

/// Whether the engine takes it that no game changes whether `test` holds.
fn stays_as_it_is(test: &Test, version: Version) -> bool {
    let (is_local, is_forked, is_late) = (test.range == Range::Local, version == F21, version > F21);
    match test.kind {
        "None"
        | "Action"
        | "AI"
        | "NationalIntelligence"
        | "OutputType"
        | "ServerSetting"
        | "Specialist"
        | "Style"
        | "Topology"
        | "VisionLayer"
        | "Wrap"
        | "BuildingFlag"
        | "MaxLatitude"
        | "OriginalOwner" => true,
        "Nation" | "NationGroup" => test.range != Range::Alliance && !(is_late && test.range == Range::Team),
        "BuildingGenus" | "UnitClass" | "UnitClassFlag" | "UnitFlag" | "UnitType" => !is_forked,
        "Building" | "Site" => is_local && !is_forked,
        "CityTile" => !is_late || test.name == "Center",
        "Extra" => is_local || is_forked,
        "ExtraFlag" | "RoadFlag" => is_local,
        "BaseFlag" | "CityStatus" | "Good" | "Terrain" | "TerrainAlter" | "TerrainClass" | "TerrainFlag" => is_forked,
        // That depends on the year in which the game starts, which is a setting.
        "MinYear" => version != V3_0,
        _ => false,
    }
}
