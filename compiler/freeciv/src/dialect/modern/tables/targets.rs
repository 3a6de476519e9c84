//! What each version's engine asks about for each effect.
//!
//! A row has every part that any call in that version's source supplies. An effect is left out
//! where the source does not show that, or where only scripts ask for it.

use super::facts::Topic;
use super::lists::List;
use crate::dialect::modern::branch::Branch;
use crate::dialect::modern::range::Range;
use crate::dialect::modern::version::Version::{self, F21, V2_1, V2_2, V2_3, V2_4, V2_5, V2_6, V3_0, V3_1, V3_2};
use crate::dialect::modern::version::Versions;
use Part::{Action, Building, City, Extra, OtherPlayer, Output, Player, Specialist, Tile, Unit, UnitType};

/// One of the things that a query can be about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Player,
    City,
    Tile,
    Building,
    UnitType,
    Unit,
    Output,
    Specialist,
    Action,
    OtherPlayer,
    Extra,
}

impl Part {
    /// The part without which a fact is certainly absent.
    pub fn of(topic: Topic, range: Range) -> Option<Self> {
        Some(match (topic, range) {
            _ if topic.needs_tile(range) => Tile,
            (Topic::Of(List::VisionLayer | List::Intelligence), _) | (_, Range::World) => return None,
            (Topic::Of(List::Building), Range::Local) => Building,
            (Topic::Of(List::UnitType), _) => UnitType,
            (Topic::Of(List::Output), _) => Output,
            (Topic::Of(List::Specialist), _) => Specialist,
            (Topic::Of(List::Action), _) => Action,
            (Topic::Of(List::Relation), Range::Local) => OtherPlayer,
            (Topic::Of(List::Extra), Range::Local) => Extra,
            (Topic::Of(List::UnitState | List::Activity), _)
            | (Topic::VeteranLevel | Topic::MovesLeft | Topic::HitPoints | Topic::Age | Topic::FormAge, Range::Local) => {
                Unit
            }
            (_, Range::City | Range::Traderoute | Range::Continent) => City,
            (_, Range::Player | Range::Team | Range::Alliance) => Player,
            _ => return None,
        })
    }

    pub fn noun(self) -> &'static str {
        match self {
            Player => "a player",
            City => "a city",
            Tile => "a tile",
            Building => "a building",
            UnitType => "a type of unit",
            Unit => "a single unit",
            Output => "an output",
            Specialist => "a specialist",
            Action => "an action",
            OtherPlayer => "a second player",
            Extra => "an extra",
        }
    }
}

/// The effects of `version` whose queries are known, and the parts that those can have.
pub fn asked_about(version: Version, branch: Branch) -> impl Iterator<Item = (&'static str, Vec<Part>)> {
    TARGETS.iter().flat_map(move |&(parts, effects)| {
        let effects = effects.iter().filter(move |(_, versions)| versions.contains(&version));
        effects
            .map(move |&(name, _)| (name, if version == F21 { in_branch(name, parts, branch) } else { parts.to_vec() }))
    })
}

/// The table has the `parts` of Freeciv21 3.1.
fn in_branch(effect: &str, parts: &[Part], branch: Branch) -> Vec<Part> {
    let mut parts =
        if (effect, branch) == ("Shield2Gold_Factor", Branch::V3_0) { vec![Player] } else { parts.to_vec() };
    if branch.covers(Branch::Development) {
        let added: &[_] = match effect {
            "Attack_Bonus" => &[Unit, Action],
            "Defend_Bonus" => &[Action],
            _ => &[],
        };
        // That branch works out the player, the city and the tile from one another, and from the unit.
        let has_place = [City, Tile, Unit].iter().any(|part| parts.contains(part));
        for &part in [Player, City, Tile].iter().filter(|_| has_place).chain(added) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    parts
}

type Effects = &'static [(&'static str, Versions)];

macro_rules! targets {
    ($([$($part:ident),*]: $($name:literal $versions:expr),+;)*) => {
        &[$((&[$($part),*], &[$(($name, $versions)),+])),*]
    };
}

