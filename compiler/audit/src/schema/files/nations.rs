use effects_freeciv::dialect::modern::Version::V3_0;

use super::common::NAMED;
use crate::schema::key::{Key, boolean, name, names, number, table, tag, text};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("ruledit", &[&[text("nationlist"), text("embedded_nations").list()]]),
    section("compatibility", &[COMPATIBILITY]),
    section("default_traits", &[DEFAULT_TRAITS]),
    sections("nset", "nation set", &[SET]).needed().at_most(&[(V3_0, 32)]),
    sections("ngroup", "nation group", &[GROUP]).at_most(&[(V3_0, 128)]),
    sections("nation", "nation", &[NAMED, NATION]).needed(),
];

/// Nations are shared between rulesets. They may name what these lists allow, even if this ruleset lacks it.
const COMPATIBILITY: &[Key] = &[
    text("allowed_{govs, terrains, styles}").list(),
    name("default_government", List::Government),
    name("default_nationset", List::NationSet),
];

const DEFAULT_TRAITS: &[Key] = &[
    number("{expansionist, trader, aggressive, builder}_min").or(50),
    number("{expansionist, trader, aggressive, builder}_max").or(50),
    number("{expansionist, trader, aggressive, builder}_default"),
];

const SET: &[Key] = &[text("{name, rule_name}").required(), text("description")];

const GROUP: &[Key] = &[text("name").required(), number("match").required(), boolean("hidden", false)];

const NATION: &[Key] = &[
    text("plural").required(),
    text("legend"),
    names("groups", List::NationGroup).open(),
    table("leaders", &[text("name"), name("sex", List::Sex).required()]),
    tag("{flag, flag_alt}"),
    name("style", List::Style).open().required(),
    table("ruler_titles", TITLE),
    names("init_techs", List::Tech).or_blank().at_most(10),
    names("init_buildings", List::Building).or_blank().at_most(10),
    names("init_units", List::UnitType).or_blank().at_most(10),
    name("init_government", List::Government).typed(),
    names("{conflicts_with, civilwar_nations}", List::Nation).open(),
    text("cities").list(),
    text("translation_domain").or_text("freeciv-nations"),
    boolean("is_playable", true),
    name("barbarian_type", List::BarbarianType).or_text("None"),
    number("color.{r, g, b}").clamped(0, 255),
    number("trait_{expansionist, trader, aggressive, builder}_min"),
    number("trait_{expansionist, trader, aggressive, builder}_max"),
    number("trait_{expansionist, trader, aggressive, builder}_default"),
];

const TITLE: &[Key] =
    &[name("government", List::Government).open(), text("male_title").required(), text("female_title").required()];
