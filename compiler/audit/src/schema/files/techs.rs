use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_2};

use super::common::{FLAG_COLUMNS, HELP, NAMED};
use crate::schema::key::{Key, name, names, number, requirements, table, tag, text};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("control", &[&[table("flags", FLAG_COLUMNS)]]),
    sections("techclass_", "tech class", &[NAMED, &[number("cost_pct").or(100)]]).at_most(&[(V3_0, 16)]),
    sections("advance_", "tech", &[NAMED, TECH]).needed().at_most(&[(V3_0, 199), (F21, 250), (V3_2, 400)]),
];

const TECH: &[Key] = &[
    name("{req1, req2}", List::Tech).also(&["Never"]).or_text("Never"),
    name("root_req", List::Tech).also(&["Never"]).or_text("None"),
    // It is read only if there are classes.
    name("class", List::TechClass).open(),
    requirements("research_reqs"),
    names("flags", List::TechFlag).or_blank(),
    tag("{graphic, graphic_alt}"),
    text("bonus_message"),
    number("cost").or(-1),
    HELP,
];
