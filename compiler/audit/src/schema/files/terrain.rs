use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};

use super::common::{FLAG_COLUMNS, HELP, NAMED};
use crate::schema::key::{Key, boolean, name, names, number, requirements, table, tag, text, time};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("control", &[&[table("{flags, extra_flags}", FLAG_COLUMNS)]]),
    section("parameters", &[PARAMETERS]),
    section("extraui", &[&[text("ui_name_base_{fortress, airbase}")]]),
    sections("terrain_", "terrain", &[NAMED, TERRAIN]).needed().at_most(&[(V3_0, 96)]),
    sections("extra_", "extra", &[NAMED, EXTRA]).at_most(&[(V3_0, 128), (V3_2, 250)]),
    sections("resource_", "resource", &[RESOURCE]),
    sections("base_", "base", &[BASE]),
    sections("road_", "road", &[ROAD]),
];

const PARAMETERS: &[Key] = &[
    number("{ocean_reclaim, land_channel, thaw, freeze}_requirement").or(101),
    number("{lake_max_size, min_start_native_area}").or(0),
    number("move_fragments").within(1, i32::MAX).or(3),
    number("igter_cost").within(1, i32::MAX).or(1),
    boolean("{pythagorean_diagonal, ocean_resources}", false),
];

/// What a terrain turns into. `yes` is the terrain itself.
const fn result(pattern: &'static str) -> Key {
    name(pattern, List::Terrain).also(&["", "no", "none", "yes"]).or_text("no")
}

const TERRAIN: &[Key] = &[
    text("graphic"),
    tag("graphic_alt"),
    tag("graphic_alt2").since(V3_2),
    text("identifier").required(),
    name("class", List::TerrainClass).required(),
    number("{movement_cost, defense_bonus, irrigation_food_incr, mining_shield_incr}").required(),
    number("{food, shield, trade, gold, luxury, science}").or(0),
    names("resources", List::Extra),
    number("resource_freq").list().within(0, 255).since(V3_2),
    number("road_{food, shield, trade, gold, luxury, science}_incr_pct").or(0),
    time("{base, road, irrigation, mining, transform}_time").required(),
    time("{cultivate, plant}_time").required().since(F21),
    time("placing_time").or(1).since(F21),
    time("pillage_time").or(1),
    time("clean_{pollution, fallout}_time").or(3).until(V3_1),
    result("{irrigation, mining}_result").until(F21),
    result("{cultivate, plant}_result").required().since(V3_1),
    result("{transform, warmer_wetter, warmer_drier, cooler_wetter, cooler_drier}_result"),
    name("animal", List::UnitType).also(&["None"]).or_text("None"),
    table("extra_settings", &[name("extra", List::Extra), time("removal_time").or(0)]).since(V3_2),
    names("flags", List::TerrainFlag),
    number("property_{mountainous, green, foliage, tropical, temperate, cold, frozen, wet, dry, ocean_depth}").or(0),
    names("native_to", List::UnitClass),
    number("color.{r, g, b}").clamped(0, 255).required(),
    HELP,
];

const EXTRA: &[Key] = &[
    name("category", List::Category).required(),
    names("causes", List::Cause),
    names("rmcauses", List::RemovalCause),
    tag("{graphic, graphic_alt, activity_gfx, act_gfx_alt, act_gfx_alt2, rmact_gfx, rmact_gfx_alt}"),
    tag("rmact_gfx_alt2").since(V3_2),
    requirements("{reqs, rmreqs, appearance_reqs, disappearance_reqs}"),
    // By default, an extra is buildable if some work causes it.
    boolean("buildable", false).without_fallback(),
    boolean("generated", true),
    time("{build, removal}_time").or(0),
    number("{build, removal}_time_factor").or(1),
    number("infracost").or(0).since(F21),
    number("defense_bonus").or(0),
    name("unit_seen", List::UnitSeen).or_text("Normal"),
    number("{appearance, disappearance}_chance").or(15),
    number("no_aggr_near_city").or(-1).since(V3_2),
    names("native_to", List::UnitClass),
    names("flags", List::ExtraFlag),
    names("{conflicts, hidden_by}", List::Extra),
    names("bridged_over", List::Extra).since(F21),
    name("visibility_req", List::Tech).or_text("None"),
    HELP,
];

const RESOURCE: &[Key] = &[
    name("extra", List::Extra).required(),
    number("{food, shield, trade, gold, luxury, science}").or(0),
    text("identifier"),
];

const BASE: &[Key] = &[
    name("extra", List::Extra).required(),
    name("gui_type", List::BaseMenu).required(),
    number("{border, vision_main, vision_invis}_sq").or(-1),
    number("vision_subs_sq").or(-1).since(F21),
    names("flags", List::BaseFlag).until(F21),
];

const ROAD: &[Key] = &[
    name("extra", List::Extra).required(),
    name("gui_type", List::RoadMenu).required().since(V3_1),
    requirements("first_reqs"),
    number("move_cost").required(),
    name("move_mode", List::MoveMode).or_text("FastAlways"),
    number("{food, shield, trade, gold, luxury, science}_incr_const").or(0),
    number("{food, shield, trade, gold, luxury, science}_incr").or(0),
    number("{food, shield, trade, gold, luxury, science}_bonus").or(0),
    name("compat_special", List::OldRoad).or_text("None"),
    names("integrates", List::Extra),
    names("flags", List::RoadFlag),
];
