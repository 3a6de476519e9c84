use effects_freeciv::dialect::modern::Version::{V3_0, V3_2};

use super::common::{FLAG_COLUMNS, HELP, NAMED};
use crate::schema::key::{Key, name, names, number, requirements, table, tag};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("control", &[&[table("building_flags", FLAG_COLUMNS)]]).since(V3_2),
    sections("building_", "building", &[NAMED, BUILDING]).needed().at_most(&[(V3_0, 200)]),
];

const BUILDING: &[Key] = &[
    name("genus", List::Genus).required(),
    names("flags", List::BuildingFlag).or_blank(),
    requirements("{reqs, obsolete_by}"),
    number("{build_cost, upkeep, sabotage}").required(),
    tag("{graphic, graphic_alt, sound, sound_alt}"),
    tag("{graphic, sound}_alt2").since(V3_2),
    HELP,
];