static TARGETS: &[(&[Part], Effects)] = targets! {
    []:
        "Slow_Down_Timeline" V2_1..=V3_2, "Turn_Fragments" V2_6..=V3_2, "Turn_Years" V2_2..=V3_2;
    [Player]:
        "Any_Government" V2_1..=V3_2, "Border_Vision" V3_0..=V3_2, "City_Unhappy_Size" V2_2..=V3_2,
        "Civil_War_Chance" V2_1..=V3_2, "Empire_Size_Base" V2_2..=V3_2, "Empire_Size_Mod" V2_1..=V2_1,
        "Empire_Size_Step" V2_1..=V3_2, "Enable_Nuke" V2_1..=V3_2, "Enable_Space" V2_1..=V3_2, "Fanatics" V2_1..=V3_2,
        "Gain_AI_Love" V2_1..=V3_2, "Has_Senate" V2_1..=V3_2, "Have_Contacts" V3_0..=V3_2,
        "Have_Embassies" V2_1..=V3_2, "Inspire_Partisans" V2_3..=V2_4, "Max_Rates" V2_1..=V3_2,
        "National_History" V2_6..=V3_2, "National_Performance" V2_6..=V3_2, "No_Anarchy" V2_1..=V3_2,
        "No_Diplomacy" V2_1..=V3_2, "Not_Tech_Source" V2_5..=V3_2, "Nuke_Improvement_Pct" F21..=F21,
        "Reveal_Cities" V2_1..=V3_2, "Reveal_Map" V2_1..=V3_2, "Revolution_When_Unhappy" V2_1..=V2_5,
        "Shield2Gold_Factor" V2_2..=V3_0, "Shield2Gold_Factor" V3_1..=V3_2, "Tech_Cost_Factor" V2_2..=V3_2,
        "Tech_Parasite" V2_1..=V3_2, "Tech_Parasite_Pct_Max" V3_2..=V3_2, "Tech_Upkeep_Free" V2_3..=V3_2,
        "Unbribable_Units" V2_1..=V2_5, "Unhappy_Factor" F21..=F21, "Upgrade_Price_Pct" V2_2..=V3_2,
        "Upgrade_Unit" V2_1..=V3_2, "Victory" V2_6..=V3_2;
    [Player, City]:
        "Airlift" V2_1..=V2_4, "Capital_City" V2_1..=V2_4, "City_Build_Slots" V2_3..=V2_4, "City_Image" V2_4..=V2_4,
        "City_Radius_Sq" V2_3..=V2_4, "City_Vision_Radius_Sq" V2_1..=V2_4, "Happiness_To_Gold" V2_1..=V2_4,
        "Incite_Cost_Pct" V2_1..=V2_4, "Inspire_Partisans" V2_1..=V2_2, "Make_Content_Mil" V2_1..=V2_4,
        "Make_Content_Mil_Per" V2_1..=V2_4, "Martial_Law_Each" V2_1..=V2_4, "Martial_Law_Max" V2_1..=V2_4,
        "Migration_Pct" V2_2..=V2_4, "No_Incite" V2_1..=V2_4, "Nuke_Proof" V2_1..=V2_4, "Pollu_Pop_Pct" V2_1..=V2_4,
        "Pollu_Prod_Pct" V2_1..=V2_4, "Rapture_Grow" V2_1..=V2_4, "Spy_Resistant" V2_1..=V2_4,
        "Trade_Revenue_Bonus" V2_1..=V2_4, "Unhappy_Factor" V2_1..=V2_4, "Unit_No_Lose_Pop" V2_1..=V2_4,
        "Visible_Walls" V2_1..=V2_4;
    [Player, OtherPlayer]:
        "Nation_Intelligence" F21..=F21;
    [Player, Output]:
        "Upkeep_Factor" V2_1..=V3_1;
    [Player, City, Building]:
        "Building_Buy_Cost_Pct" V3_0..=V3_2, "Give_Imm_Tech" V2_1..=V3_2, "Growth_Food" V2_1..=V2_4,
        "SS_Component" V2_1..=V3_2, "SS_Module" V2_1..=V3_2, "SS_Structural" V2_1..=V3_2, "Size_Adj" V2_1..=V2_4,
        "Size_Unlimit" V2_1..=V2_4, "Upkeep_Free" V2_1..=V3_2;
    [Player, City, OtherPlayer]:
        "Nuke_Infrastructure_Pct" F21..=F21;
    [Player, City, Output]:
        "Force_Content" V2_1..=V2_4, "Health_Pct" V2_2..=V2_4, "Make_Content" V2_1..=V2_4, "Make_Happy" V2_1..=V2_4,
        "No_Unhappy" V2_1..=V2_4, "Output_Bonus_Absolute" V3_2..=V3_2, "Output_Waste" V2_1..=V3_2,
        "Output_Waste_By_Distance" V2_1..=V3_2, "Output_Waste_By_Rel_Distance" V3_0..=V3_2,
        "Output_Waste_Pct" V2_1..=V3_2, "Surplus_Waste_Pct" V3_2..=V3_2,
        "Surplus_Waste_Pct_By_Rel_Distance" V3_2..=V3_2, "Unit_Upkeep_Free_Per_City" V2_1..=V3_2;
    [Player, City, Tile]:
        "Airlift" V2_5..=V3_2, "Border_Strength_Pct" V3_2..=V3_2, "Building_Saboteur_Resistant" V3_0..=V3_2,
        "Capital_City" V2_5..=V3_2, "City_Build_Slots" V2_5..=V3_2, "City_Image" V2_5..=V3_2,
        "City_Radius_Sq" V2_5..=V3_2, "City_Vision_Radius_Sq" V2_5..=V3_2, "Enemy_Citizen_Unhappy_Pct" V2_5..=V3_2,
        "Force_Content" F21..=F21, "Gov_Center" V2_5..=V3_2, "Growth_Surplus_Pct" F21..=F21,
        "Happiness_To_Gold" V2_5..=V3_2, "History" V2_6..=V3_2, "Impr_Upkeep_Reduction" V3_2..=V3_2,
        "Incite_Cost_Pct" V2_5..=V3_2, "Infra_Points" F21..=V3_2, "Inspire_Partisans" V2_5..=V3_2,
        "Irrigation_Pct" V2_6..=F21, "Make_Content" F21..=F21, "Make_Content_Mil" V2_5..=V3_2,
        "Make_Content_Mil_Per" V2_5..=V3_2, "Make_Happy" F21..=F21, "Martial_Law_Each" V2_5..=V3_2,
        "Martial_Law_Max" V2_5..=V3_2, "Max_Stolen_Gold_Pm" V2_6..=V3_2, "Max_Trade_Routes" V2_5..=V3_2,
        "Migration_Pct" V2_5..=V3_2, "Mining_Pct" V2_6..=F21, "No_Incite" V2_5..=V2_5, "No_Unhappy" F21..=F21,
        "Nuke_Proof" V2_5..=V2_5, "Pollu_Pop_Pct" V2_5..=V3_2, "Pollu_Pop_Pct_2" V2_6..=V3_2,
        "Pollu_Prod_Pct" V2_5..=V3_2, "Pollu_Trade_Pct" F21..=F21, "Rapture_Grow" V2_5..=V3_2,
        "Revolution_Unhappiness" V2_6..=V3_2, "Shrink_Food" V3_2..=V3_2, "Spy_Resistant" V2_5..=F21,
        "Trade_Revenue_Bonus" V2_5..=V2_6, "Traderoute_Pct" V2_6..=F21, "Unhappy_Factor" V2_5..=V3_0,
        "Unhappy_Factor" V3_1..=V3_2, "Unit_No_Lose_Pop" V2_5..=V3_1, "Unit_Slots" V3_0..=V3_2,
        "Visible_Walls" V2_5..=V3_2;
    [Player, UnitType, Output]:
        "Upkeep_Factor" V3_2..=V3_2;
    [Player, City, Building, OtherPlayer]:
        "Wonder_Visible" F21..=F21;
    [Player, City, Output, Specialist]:
        "Specialist_Output" V2_1..=V3_2;
    [Player, City, Tile, Building]:
        "Building_Build_Cost_Pct" F21..=V3_2, "Growth_Food" V2_5..=V3_2, "Size_Adj" V2_5..=V3_2,
        "Size_Unlimit" V2_5..=V3_2;
    [Player, City, Tile, OtherPlayer]:
        "Nuke_Proof" V2_6..=V3_2, "Per_Citizen_Unhappy_Pct" F21..=F21;
    [Player, City, Tile, Output]:
        "Force_Content" V2_5..=V3_0, "Force_Content" V3_1..=V3_2, "Health_Pct" V2_5..=V3_2,
        "Make_Content" V2_5..=V3_0, "Make_Content" V3_1..=V3_2, "Make_Happy" V2_5..=V3_0, "Make_Happy" V3_1..=V3_2,
        "No_Unhappy" V2_5..=V3_0, "No_Unhappy" V3_1..=V3_2, "Output_Add_Tile" V2_1..=V3_2, "Output_Bonus" V2_1..=V3_2,
        "Output_Bonus_2" V2_1..=V3_2, "Output_Inc_Tile" V2_1..=V3_2, "Output_Inc_Tile_Celebrate" V2_1..=V3_2,
        "Output_Penalty_Tile" V2_1..=V3_2, "Output_Per_Tile" V2_1..=V3_2, "Output_Tile_Punish_Pct" V2_6..=V3_2,
        "Performance" V2_6..=V3_2, "Tile_Workable" V2_2..=V3_2;
    [Player, City, Tile, UnitType]:
        "Attack_Bonus" V3_0..=F21, "Defend_Bonus" V2_1..=F21, "HP_Regen" V2_1..=V2_5, "Irrig_Possible" V2_4..=V2_5,
        "Irrig_TF_Possible" V2_5..=V2_5, "Mining_Possible" V2_5..=V2_5, "Mining_TF_Possible" V2_5..=V2_5,
        "Move_Bonus" V2_1..=F21, "No_Sink_Deep" V2_1..=V2_1, "Shield2Gold_Factor" F21..=F21,
        "Transform_Possible" V2_5..=V2_5, "Unit_Build_Cost_Pct" F21..=F21, "Unit_Buy_Cost_Pct" V3_0..=F21,
        "Unit_Recover" V2_1..=V2_5, "Unit_Vision_Radius_Sq" V2_1..=F21, "Veteran_Build" V2_1..=F21,
        "Veteran_Combat" V2_1..=V2_5;
    [Player, Tile, UnitType, Action]:
        "Nuke_Blast_Radius_1_Sq" V3_2..=V3_2;
    [Player, Tile, UnitType, Unit]:
        "Unit_Vision_Radius_Sq" V3_2..=V3_2;
    [Player, UnitType, Unit, Action]:
        "Unit_Shield_Value_Pct" F21..=V3_2;
    [Player, UnitType, Unit, OtherPlayer]:
        "Illegal_Action_Move_Cost" V2_6..=V2_6;
    [Tile, UnitType, Unit, Extra]:
        "Activity_Time" V3_2..=V3_2;
    [Player, City, Tile, Action, OtherPlayer]:
        "Trade_Revenue_Bonus" V3_0..=V3_1, "Trade_Revenue_Exponent" F21..=F21;
    [Player, City, Tile, UnitType, Action]:
        "Attack_Bonus" V3_1..=V3_1, "Defend_Bonus" V3_1..=V3_2, "Move_Bonus" V3_1..=V3_2, "Popcost_Free" V3_1..=V3_2,
        "Unit_Build_Cost_Pct" V3_1..=V3_2, "Unit_Buy_Cost_Pct" V3_1..=V3_2, "Unit_Vision_Radius_Sq" V3_1..=V3_1,
        "Veteran_Build" V3_1..=V3_2;
    [Player, City, Tile, UnitType, Unit]:
        "Bombard_Limit_Pct" F21..=F21, "Combat_Rounds" V3_0..=V3_2, "Conquest_Tech_Pct" V3_0..=V3_2,
        "Fortify_Defense_Bonus" F21..=V3_2, "HP_Regen" V2_6..=F21, "HP_Regen_2" V3_1..=V3_2, "HP_Regen_Min" F21..=F21,
        "Irrig_Possible" V2_6..=V3_0, "Irrig_TF_Possible" V2_6..=V3_0, "Min_HP_Pct" V3_1..=V3_2,
        "Mining_Possible" V2_6..=V3_0, "Mining_TF_Possible" V2_6..=V3_0, "Retire_Pct" V2_6..=V3_2,
        "Stealings_Ignore" V3_0..=V3_2, "Thiefs_Share_Pm" V2_6..=V3_2, "Transform_Possible" V2_6..=V3_0,
        "Unit_Recover" V2_6..=F21, "Veteran_Combat" V2_6..=V3_2;
    [Player, UnitType, Unit, Action, OtherPlayer]:
        "Illegal_Action_HP_Cost" F21..=F21, "Illegal_Action_Move_Cost" V3_0..=F21, "Maps_Stolen_Pct" F21..=V3_2;
    [Player, City, Tile, UnitType, Action, OtherPlayer]:
        "Trade_Revenue_Bonus" V3_2..=V3_2;
    [Player, City, Tile, UnitType, Unit, Action]:
        "Action_Success_Actor_Move_Cost" F21..=V3_2, "Action_Success_Target_Move_Cost" F21..=V3_2,
        "Attack_Bonus" V3_2..=V3_2, "HP_Regen" V3_1..=V3_2, "Unit_No_Lose_Pop" V3_2..=V3_2,
        "Unit_Reachable" F21..=F21, "Unit_Recover" V3_1..=V3_2;
    [Player, City, Tile, UnitType, Unit, OtherPlayer]:
        "Unit_Bribe_Cost_Pct" V2_6..=V3_2;
    [Player, City, UnitType, Unit, Action, OtherPlayer]:
        "Action_Odds_Pct" V3_0..=V3_2, "Action_Resist_Pct" V3_2..=V3_2;
    [Player, City, Tile, UnitType, Unit, Action, OtherPlayer]:
        "Heal_Unit_Pct" V3_1..=V3_2;
};
