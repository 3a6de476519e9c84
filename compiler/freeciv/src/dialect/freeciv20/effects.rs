//! The effects of Freeciv 2.0: the 59 of its specification and the 8 that only its engine has.

/// An effect, and what it means to a game.
pub struct EffectType {
    pub name: &'static str,
    pub meaning: &'static str,
    /// What its amount counts.
    pub unit: &'static str,
    pub target: Target,
}

/// What the engine asks for an effect about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Player,
    City,
    Tile,
    Building,
    Project,
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Player => "a player",
            Self::City => "a city",
            Self::Tile => "a tile that a city works",
            Self::Building => "a building of a city",
            Self::Project => "a building being built",
        })
    }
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

macro_rules! effect_types {
    ($($name:literal, $unit:expr, $target:ident, $meaning:literal;)*) => {
        &[$(EffectType { name: $name, meaning: $meaning, unit: $unit, target: Target::$target }),*]
    };
}

pub const EFFECT_TYPES: &[EffectType] = effect_types! {
    "Tech_Parasite", "players", Player, "The player learns every tech that this many others know.";
    "Airlift", SWITCH, City, "One unit a turn can fly to or from another city that has this too.";
    "Any_Government", SWITCH, Player, "Every government is open to the player, with or without its tech.";
    "Capital_City", SWITCH, City, "The city is its owner's capital, from which distances are measured.";
    "Corrupt_Pct", PERCENT, City, "Less trade is lost to corruption.";
    "Waste_Pct", PERCENT, City, "Fewer shields are lost to waste.";
    "Enable_Nuke", SWITCH, Player, "The player may build nuclear weapons.";
    "Enable_Space", SWITCH, Player, "The player may build spaceship parts.";
    "Food_Add_Tile", "food", Tile, "Extra food, even from a tile that yields none.";
    "Food_Inc_Tile", "food", Tile, "Extra food, if the tile yields some after Food_Add_Tile.";
    "Food_Per_Tile", PERCENT, Tile, "A share more food, after both other food effects.";
    "Force_Content", CITIZENS, City, "Calms unhappy citizens after martial law and units in the field count, so it also offsets those units.";
    "Give_Imm_Tech", "techs", Project, "Finishing the building teaches its owner free techs.";
    "Growth_Food", PERCENT, City, "How full the food store is after the city grows or shrinks.";
    "Have_Embassies", SWITCH, Player, "The player counts as having an embassy with every rival.";
    "Luxury_Bonus", PERCENT, City, "A share more luxury.";
    "Make_Content", CITIZENS, City, "Calms unhappy citizens before martial law and units in the field count, so it cannot offset those units.";
    "Make_Content_Mil", CITIZENS, City, "Takes this much off the unhappiness from all of the city's units in the field.";
    "Make_Content_Mil_Per", CITIZENS, City, "Takes this much off the unhappiness from each of the city's units in the field.";
    "Make_Happy", CITIZENS, City, "Turns content citizens happy. What is left over calms unhappy ones.";
    "No_Anarchy", SWITCH, Player, "A new government takes office at once.";
    "No_Sink_Deep", SWITCH, Player, "Coastal ships are safe on the open sea.";
    "Nuke_Proof", "tiles", City, "Stops other players' nuclear strikes this close to the city.";
    "Pollu_Pop_Pct", PERCENT, City, "Changes the pollution that citizens cause. Below 0 it cleans.";
    "Pollu_Prod_Pct", PERCENT, City, "Changes the pollution that shields cause. Below 0 it cleans.";
    "Prod_Add_Tile", "shields", Tile, "Extra shields, even from a tile that yields none.";
    "Prod_Bonus", PERCENT, City, "A share more shields.";
    "Prod_Inc_Tile", "shields", Tile, "Extra shields, if the tile yields some after Prod_Add_Tile.";
    "Prod_Per_Tile", PERCENT, Tile, "A share more shields, after both other tile effects on shields.";
    "Prod_To_Gold", SWITCH, Project, "While a city works on this, each of its shields becomes one gold.";
    "Reveal_Cities", SWITCH, Player, "The player knows where every city is.";
    "Reveal_Map", SWITCH, Player, "The player knows the whole map.";
    "Incite_Dist_Pct", PERCENT, City, "Multiplies the distance to the capital in the price of a revolt, so below 100 the city costs more. At 0 the distance is unchanged.";
    "Science_Bonus", PERCENT, City, "A share more science.";
    "Size_Adj", CITIZENS, City, "Raises the size at which the city stops growing.";
    "Size_Unlimit", SWITCH, City, "The city can grow to any size.";
    "SS_Structural", SWITCH, Project, "The building is a piece of a spaceship's frame.";
    "SS_Component", SWITCH, Project, "The building is a piece of a spaceship's drive.";
    "SS_Module", SWITCH, Project, "The building is a piece of a spaceship's living quarters.";
    "Spy_Resistant", PERCENT, City, "The chance that aimed sabotage fails, and the bonus of the city's own agents in a duel.";
    "Tax_Bonus", PERCENT, City, "A share more gold from taxes.";
    "Trade_Add_Tile", "trade", Tile, "Extra trade, even from a tile that yields none.";
    "Trade_Inc_Tile", "trade", Tile, "Extra trade, if the tile yields some after Trade_Add_Tile.";
    "Trade_Per_Tile", PERCENT, Tile, "A share more trade, after both other tile effects on trade.";
    "Trade_Bonus", PERCENT, City, "A share more trade.";
    "Sea_Move", "moves", Player, "Ships go further each turn.";
    "Unit_No_Lose_Pop", SWITCH, City, "The city keeps its size when a defender falls.";
    "Unit_Recover", "hit points", Player, "Units heal faster each turn.";
    "Upgrade_Unit", "units", Player, "Each turn, outdated units are brought up to date for free.";
    "Upkeep_Free", "gold", Building, "A building whose upkeep is at most this costs nothing. Dearer ones cost as before.";
    "No_Unhappy", SWITCH, City, "Everybody in the city is at least content.";
    "Land_Veteran", SWITCH, City, "Land units built here start as veterans.";
    "Sea_Veteran", SWITCH, City, "Ships built here start as veterans.";
    "Air_Veteran", SWITCH, City, "Aircraft built here start as veterans.";
    "Land_Vet_Combat", PERCENT, Player, "A share more chance of promotion for a land unit that wins a fight.";
    "Sea_Vet_Combat", PERCENT, Player, "A share more chance of promotion for a ship that wins a fight.";
    "Air_Vet_Combat", PERCENT, Player, "A share more chance of promotion for an aircraft that wins a fight.";
    "Land_Regen", SWITCH, City, "Land units in the city heal fully in one turn.";
    "Sea_Regen", SWITCH, City, "Ships in the city heal fully in one turn.";
    "Air_Regen", SWITCH, City, "Aircraft in the city heal fully in one turn.";
    "Land_Defend", PERCENT, City, "Extra defence against land units.";
    "Sea_Defend", PERCENT, City, "Extra defence against ships.";
    "Air_Defend", PERCENT, City, "Extra defence against aircraft.";
    "Missile_Defend", PERCENT, City, "Extra defence against missiles.";
    "No_Incite", SWITCH, City, "No bribe can make the city change sides.";
    "Regen_Reputation", "thousandths a turn", Player, "The player's reputation mends.";
    "Gain_AI_Love", "thousandths a turn", Player, "Computer players grow fonder of the player.";
};

/// The specification allows these only at the ranges Player and World.
pub(super) const PLAYER_WIDE: [&str; 3] = ["Any_Government", "Enable_Nuke", "Enable_Space"];
