use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};

use super::common::{HELP, NAMED};
use crate::schema::key::{Key, any, boolean, name, names, number, requirements, table, text};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("ruledit", &[&[text("description_file")]]),
    section("about", &[&[text("{name, version, summary, description, capabilities}"), text("alt_dir").since(F21)]]),
    section("tileset", &[PREFERRED]),
    section("soundset", &[PREFERRED]),
    section("musicset", &[PREFERRED]),
    section("options", &[OPTIONS]),
    section("civstyle", &[CIVSTYLE]),
    section("wonder_visibility", &[&[name("small_wonders", List::WonderVisibility).or_text("Always")]]).since(V3_1),
    section("illness", &[ILLNESS]),
    section("incite_cost", &[INCITE_COST]),
    section("global_unit_options", &[&[boolean("slow_invasions", true)]]).only(V3_0),
    section("combat_rules", &[COMBAT]),
    section("borders", &[BORDERS]),
    section("research", &[RESEARCH]),
    section("culture", &[CULTURE]),
    section("calendar", &[CALENDAR]),
    section("playercolors", &[COLORS]),
    section("teams", &[&[text("names").list()]]),
    section("trade", &[TRADE]),
    section("settings", &[&[table("set", &[text("name"), any("value"), boolean("lock", false)])]]),
    sections("disaster_", "disaster", &[NAMED, DISASTER]).at_most(&[(V3_0, 10)]),
    sections("achievement_", "achievement", &[NAMED, ACHIEVEMENT]).at_most(&[(V3_0, 40)]),
    sections("goods_", "good", &[NAMED, GOODS]).needed().at_most(&[(V3_0, 25)]),
    sections("clause_", "clause", &[CLAUSE]).since(F21),
    sections("counter_", "counter", &[NAMED, COUNTER]).at_most(&[(V3_2, 20)]).since(V3_2),
];

const MILLION: i32 = 1_000_000;

const PREFERRED: &[Key] = &[text("{preferred, prefered}")];

const OPTIONS: &[Key] = &[
    names("global_init_techs", List::Tech).or_blank().at_most(10),
    names("global_init_buildings", List::Building).or_blank().at_most(10),
    boolean("popup_tech_help", false),
];

const CIVSTYLE: &[Key] = &[
    number("base_pollution").or(-20),
    names("gameloss_style", List::GameLoss).or_blank(),
    name("initial_diplomatic_state", List::DiplomaticState).or_text("War").only(F21),
    number("{happy, food}_cost").clamped(0, 100).or(2).only(V3_0),
    number("{happy, food}_cost").clamped(0, 10_000).or(2).since(F21),
    boolean("{civil_war_enabled, pillage_select}", true),
    number("civil_war_bonus_celebrating").or(-5).since(F21),
    number("civil_war_bonus_unhappy").or(5).since(F21),
    boolean("paradrop_to_transport", false),
    number("base_bribe_cost").clamped(0, MILLION).or(750),
    number("ransom_gold").clamped(0, MILLION).or(100),
    boolean("tech_{steal, trade, trade_loss, parasite, loss}_allow_holes", true),
    number("{upgrade, autoupgrade}_veteran_loss").clamped(0, 20).or(0),
    number("granary_food_ini").list().at_most(24).clamped(1, i32::MAX).or(20),
    number("granary_food_inc").clamped(0, MILLION).or(10),
    number("min_city_center_{food, shield, trade, gold, luxury, science}").clamped(0, MILLION).or(0),
    number("init_vis_radius_sq").clamped(0, 401).or(5),
    number("init_city_radius_sq").clamped(1, 26).or(5),
    name("gold_upkeep_style", List::GoldUpkeep).or_text("City"),
    boolean("homeless_gold_upkeep", false).since(V3_2),
    number("output_granularity").or(1).since(F21),
    boolean("airlift_from_always_enabled", false).since(V3_1),
    boolean("airlift_to_always_enabled", true).since(V3_1),
];

const ILLNESS: &[Key] = &[
    boolean("illness_on", false),
    number("illness_base_factor").clamped(0, MILLION).or(25),
    number("illness_min_size").clamped(1, 100).or(3),
    number("illness_{trade_infection, pollution_factor}").clamped(0, 500).or(50),
];

