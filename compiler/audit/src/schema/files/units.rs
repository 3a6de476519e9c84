use effects_freeciv::dialect::modern::Version::{self, F21, V3_0, V3_1, V3_2};

use super::common::{FLAG_COLUMNS, HELP, NAMED};
use crate::schema::key::{Key, boolean, name, names, number, requirements, table, tag, text, time};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("control", &[CONTROL]),
    section("veteran_system", &[&[VETERAN_NAMES.required()], VETERANS]),
    sections("unitclass_", "unit class", &[NAMED, CLASS]).needed().at_most(&[(V3_0, 32)]),
    sections("unit_", "unit type", &[NAMED, UNIT, &[VETERAN_NAMES], VETERANS]).needed().at_most(UNIT_LIMITS),
];

const UNIT_LIMITS: &[(Version, usize)] = &[(V3_0, 200), (F21, 250), (V3_2, 300)];

const CONTROL: &[Key] =
    &[table("{flags, class_flags}", FLAG_COLUMNS), number("sentry_range").clamped(1, 15).or(3).only(F21)];

const VETERAN_NAMES: Key = text("veteran_names").list().at_most(20);

const VETERANS: &[Key] = &[
    number("veteran_{power_fact, work_raise_chance, move_bonus}").list().clamped(0, i32::MAX),
    number("veteran_raise_chance").list().clamped(0, i32::MAX).only(V3_0),
    number("veteran_base_raise_chance").list().clamped(0, i32::MAX).since(F21),
];

const CLASS: &[Key] = &[
    number("{min_speed, hp_loss_pct}").required(),
    number("non_native_def_pct").or(100),
    name("hut_behavior", List::HutBehavior).or_text("Normal").until(F21),
    names("flags", List::UnitClassFlag).or_blank(),
    HELP,
];

const UNIT: &[Key] = &[
    name("class", List::UnitClass).required(),
    name("tech_req", List::Tech).required().until(V3_1),
    name("gov_req", List::Government).typed().until(V3_1),
    name("impr_req", List::Building).also(&["None"]).or_text("None").until(V3_1),
    requirements("reqs").since(V3_2),
    name("{obsolete_by, convert_to}", List::UnitType).also(&["None"]).or_text("None"),
    time("convert_time").or(1),
    text("graphic").required(),
    tag("{graphic_alt, sound_move, sound_move_alt, sound_fight, sound_fight_alt}"),
    tag("graphic_alt2").since(V3_2),
    number("{build_cost, pop_cost, attack, defense, move_rate, vision_radius_sq, transport_cap, fuel}").required(),
    number("hitpoints").required().until(V3_1),
    number("hitpoints").clamped(1, 10_000).or(10).since(V3_2),
    number("firepower").within(1, i32::MAX).required().only(V3_0),
    number("firepower").required().only(F21),
    number("firepower").within(1, i32::MAX).required().since(V3_1),
    number("uk_happy").required(),
    number("uk_{food, shield, trade, gold, luxury, science}").or(0),
    table("bonuses", BONUS),
    names("{cargo, targets, embarks, disembarks}", List::UnitClass),
    name("vision_layer", List::VisionLayer).or_text("Main").since(F21),
    number("{paratroopers_range, bombard_rate, city_slots}").or(0),
    number("paratroopers_mr_{req, sub}").or(0).until(F21),
    number("city_size").or(1),
    name("tp_defense", List::TransportDefense).or_text("Alight").since(V3_1),
    names("flags", List::UnitFlag).or_blank(),
    names("roles", List::Role).or_blank(),
    HELP,
];

const BONUS: &[Key] = &[
    name("flag", List::UnitFlag).forgiving(),
    name("type", List::CombatBonus).forgiving(),
    number("value"),
    boolean("quiet", false),
];
