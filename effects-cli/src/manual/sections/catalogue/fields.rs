//! The keys that a player cares about, in every version. A version that lacks one leaves it out.

use super::Relation;

/// A key, what it is called, and how its value is shown.
pub type Field = (&'static str, &'static str, Form);

#[derive(Clone, Copy)]
pub enum Form {
    /// A number by which things are compared. `{}` stands for it.
    Main(&'static str),
    /// A number that is worth telling only if it is above 0.
    Minor(&'static str),
    /// A terrain's bonus: a percentage, or in 2.0 a factor in tenths.
    Defence,
    Word,
    /// Values of the first of these kinds that has them, and how each then stands to the thing.
    Names(&'static [&'static str], Option<Relation>),
    /// Categories of this sort.
    Categories(&'static str),
    /// A value of this kind, without which the thing cannot be had. What the key is called leads its clause.
    Needs(&'static str),
    /// The tech that makes a building obsolete, before there were tables for that.
    Ending,
}

use Form::{Categories, Defence, Ending, Main, Minor, Names, Needs, Word};

/// The fields of a kind, or of a sort of category.
pub fn of(sort: &str) -> &'static [Field] {
    match sort {
        "Achievement" => ACHIEVEMENT,
        "Base" | "Extra" | "Resource" | "Road" => EXTRA,
        "Building" => BUILDING,
        "Counter" => &[("def", "Starts at", Main("{}")), ("checkpoint", "Checkpoint", Main("{}"))],
        "Good" => GOOD,
        "Government" => GOVERNMENT,
        "Multiplier" => MULTIPLIER,
        "Nation" => NATION,
        "Tech" => TECH,
        "Terrain" => TERRAIN,
        "UnitType" => UNIT_TYPE,
        "unit class" => UNIT_CLASS,
        _ => &[],
    }
}

const KNOWS: &str = "the player knows ";
const CLASSES: Form = Categories("unit class");
const TERRAINS: Form = Names(&["Terrain"], None);

const ACHIEVEMENT: &[Field] =
    &[("type", "Won by", Word), ("value", "Amount needed", Minor("{}")), ("culture", "Culture gained", Minor("{}"))];

const BUILDING: &[Field] = &[
    ("build_cost", "Cost in shields", Main("{}")),
    ("upkeep", "Upkeep in gold", Main("{}")),
    ("replaced_by", "Replaced by", Names(&["Building"], None)),
    ("terr_gate", "Needs a terrain nearby", TERRAINS),
    ("spec_gate", "Needs a special nearby", Names(&["Special"], None)),
    ("tech_req", KNOWS, Needs("Tech")),
    ("bldg_req", "the city has ", Needs("Building")),
    ("obsolete_by", "", Ending),
];

const EXTRA: &[Field] = &[
    ("food", "Food", Minor("+{}")),
    ("shield", "Shields", Minor("+{}")),
    ("trade", "Trade", Minor("+{}")),
    ("gold", "Gold", Minor("+{}")),
    ("luxury", "Luxury", Minor("+{}")),
    ("science", "Science", Minor("+{}")),
    ("defense_bonus", "Defence", Minor("+{}%")),
    ("build_time", "Turns of work", Minor("{}")),
    ("move_cost", "Move cost in fragments", Minor("{}")),
    ("food_incr_const", "Food", Minor("+{}")),
    ("shield_incr_const", "Shields", Minor("+{}")),
    ("trade_incr_const", "Trade", Minor("+{}")),
    ("food_incr", "Food, where the terrain allows", Minor("+{}")),
    ("shield_incr", "Shields, where the terrain allows", Minor("+{}")),
    ("trade_incr", "Trade, where the terrain allows", Minor("+{}")),
    ("food_bonus", "Food", Minor("+{}%")),
    ("shield_bonus", "Shields", Minor("+{}%")),
    ("trade_bonus", "Trade", Minor("+{}%")),
    ("native_to", "Of use to", CLASSES),
    ("conflicts", "Cannot share a tile with", Names(&["Extra", "Base"], None)),
    ("visibility_req", "Seen only with", Names(&["Tech"], None)),
];

const GOOD: &[Field] = &[
    ("from_pct", "Income of the sender", Minor("{}%")),
    ("to_pct", "Income of the receiver", Minor("{}%")),
    ("onetime_pct", "One-off reward", Minor("{}%")),
];

/// Only 2.0 has these numbers. Later versions have rules for them.
const GOVERNMENT: &[Field] = &[
    ("max_single_rate", "Highest rate", Main("{}%")),
    ("civil_war_chance", "Chance of civil war", Main("{}%")),
    ("martial_law_max", "Units that keep order", Minor("{}")),
    ("martial_law_per", "Citizens that each calms", Minor("{}")),
    ("unit_unhappy_factor", "Factor of unhappiness from units", Minor("{}")),
    ("unit_shield_factor", "Factor of upkeep in shields", Minor("{}")),
    ("unit_food_factor", "Factor of upkeep in food", Minor("{}")),
    ("unit_gold_factor", "Factor of upkeep in gold", Minor("{}")),
    ("tech_req", KNOWS, Needs("Tech")),
];

const MULTIPLIER: &[Field] = &[
    ("start", "Lowest setting", Main("{}")),
    ("stop", "Highest setting", Main("{}")),
    ("step", "Step", Main("{}")),
    ("default", "First setting", Main("{}")),
];

const NATION: &[Field] = &[
    ("style", "Style", Names(&["Style"], None)),
    ("init_government", "First government", Names(&["Government"], None)),
    ("init_techs", "Starts knowing", Names(&["Tech"], None)),
    ("init_buildings", "Starts with", Names(&["Building"], None)),
];

const TECH: &[Field] = &[
    ("req1", KNOWS, Needs("Tech")),
    ("req2", KNOWS, Needs("Tech")),
    ("root_req", "even to be given it or to steal it, the player knows ", Needs("Tech")),
    ("cost", "Cost in bulbs, where costs are preset", Minor("{}")),
];

const TERRAIN: &[Field] = &[
    ("food", "Food", Main("{}")),
    ("shield", "Shields", Main("{}")),
    ("trade", "Trade", Main("{}")),
    ("gold", "Gold", Minor("{}")),
    ("luxury", "Luxury", Minor("{}")),
    ("science", "Science", Minor("{}")),
    ("movement_cost", "Move cost", Main("{}")),
    ("defense_bonus", "Defence", Defence),
    ("irrigation_food_incr", "Food from irrigation", Minor("+{}")),
    ("mining_shield_incr", "Shields from a mine", Minor("+{}")),
    ("road_trade_incr", "Trade from a road", Minor("+{}")),
    ("irrigation_time", "Turns to irrigate", Minor("{}")),
    ("mining_time", "Turns to mine", Minor("{}")),
    ("road_time", "Turns to build a road", Minor("{}")),
    ("irrigation_result", "Irrigating makes it", TERRAINS),
    ("mining_result", "Mining makes it", TERRAINS),
    ("cultivate_result", "Cultivating makes it", TERRAINS),
    ("plant_result", "Planting makes it", TERRAINS),
    ("transform_result", "Transforming makes it", TERRAINS),
    ("resources", "Resources", Names(&["Resource", "Extra"], Some(Relation::FoundOn))),
    ("native_to", "Open to", CLASSES),
];

const UNIT_CLASS: &[Field] = &[
    ("min_speed", "Fewest moves when damaged", Minor("{}")),
    ("hp_loss_pct", "Health lost each turn in the open", Minor("{}%")),
    ("flags", "Unit class flags", Categories("unit class flag")),
];

const UNIT_TYPE: &[Field] = &[
    ("attack", "Attack", Main("{}")),
    ("defense", "Defence", Main("{}")),
    ("hitpoints", "Hit points", Main("{}")),
    ("firepower", "Firepower", Main("{}")),
    ("move_rate", "Moves", Main("{}")),
    ("build_cost", "Cost in shields", Main("{}")),
    ("pop_cost", "Cost in citizens", Minor("{}")),
    ("uk_shield", "Base upkeep in shields", Minor("{}")),
    ("uk_food", "Base upkeep in food", Minor("{}")),
    ("uk_gold", "Base upkeep in gold", Minor("{}")),
    ("uk_happy", "Base unhappiness in the field", Minor("{}")),
    ("vision_radius_sq", "Sight in squared tiles", Minor("{}")),
    ("fuel", "Turns of fuel", Minor("{}")),
    ("bombard_rate", "Rounds of bombardment", Minor("{}")),
    ("paratroopers_range", "Range of a paradrop", Minor("{}")),
    ("transport_cap", "Units carried", Minor("{}")),
    ("cargo", "Carries", CLASSES),
    ("targets", "Can also reach", CLASSES),
    ("obsolete_by", "Made obsolete by", Names(&["UnitType"], Some(Relation::MakesObsolete))),
    ("convert_to", "Converts to", Names(&["UnitType"], None)),
    ("tech_req", KNOWS, Needs("Tech")),
    ("gov_req", "the government is ", Needs("Government")),
    ("impr_req", "the city has ", Needs("Building")),
];
