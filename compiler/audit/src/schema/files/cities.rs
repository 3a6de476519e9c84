use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_2};

use super::common::{HELP, NAMED};
use crate::schema::key::{Key, boolean, names, number, requirements, tag, text};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    sections("specialist_", "specialist", &[NAMED, SPECIALIST]).needed().at_most(&[(V3_0, 19)]),
    section("parameters", &[PARAMETERS]),
    section("citizen", &[CITIZEN]),
    section("missing_unit_upkeep", &[MISSING_UPKEEP]),
];

const SPECIALIST: &[Key] =
    &[text("short_name"), text("graphic").required(), tag("graphic_alt"), requirements("reqs"), HELP];

const PARAMETERS: &[Key] = &[
    number("celebrate_size_limit").or(3),
    number("add_to_size_limit").or(9),
    boolean("{angry_citizens, changable_tax}", true),
    boolean("changeable_budget", true).only(F21),
    number("forced_{science, gold}").or(0),
    number("forced_luxury").or(100),
    boolean("vision_reveal_tiles", false),
    number("pop_report_zeroes").or(1),
];

const CITIZEN: &[Key] = &[
    boolean("nationality", false),
    boolean("ubuilder_nationality", false).since(V3_2),
    number("convert_speed").or(50),
    number("{partisans, conquest_convert}_pct").or(0),
];

const MISSING_UPKEEP: &[Key] = &[
    names("{food, gold, shield}_protected", List::UnitFlag).typed().exact(),
    names("{food, gold, shield}_unit_act", List::Action).typed().exact(),
    boolean("{food, gold}_wipe", true),
    boolean("shield_wipe", false),
];
