//! The effects of Freeciv 2.0: the 59 of its specification and the 8 that only its engine has.

/// An effect, and what it means to a game.
pub struct EffectType {
    pub name: &'static str,
    pub meaning: &'static str,
    /// What its amount counts.
    pub unit: &'static str,
    /// The target to ask about.
    pub target: &'static str,
}

impl EffectType {
    /// The effect's rustdoc.
    #[must_use]
    pub fn help(&self) -> String {
        format!("{}\n\nUnit: {}. Applies to: {}.", self.meaning, self.unit, self.target)
    }
}

const SWITCH: &str = "on if above 0";
const PERCENT: &str = "percent";
const CITIZENS: &str = "citizens";
pub(super) const PLAYER: &str = "a player";
const CITY: &str = "a city";
pub(super) const TILE: &str = "a tile that a city works";
pub(super) const BUILDING: &str = "a building of a city";
pub(super) const PROJECT: &str = "a building being built";

macro_rules! effect_types {
    ($($name:literal, $unit:expr, $target:expr, $meaning:literal;)*) => {
        &[$(EffectType { name: $name, meaning: $meaning, unit: $unit, target: $target }),*]
    };
}

pub const EFFECT_TYPES: &[EffectType] = effect_types! {
    "Tech_Parasite", "players", PLAYER, "The player learns every tech that this many others know.";
    "Airlift", SWITCH, CITY, "One unit a turn can fly to or from another city that has this too.";
    "Any_Government", SWITCH, PLAYER, "Every government is open to the player, with or without its tech.";
    "Capital_City", SWITCH, CITY, "The city is its owner's capital, from which distances are measured.";
    "Corrupt_Pct", PERCENT, CITY, "Less trade is lost to corruption.";
    "Waste_Pct", PERCENT, CITY, "Fewer shields are lost to waste.";
    "Enable_Nuke", SWITCH, PLAYER, "The player may build nuclear weapons.";
    "Enable_Space", SWITCH, PLAYER, "The player may build spaceship parts.";
    "Food_Add_Tile", "food", TILE, "Extra food, even from a tile that yields none.";
    "Food_Inc_Tile", "food", TILE, "Extra food, if the tile yields some after Food_Add_Tile.";
    "Food_Per_Tile", PERCENT, TILE, "A share more food, after both other food effects.";
    "Force_Content", CITIZENS, CITY, "Calms unhappy citizens after martial law and units in the field count, so it also offsets those units.";
    "Give_Imm_Tech", "techs", PROJECT, "Finishing the building teaches its owner free techs.";
    "Growth_Food", PERCENT, CITY, "How full the food store is after the city grows or shrinks.";
    "Have_Embassies", SWITCH, PLAYER, "The player counts as having an embassy with every rival.";
    "Luxury_Bonus", PERCENT, CITY, "A share more luxury.";
    "Make_Content", CITIZENS, CITY, "Calms unhappy citizens before martial law and units in the field count, so it cannot offset those units.";
    "Make_Content_Mil", CITIZENS, CITY, "Takes this much off the unhappiness from all of the city's units in the field.";
    "Make_Content_Mil_Per", CITIZENS, CITY, "Takes this much off the unhappiness from each of the city's units in the field.";
    "Make_Happy", CITIZENS, CITY, "Turns content citizens happy. What is left over calms unhappy ones.";
    "No_Anarchy", SWITCH, PLAYER, "A new government takes office at once.";
    "No_Sink_Deep", SWITCH, PLAYER, "Coastal ships are safe on the open sea.";
    "Nuke_Proof", "tiles", CITY, "Stops other players' nuclear strikes this close to the city.";
    "Pollu_Pop_Pct", PERCENT, CITY, "Changes the pollution that citizens cause. Below 0 it cleans.";
    "Pollu_Prod_Pct", PERCENT, CITY, "Changes the pollution that shields cause. Below 0 it cleans.";
    "Prod_Add_Tile", "shields", TILE, "Extra shields, even from a tile that yields none.";
    "Prod_Bonus", PERCENT, CITY, "A share more shields.";
    "Prod_Inc_Tile", "shields", TILE, "Extra shields, if the tile yields some after Prod_Add_Tile.";
    "Prod_Per_Tile", PERCENT, TILE, "A share more shields, after both other tile effects on shields.";
    "Prod_To_Gold", SWITCH, PROJECT, "While a city works on this, each of its shields becomes one gold.";
    "Reveal_Cities", SWITCH, PLAYER, "The player knows where every city is.";
    "Reveal_Map", SWITCH, PLAYER, "The player knows the whole map.";
    "Incite_Dist_Pct", PERCENT, CITY, "Multiplies the distance to the capital in the price of a revolt, so below 100 the city costs more. At 0 the distance is unchanged.";
    "Science_Bonus", PERCENT, CITY, "A share more science.";
    "Size_Adj", CITIZENS, CITY, "Raises the size at which the city stops growing.";
    "Size_Unlimit", SWITCH, CITY, "The city can grow to any size.";
    "SS_Structural", SWITCH, PROJECT, "The building is a piece of a spaceship's frame.";
    "SS_Component", SWITCH, PROJECT, "The building is a piece of a spaceship's drive.";
    "SS_Module", SWITCH, PROJECT, "The building is a piece of a spaceship's living quarters.";
    "Spy_Resistant", PERCENT, CITY, "The chance that aimed sabotage fails, and the bonus of the city's own agents in a duel.";
    "Tax_Bonus", PERCENT, CITY, "A share more gold from taxes.";
    "Trade_Add_Tile", "trade", TILE, "Extra trade, even from a tile that yields none.";
    "Trade_Inc_Tile", "trade", TILE, "Extra trade, if the tile yields some after Trade_Add_Tile.";
    "Trade_Per_Tile", PERCENT, TILE, "A share more trade, after both other tile effects on trade.";
    "Trade_Bonus", PERCENT, CITY, "A share more trade.";
    "Sea_Move", "moves", PLAYER, "Ships go further each turn.";
    "Unit_No_Lose_Pop", SWITCH, CITY, "The city keeps its size when a defender falls.";
    "Unit_Recover", "hit points", PLAYER, "Units heal faster each turn.";
    "Upgrade_Unit", "units", PLAYER, "Each turn, outdated units are brought up to date for free.";
    "Upkeep_Free", "gold", BUILDING, "A building whose upkeep is at most this costs nothing. Dearer ones cost as before.";
    "No_Unhappy", SWITCH, CITY, "Everybody in the city is at least content.";
    "Land_Veteran", SWITCH, CITY, "Land units built here start as veterans.";
    "Sea_Veteran", SWITCH, CITY, "Ships built here start as veterans.";
    "Air_Veteran", SWITCH, CITY, "Aircraft built here start as veterans.";
    "Land_Vet_Combat", PERCENT, PLAYER, "A share more chance of promotion for a land unit that wins a fight.";
    "Sea_Vet_Combat", PERCENT, PLAYER, "A share more chance of promotion for a ship that wins a fight.";
    "Air_Vet_Combat", PERCENT, PLAYER, "A share more chance of promotion for an aircraft that wins a fight.";
    "Land_Regen", SWITCH, CITY, "Land units in the city heal fully in one turn.";
    "Sea_Regen", SWITCH, CITY, "Ships in the city heal fully in one turn.";
    "Air_Regen", SWITCH, CITY, "Aircraft in the city heal fully in one turn.";
    "Land_Defend", PERCENT, CITY, "Extra defence against land units.";
    "Sea_Defend", PERCENT, CITY, "Extra defence against ships.";
    "Air_Defend", PERCENT, CITY, "Extra defence against aircraft.";
    "Missile_Defend", PERCENT, CITY, "Extra defence against missiles.";
    "No_Incite", SWITCH, CITY, "No bribe can make the city change sides.";
    "Regen_Reputation", "thousandths a turn", PLAYER, "The player's reputation mends.";
    "Gain_AI_Love", "thousandths a turn", PLAYER, "Computer players grow fonder of the player.";
};

/// The specification allows these only at the ranges Player and World.
pub(super) const PLAYER_WIDE: [&str; 3] = ["Any_Government", "Enable_Nuke", "Enable_Space"];
