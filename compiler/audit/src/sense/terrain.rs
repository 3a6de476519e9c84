//! Whether terrains, extras and the classes of unit fit each other.

use std::collections::{HashMap, HashSet};

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::{List, Version};

use super::loaded::{Loaded, mention, names};
use crate::files::File;
use crate::findings::Findings;

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    if !loaded.has_whole(File::Terrain) {
        return;
    }
    for (name, terrain) in loaded.all(File::Terrain, "terrain_") {
        if let Some((animal, span)) = names(terrain, "animal").next().filter(|(animal, _)| *animal != "None")
            && let Some(unit) = loaded.names.definition(List::UnitType, animal)
            && loaded.lists_class_of(terrain, "native_to", unit) == Some(false)
        {
            let problem = Problem::error(span, format!("the animal `{animal}` cannot live on `{name}`"));
            findings.refuse(problem.help("add its class to `native_to`, or name another animal"));
        }
        for (resource, span) in names(terrain, "resources").filter(|_| loaded.version != Version::F21) {
            let extra = loaded.names.definition(List::Extra, resource);
            if let Some(extra) = extra.filter(|extra| mention(extra, "causes", "Resource").is_none()) {
                let problem = Problem::error(span, format!("the extra `{resource}` is no resource"));
                findings.refuse(problem.related(extra.span, "its `causes` lack \"Resource\"").help("name a resource"));
            }
        }
    }
    check_roads(loaded, findings);
    check_habitats(loaded, findings);
}

/// If one road joins another, the other must join it.
fn check_roads(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let extra = |name| loaded.names.position(List::Extra, name);
    let sections = loaded.ruleset.sections(File::Terrain, "road_");
    let roads: Vec<_> = sections.filter_map(|road| Some((extra(road.text("extra")?)?, road))).collect();
    let headers: HashMap<_, _> = roads.iter().map(|&(own, road)| (own, road.span)).collect();
    let mut joins = Vec::new();
    for &(own, road) in &roads {
        joins.extend(names(road, "integrates").filter_map(|(name, span)| Some((own, extra(name)?, name, span))));
    }
    let pairs: HashSet<_> = joins.iter().map(|&(own, other, ..)| (own, other)).collect();
    for (own, other, name, span) in joins {
        if let Some(&header) = headers.get(&other).filter(|_| !pairs.contains(&(other, own))) {
            let problem =
                Problem::error(span, format!("this road integrates with `{name}`, but not the other way round"));
            findings.refuse(problem.related(header, "the other road").help("name each in the other's `integrates`"));
        }
    }
}

fn check_habitats(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let extras =
        loaded.all(File::Terrain, "extra_").filter(|(_, extra)| mention(extra, "flags", "NativeTile").is_some());
    let homes = loaded.all(File::Terrain, "terrain_").chain(extras);
    let natives = homes.flat_map(|(_, home)| names(home, "native_to"));
    let natives: HashSet<_> = natives.filter_map(|(class, _)| loaded.names.position(List::UnitClass, class)).collect();
    for (position, (name, class)) in loaded.names.definitions(List::UnitClass).enumerate() {
        if !natives.contains(&position) && !class.is_damaged && mention(class, "flags", "BuildAnywhere").is_none() {
            let problem = Problem::error(class.span, format!("there is no tile on which the class `{name}` can be"));
            findings.refuse_absence(problem.help("add it to the `native_to` of a terrain"));
        }
    }
}
