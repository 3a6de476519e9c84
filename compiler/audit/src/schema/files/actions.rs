//! These are in game.ruleset until they get a file of their own.

use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};

use crate::schema::key::{Key, boolean, distance, name, names, number, requirements, text};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("auto_attack", &[AUTO_ATTACK]),
    section("actions", &[SWITCHES, ORDER, RANGES, MENU]),
    sections("actionenabler_", "enabler", &[ENABLER]),
];

const fn actions(pattern: &'static str) -> Key {
    names(pattern, List::Action).typed().exact()
}

const ENABLER: &[Key] = &[name("action", List::Action).required(), requirements("{actor, target}_reqs")];

const AUTO_ATTACK: &[Key] = &[
    names("will_never", List::UnitFlag).typed().exact().only(V3_0),
    requirements("if_attacker").since(F21),
    actions("attack_actions").since(F21),
];

const SWITCHES: &[Key] = &[
    actions("quiet_actions"),
    actions("diplchance_initial_odds").since(V3_1),
    boolean("poison_empties_food_stock", false),
    boolean("steal_maps_reveals_all_cities", true).since(F21),
    boolean("{spread_plague, user_action_1, user_action_2, user_action_3}_actor_consuming_always", false).since(F21),
    boolean("{found_city, explode_nuclear, nuke_city, nuke_units, user_action_4_actor}_consuming_always", false)
        .since(V3_1),
    name("user_action_{1, 2, 3}_target_kind", List::TargetKind).forgiving().exact().since(F21),
    name("{explode_nuclear, nuke_city, pillage, user_action_4}_target_kind", List::TargetKind)
        .forgiving()
        .exact()
        .since(V3_1),
];

/// Which actions rule out or follow which.
const ORDER: &[Key] = &[
    boolean("force_{trade_route, capture_units, bombard, explode_nuclear}", false).until(F21),
    actions(
        "{enter_marketplace, bombard, bombard_2, bombard_3, explode_nuclear, nuke_city, nuke_units, attack, \
         suicide_attack, conquer_city, conquer_city_2, conquer_city_3, conquer_city_4, move, move_2, move_3}_blocked_by",
    )
    .since(V3_1),
    actions(
        "{bombard_4, bombard_lethal, bombard_lethal_2, attack_2, suicide_attack_2, wipe_units, collect_ransom, \
         teleport, teleport_conquer, teleport_frighten, teleport_frighten_conquer, teleport_enter, \
         teleport_enter_conquer}_blocked_by",
    )
    .since(V3_2),
    actions("{bribe_unit, attack}_post_success_forced_actions").since(V3_1),
    actions("{attack_2, wipe_units, collect_ransom}_post_success_forced_actions").since(V3_2),
    actions("{escape_city, unit_stack_death}").since(V3_1),
];

const RANGES: &[Key] = &[
    number("user_action_{1, 2, 3}_min_range").or(0).since(F21),
    number("{explode_nuclear, nuke_city, nuke_units, user_action_4}_min_range").or(0).since(V3_1),
    number("teleport{, _conquer, _frighten, _frighten_conquer, _enter, _enter_conquer}_min_range").or(1).since(V3_2),
    distance("bombard_max_range").or(1),
    distance("{help_wonder, bombard_2, bombard_3, nuke_units}_max_range").or(1).since(F21),
    distance("user_action_{1, 2, 3}_max_range").or(1).since(F21),
    distance("explode_nuclear_max_range").or(0).since(F21),
    distance("nuke_city_max_range").since(F21),
    distance("airlift_max_range").or_text("unlimited").since(F21),
    distance("recycle_unit_max_range").or(1).only(F21),
    distance("{disband_unit_recover, user_action_4}_max_range").or(1).since(V3_1),
    distance("bombard_{4, lethal, lethal_2}_max_range").or(1).since(V3_2),
    distance("teleport{, _conquer, _frighten, _frighten_conquer, _enter, _enter_conquer}_max_range")
        .or_text("unlimited")
        .since(V3_2),
];

/// What each action is called in a menu.
const MENU: &[Key] = &[
    text(
        "ui_name_{airlift_unit, attack, bombard, bribe_unit, capture_units, conquer_city, destroy_city, \
         disband_unit, enter_marketplace, establish_embassy, establish_embassy_stay, establish_trade_route, \
         expel_unit, explode_nuclear, found_city, heal_unit, help_wonder, home_city, incite_city, \
         incite_city_escape, investigate_city, investigate_city_spend_unit, join_city, paradrop_unit, poison_city, \
         poison_city_escape, sabotage_city, sabotage_city_escape, sabotage_unit, sabotage_unit_escape, steal_gold, \
         steal_gold_escape, steal_maps, steal_maps_escape, steal_tech, steal_tech_escape, suitcase_nuke, \
         suitcase_nuke_escape, targeted_sabotage_city, targeted_sabotage_city_escape, targeted_steal_tech, \
         targeted_steal_tech_escape, upgrade_unit}",
    ),
    text("ui_name_recycle_unit").until(F21),
    text(
        "ui_name_{bombard_2, bombard_3, build_base, build_mine, conquer_city_2, convert_unit, cultivate, fortify, \
         irrigate, nuke_city, nuke_units, pillage, plant, sabotage_city_production, \
         sabotage_city_production_escape, spread_plague, spy_attack, suicide_attack, surgical_strike_building, \
         surgical_strike_production, transform_terrain, transport_board, transport_disembark, \
         transport_disembark_2, transport_embark, transport_unload, user_action_1, user_action_2, user_action_3}",
    )
    .since(F21),
    text("ui_name_{clean_fallout, clean_pollution, road, transport_alight}").since(F21).until(V3_1),
    text(
        "ui_name_{conquer_city_3, conquer_city_4, conquer_extras, conquer_extras_2, conquer_extras_3, \
         conquer_extras_4, disband_unit_recover, enter_hut, enter_hut_2, enter_hut_3, enter_hut_4, frighten_hut, \
         frighten_hut_2, frighten_hut_3, frighten_hut_4, heal_unit_2, homeless, paradrop_unit_conquer, \
         paradrop_unit_enter, paradrop_unit_enter_conquer, paradrop_unit_frighten, paradrop_unit_frighten_conquer, \
         transport_disembark_3, transport_disembark_4, transport_embark_2, transport_embark_3, unit_move, \
         unit_move_2, unit_move_3, user_action_4}",
    )
    .since(V3_1),
    text(
        "ui_name_{attack_2, bombard_4, bombard_lethal, bombard_lethal_2, build_road, clean, collect_ransom, escape, \
         suicide_attack_2, teleport, teleport_conquer, teleport_enter, teleport_enter_conquer, teleport_frighten, \
         teleport_frighten_conquer, transport_board_2, transport_board_3, transport_deboard, transport_embark_4, \
         transport_load, transport_load_2, transport_load_3, wipe_units}",
    )
    .since(V3_2),
];