const INCITE_COST: &[Key] = &[
    number("base_incite_cost").clamped(0, MILLION).or(1000),
    number("improvement_factor").clamped(0, MILLION).or(1),
    number("unit_factor").clamped(0, MILLION).or(2),
    number("total_factor").clamped(0, MILLION).or(100),
];

const COMBAT: &[Key] = &[
    boolean("{tired_attack, only_killing_makes_veteran}", false),
    boolean("{only_real_fight_makes_veteran, combat_odds_scaled_veterancy}", false).since(V3_1),
    boolean("damage_reduces_bombard_rate", true).since(V3_1),
    number("low_firepower_{badwallattacker, pearl_harbour, combat_bonus, nonnat_bombard}").or(1).since(V3_1),
    number("nuke_pop_loss_pct").clamped(0, 100).or(50).only(F21),
    number("nuke_pop_loss_pct").clamped(0, 100).or(49).since(V3_1),
    number("nuke_defender_survival_chance_pct").clamped(0, 100).or(0).since(F21),
];

const BORDERS: &[Key] = &[
    number("radius_sq_city").clamped(0, 401).or(17),
    number("size_effect").clamped(0, 100).or(1),
    number("radius_sq_city_permanent").clamped(-26, 401).or(0),
];

const RESEARCH: &[Key] = &[
    name("tech_cost_style", List::TechCost).or_text("Civ I|II"),
    name("tech_leakage", List::TechLeakage).or_text("None"),
    number("base_tech_cost").clamped(0, 200).or(20).only(V3_0),
    number("base_tech_cost").clamped(0, 20_000).or(20).since(F21),
    number("min_tech_cost").clamped(0, 20_000).or(20).since(V3_2),
    name("tech_upkeep_style", List::TechUpkeep).or_text("None"),
    number("tech_upkeep_divider").clamped(1, 100_000).or(100),
    name("free_tech_method", List::FreeTechMethod).required(),
];

const CULTURE: &[Key] = &[
    number("victory_min_points").or(1000),
    number("victory_lead_pct").or(300),
    number("migration_pml").or(50),
    number("history_interest_pml").or(0).since(F21),
];

const CALENDAR: &[Key] = &[
    boolean("skip_year_0", true),
    number("start_year").or(-4000),
    number("fragments").within(i32::MIN, 52).or(0),
    text("fragment_name#"),
    text("positive_label").or_text("AD"),
    text("negative_label").or_text("BC"),
];

const COLORS: &[Key] = &[
    number("background.{r, g, b}").clamped(0, 255).required(),
    table("colorlist", &[number("r").clamped(0, 255), number("g").clamped(0, 255), number("b").clamped(0, 255)]),
];

const TRADE: &[Key] = &[
    table("settings", TRADE_ROUTE),
    number("min_trade_route_val").or(0).since(V3_1),
    boolean("reveal_trade_partner", false).since(V3_2),
    name("goods_selection", List::GoodsSelection).or_text("Leaving"),
];

const TRADE_ROUTE: &[Key] = &[
    name("type", List::TradeRoute),
    number("pct").or(100),
    name("cancelling", List::Cancelling).or_text("Active"),
    name("bonus", List::TradeBonus).or_text("None"),
];

const DISASTER: &[Key] = &[requirements("reqs"), number("frequency").or(10), names("effects", List::DisasterEffect)];

const ACHIEVEMENT: &[Key] = &[
    name("type", List::AchievementType).required(),
    boolean("unique", true),
    number("value").or(1),
    number("culture").or(0),
    text("first_msg").required(),
    text("cons_msg"),
];

const GOODS: &[Key] =
    &[requirements("reqs"), number("{from, to, onetime}_pct").or(100), names("flags", List::GoodsFlag), HELP];

const CLAUSE: &[Key] = &[name("type", List::Clause).required(), requirements("{giver, receiver}_reqs")];

const COUNTER: &[Key] =
    &[name("type", List::CounterType).required(), number("checkpoint").required(), number("def").or(0), HELP];
