//! The effects of each version.

use crate::dialect::modern::version::Version::{F21, V2_1, V2_2, V2_3, V2_4, V2_5, V2_6, V3_0, V3_1, V3_2};
use crate::dialect::modern::version::Versions;

pub struct EffectType {
    pub name: &'static str,
    pub versions: Versions,
    pub help: &'static str,
}

macro_rules! effect_types {
    ($($name:literal, $versions:expr, $help:literal;)*) => {
        &[$(EffectType { name: $name, versions: $versions, help: $help }),*]
    };
}

pub static EFFECT_TYPES: &[EffectType] = effect_types! {
    "Action_Odds_Pct", V3_0..=V3_2, "Shifts the odds, in percent, that the player's risky action works.";
    "Action_Resist_Pct", V3_2..=V3_2, "Lowers the odds, in percent, that a risky action against the player works.";
    "Action_Success_Actor_Move_Cost", F21..=V3_2, "Move fragments that a unit spends on an action that works.";
    "Action_Success_Target_Move_Cost", F21..=V3_2, "Move fragments that a unit loses when an action against it works.";
    "Activity_Time", V3_2..=V3_2, "If above 0, the work that an activity takes, in place of the usual amount.";
    "Airlift", V2_1..=V3_2, "How many units a turn can fly to or from the city.";
    "Any_Government", V2_1..=V3_2, "If above 0, every government is open to the player, with or without its tech.";
    "Attack_Bonus", V3_0..=V3_2, "Extra strength for the attacking unit, in percent.";
    "Bombard_Limit_Pct", F21..=F21, "The share of its health, in percent, below which bombardment cannot bring a unit.";
    "Border_Strength_Pct", V3_2..=V3_2, "How much harder a city or base pushes its borders, in percent.";
    "Border_Vision", V3_0..=V3_2, "If above 0, the player sees every tile of its territory.";
    "Building_Build_Cost_Pct", F21..=V3_2, "Changes the shields that a building takes, in percent.";
    "Building_Buy_Cost_Pct", V3_0..=V3_2, "Changes the gold that finishing a building takes, in percent.";
    "Building_Saboteur_Resistant", V3_0..=V3_2, "The chance, in percent, that aimed sabotage of a building fails.";
    "Capital_City", V2_1..=V3_2, "If above 0, the city is a capital of its owner.";
    "Casus_Belli_Caught", V3_0..=V3_2, "Being caught at the action justifies war: for the victim from 1, for everyone from 1000.";
    "Casus_Belli_Complete", F21..=V3_2, "Finishing a long action justifies war: for the victim from 1, for everyone from 1000.";
    "Casus_Belli_Success", V3_0..=V3_2, "Carrying out the action justifies war: for the victim from 1, for everyone from 1000.";
    "City_Build_Slots", V2_3..=V3_2, "How many units the city can finish in one turn.";
    "City_Image", V2_4..=V3_2, "Which picture of its style shows the city.";
    "City_Radius_Sq", V2_3..=V3_2, "Widens the area that the city can work, in squared tiles.";
    "City_Unhappy_Size", V2_2..=V3_2, "How many citizens start out content. The others start out unhappy.";
    "City_Vision_Radius_Sq", V2_1..=V3_2, "How far the city sees, in squared tiles.";
    "Civil_War_Chance", V2_1..=V3_2, "The chance, in percent, that losing the capital splits the nation.";
    "Combat_Rounds", V3_0..=V3_2, "If above 0, a fight stops after this many rounds.";
    "Conquest_Tech_Pct", V3_0..=V3_2, "The chance, in percent, of taking a tech along with a city.";
    "Defend_Bonus", V2_1..=V3_2, "Extra defence, in percent. The unit type in question is the attacker's.";
    "Empire_Size_Base", V2_2..=V3_2, "How many cities the player can hold before its size makes citizens unhappy.";
    "Empire_Size_Mod", V2_1..=V2_1, "Shifts how many cities the player can hold before its size makes citizens unhappy.";
    "Empire_Size_Step", V2_1..=V3_2, "How many further cities it takes to make one more citizen of each unhappy.";
    "Enable_Nuke", V2_1..=V3_2, "If above 0, the player may build nuclear weapons.";
    "Enable_Space", V2_1..=V3_2, "If above 0, the player may build spaceship parts.";
    "Enemy_Citizen_Unhappy_Pct", V2_5..=V3_2, "The share of citizens of enemy nations, in percent, that turn unhappy.";
    "Fanatics", V2_1..=V3_2, "If above 0, fanatical units cost no upkeep.";
    "Force_Content", V2_1..=V3_2, "Calms this many unhappy citizens last of all, so it also offsets units in the field.";
    "Fortify_Defense_Bonus", F21..=V3_2, "Extra defence, in percent, on top of Defend_Bonus. The unit in question is the defender.";
    "Gain_AI_Love", V2_1..=V3_2, "How much fonder of the player the computer players grow each turn.";
    "Give_Imm_Tech", V2_1..=V3_2, "How many free techs finishing the building brings.";
    "Gov_Center", V2_5..=V3_2, "If above 0, distances for waste are measured from this city.";
    "Growth_Food", V2_1..=V3_2, "How full the food store is after the city grows, in percent.";
    "Growth_Surplus_Pct", F21..=F21, "The share of spare food, in percent, that the city keeps when it grows.";
    "Happiness_To_Gold", V2_1..=V3_2, "If above 0, what would calm citizens yields gold instead.";
    "Has_Senate", V2_1..=V3_2, "If above 0, a senate can block the player from going to war.";
    "Have_Contacts", V3_0..=V3_2, "If above 0, the player is in touch with every rival.";
    "Have_Embassies", V2_1..=V3_2, "If above 0, the player knows of its rivals what an embassy would tell.";
    "Heal_Unit_Pct", V3_1..=V3_2, "Changes how much health a healing action restores, in percent.";
    "Health_Pct", V2_2..=V3_2, "Lowers the city's risk of plague, in percent.";
    "History", V2_6..=V3_2, "Culture that the city gains for good each turn.";
    "HP_Regen", V2_1..=V3_2, "The share of its health, in percent, that a resting unit regains each turn.";
    "HP_Regen_2", V3_1..=V3_2, "A second share of health regained, in percent, which comes after Min_HP_Pct.";
    "HP_Regen_Min", F21..=F21, "The smallest share of its health, in percent, that a resting unit regains each turn.";
    "Illegal_Action_HP_Cost", F21..=V3_2, "Hit points lost by trying an action that proves not to be allowed.";
    "Illegal_Action_Move_Cost", V2_6..=V3_2, "Move fragments lost by trying an action that proves not to be allowed.";
    "Impr_Upkeep_Reduction", V3_2..=V3_2, "Gold taken off the upkeep of all the city's buildings together.";
    "Incite_Cost_Pct", V2_1..=V3_2, "Changes the price of making the city revolt, in percent.";
    "Infra_Points", F21..=V3_2, "Points for placing extras that the city earns each turn.";
    "Inspire_Partisans", V2_1..=V3_2, "If above 0, partisans can rise when the city falls.";
    "Irrig_Possible", V2_4..=V3_0, "If above 0, the unit can irrigate the tile.";
    "Irrig_TF_Possible", V2_5..=V3_0, "If above 0, the unit can change the tile's terrain by irrigating.";
    "Irrigation_Pct", V2_6..=V3_2, "How much of its terrain's irrigation food the tile yields, in percent.";
    "Make_Content", V2_1..=V3_2, "Calms this many unhappy citizens first, before martial law and units in the field count.";
    "Make_Content_Mil", V2_1..=V3_2, "Takes this much off the unhappiness from all of the city's units in the field.";
    "Make_Content_Mil_Per", V2_1..=V3_2, "Takes this much off the unhappiness from each of the city's units in the field.";
    "Make_Happy", V2_1..=V3_2, "Turns this many content citizens happy.";
    "Maps_Stolen_Pct", F21..=V3_2, "Changes the share of a map that a thief gets, in percent.";
    "Martial_Law_Each", V2_1..=V3_2, "How many citizens each unit of the garrison keeps quiet.";
    "Martial_Law_Max", V2_1..=V3_2, "How many units of the garrison count for martial law.";
    "Max_Rates", V2_1..=V3_2, "The highest share, in percent, that tax, luxury or science can be set to.";
    "Max_Stolen_Gold_Pm", V2_6..=V3_2, "The most that a thief can take of the treasury, in thousandths.";
    "Max_Trade_Routes", V2_5..=V3_2, "How many trade routes the city has room for.";
    "Migration_Pct", V2_2..=V3_2, "How much more the city attracts migrants, in percent.";
    "Min_HP_Pct", V3_1..=V3_2, "The share of its health, in percent, that a resting unit is at least brought up to.";
    "Mining_Pct", V2_6..=V3_2, "How much of its terrain's mining shields the tile yields, in percent.";
    "Mining_Possible", V2_5..=V3_0, "If above 0, the unit can dig a mine on the tile.";
    "Mining_TF_Possible", V2_5..=V3_0, "If above 0, the unit can change the tile's terrain by mining.";
    "Move_Bonus", V2_1..=V3_2, "Extra moves for the unit each turn.";
    "Nation_Intelligence", F21..=F21, "If above 0, the player can see this piece of information about the other player.";
    "National_History", V2_6..=V3_2, "Culture that the player gains for good each turn, apart from its cities.";
    "National_Performance", V2_6..=V3_2, "Culture that the player has while the rule holds, apart from its cities.";
    "No_Anarchy", V2_1..=V3_2, "If above 0, a new government takes office at once.";
    "No_Diplomacy", V2_1..=V3_2, "If above 0, the player cannot negotiate.";
    "No_Incite", V2_1..=V2_5, "If above 0, no bribe can make the city change sides.";
    "No_Sink_Deep", V2_1..=V2_1, "If above 0, coastal ships are safe on the open sea.";
    "No_Unhappy", V2_1..=V3_2, "If above 0, everybody in the city is at least content.";
    "Not_Tech_Source", V2_5..=V3_2, "If above 0, nobody can get a tech from the player.";
    "Nuke_Blast_Radius_1_Sq", V3_2..=V3_2, "How far a nuclear blast reaches, in squared tiles.";
    "Nuke_Improvement_Pct", F21..=F21, "The chance, in percent, that a nuclear blast wrecks a building.";
    "Nuke_Infrastructure_Pct", F21..=F21, "The chance, in percent, that a nuclear blast wrecks what is built on a tile.";
    "Nuke_Proof", V2_1..=V3_2, "Shields the city from nuclear strikes.";
    "Output_Add_Tile", V2_1..=V3_2, "Extra output, even from a tile that yields none.";
    "Output_Bonus", V2_1..=V3_2, "A share more of the city's output, in percent.";
    "Output_Bonus_2", V2_1..=V3_2, "A second share more of the city's output, in percent, on top of Output_Bonus.";
    "Output_Bonus_Absolute", V3_2..=V3_2, "Extra output for the city, after both shares.";
    "Output_Inc_Tile", V2_1..=V3_2, "Extra output from a tile that already yields some.";
    "Output_Inc_Tile_Celebrate", V2_1..=V3_2, "Extra output from a tile that already yields some, while its city celebrates.";
    "Output_Penalty_Tile", V2_1..=V3_2, "If above 0, a tile that yields more than this loses one.";
    "Output_Per_Tile", V2_1..=V3_2, "A share more of the tile's output, in percent.";
    "Output_Tile_Punish_Pct", V2_6..=V3_2, "The share of the tile's output, in percent, that is lost at the end.";
    "Output_Waste", V2_1..=V3_2, "The share of output, in percent, that the city wastes wherever it lies.";
    "Output_Waste_By_Distance", V2_1..=V3_2, "Further waste for each tile between the city and a seat of government.";
    "Output_Waste_By_Rel_Distance", V3_0..=V3_2, "Further waste by distance to a seat of government, scaled to the map's size.";
    "Output_Waste_Pct", V2_1..=V3_2, "The share of the city's waste, in percent, that is avoided.";
    "Performance", V2_6..=V3_2, "Culture that the city has while the rule holds.";
    "Pollu_Pop_Pct", V2_1..=V3_2, "Changes the pollution that citizens cause, in percent.";
    "Pollu_Pop_Pct_2", V2_6..=V3_2, "A second change to the pollution that citizens cause, in percent, on top of the first.";
    "Pollu_Prod_Pct", V2_1..=V3_2, "Changes the pollution that shields cause, in percent.";
    "Pollu_Trade_Pct", F21..=F21, "Changes the pollution that trade causes, in percent.";
    "Popcost_Free", V3_1..=V3_2, "How many citizens fewer a new unit takes from its city.";
    "Rapture_Grow", V2_1..=V3_2, "If above 0, the city grows while it celebrates.";
    "Retire_Pct", V2_6..=V3_2, "The chance each turn, in percent, that a unit far from any enemy disappears.";
    "Reveal_Cities", V2_1..=V3_2, "If above 0, the player knows where every city is.";
    "Reveal_Map", V2_1..=V3_2, "If above 0, the player knows the whole map.";
    "Revolution_Unhappiness", V2_6..=V3_2, "If above 0, the government falls after this many turns of disorder in a city.";
    "Revolution_When_Unhappy", V2_1..=V2_5, "If above 0, lasting disorder in a city brings down the government.";
    "Shield2Gold_Factor", V2_2..=V3_2, "The rate, in percent, at which some units' upkeep is paid in gold instead of shields.";
    "Shrink_Food", V3_2..=V3_2, "How full the food store is after the city shrinks, in percent.";
    "Size_Adj", V2_1..=V3_2, "Raises the size at which the city stops growing.";
    "Size_Unlimit", V2_1..=V3_2, "If above 0, the city can grow to any size.";
    "Slow_Down_Timeline", V2_1..=V3_2, "From 1 to 3, puts ever tighter limits on the years that a turn takes.";
    "Specialist_Output", V2_1..=V3_2, "How much of the output one specialist makes.";
    "Spy_Resistant", V2_1..=V3_2, "The bonus of the city's own agents in a duel, in percent.";
    "SS_Component", V2_1..=V3_2, "If above 0, the building is a piece of a spaceship's drive.";
    "SS_Module", V2_1..=V3_2, "If above 0, the building is a piece of a spaceship's living quarters.";
    "SS_Structural", V2_1..=V3_2, "If above 0, the building is a piece of a spaceship's frame.";
    "Stealings_Ignore", V3_0..=V3_2, "How many earlier thefts from the city do not make the next one harder.";
    "Surplus_Waste_Pct", V3_2..=V3_2, "The share of the city's surplus, in percent, that is wasted wherever it lies.";
    "Surplus_Waste_Pct_By_Rel_Distance", V3_2..=V3_2, "Further waste of surplus by distance to a seat of government, scaled to the map.";
    "Tech_Cost_Factor", V2_2..=V3_2, "Multiplies the bulbs that a tech takes.";
    "Tech_Parasite", V2_1..=V3_2, "If above 0, the player learns every tech that this many others know.";
    "Tech_Parasite_Pct_Max", V3_2..=V3_2, "If above 0, the player learns every tech that this share of others know, in percent.";
    "Tech_Upkeep_Free", V2_3..=V3_2, "Bulbs taken off the upkeep of the player's techs.";
    "Thiefs_Share_Pm", V2_6..=V3_2, "How much of stolen gold never reaches the thief's owner, in thousandths.";
    "Tile_Workable", V2_2..=V3_2, "If above 0, the city can work the tile.";
    "Trade_Revenue_Bonus", V2_1..=V3_2, "Scales the one-off reward for a new trade route: each 1000 doubles it.";
    "Trade_Revenue_Exponent", F21..=F21, "Changes the power to which the one-off reward for a trade route is raised.";
    "Traderoute_Pct", V2_6..=V3_2, "A share more trade from the city's routes, in percent.";
    "Transform_Possible", V2_5..=V3_0, "If above 0, the unit can turn the tile into another terrain.";
    "Turn_Fragments", V2_6..=V3_2, "How many parts of a year one turn takes.";
    "Turn_Years", V2_2..=V3_2, "How many years one turn takes.";
    "Unbribable_Units", V2_1..=V2_5, "If above 0, no bribe can make the player's units change sides.";
    "Unhappy_Factor", V2_1..=V3_2, "Multiplies the unhappiness from units in the field.";
    "Unit_Bribe_Cost_Pct", V2_6..=V3_2, "Changes the price of bribing the unit, in percent.";
    "Unit_Build_Cost_Pct", F21..=V3_2, "Changes the shields that a unit takes, in percent.";
    "Unit_Buy_Cost_Pct", V3_0..=V3_2, "Changes the gold that finishing a unit takes, in percent.";
    "Unit_No_Lose_Pop", V2_1..=V3_2, "If above 0, the city keeps its size when a defender falls.";
    "Unit_Recover", V2_1..=V3_2, "Extra hit points that the unit regains each turn.";
    "Unit_Shield_Value_Pct", F21..=V3_2, "Changes the shields that a unit is worth when it is used up or upgraded, in percent.";
    "Unit_Slots", V3_0..=V3_2, "How much room the city has for units that it supports.";
    "Unit_Upkeep_Free_Per_City", V2_1..=V3_2, "How much of its units' upkeep the city need not pay.";
    "Unit_Vision_Radius_Sq", V2_1..=V3_2, "How much further the unit sees, in squared tiles.";
    "Upgrade_Price_Pct", V2_2..=V3_2, "Changes the price of bringing a unit up to date, in percent.";
    "Upgrade_Unit", V2_1..=V3_2, "How many outdated units are brought up to date for free each turn.";
    "Upkeep_Factor", V2_1..=V3_2, "Multiplies the upkeep of units.";
    "Upkeep_Free", V2_1..=V3_2, "A building whose upkeep is at most this costs nothing.";
    "User_Effect_1", V3_1..=V3_2, "Means whatever the ruleset's scripts make of it.";
    "User_Effect_2", V3_1..=V3_2, "Means whatever the ruleset's scripts make of it.";
    "User_Effect_3", V3_1..=V3_2, "Means whatever the ruleset's scripts make of it.";
    "User_Effect_4", V3_1..=V3_2, "Means whatever the ruleset's scripts make of it.";
    "Veteran_Build", V2_1..=V3_2, "The veteran level at which a new unit starts.";
    "Veteran_Combat", V2_1..=V3_2, "Raises the chance of promotion after a fight, in percent.";
    "Victory", V2_6..=V3_2, "If above 0, the player has won.";
    "Visible_Walls", V2_1..=V3_2, "If above 0, which picture of walls shows the city.";
    "Wonder_Visible", F21..=F21, "If above 0, other players can see that the wonder stands.";
};

/// The effects of Freeciv21's development branch. In plain `freeciv21`, a ruleset has one if it names it.
pub static OPTIONAL_EFFECT_TYPES: &[EffectType] = effect_types! {
    "Per_Citizen_Unhappy_Pct", F21..=F21, "The share of the other player's citizens, in percent, that turn unhappy.";
    "Unit_Reachable", F21..=F21, "If above 0, a unit that is otherwise out of reach can be attacked.";
};
