//! The lists of names that requirements choose from, and where each is defined.

use super::built_in::{self as fixed, BuiltIn};
use crate::dialect::modern::files::File::{self, Buildings, Cities, Game, Governments, Nations, Styles, Techs, Units};
use crate::dialect::modern::version::Version::{F21, V2_1, V2_2, V2_5, V2_6, V3_0, V3_2};
use crate::dialect::modern::version::Versions;

pub struct Definition {
    pub list: List,
    /// What one of its names is called in a message.
    pub what: &'static str,
    pub built_in: BuiltIn,
    pub declared: Declared,
    pub usage: Usage,
}

/// Where a ruleset adds names of its own.
#[derive(Clone, Copy)]
pub enum Declared {
    Nowhere,
    /// One in each section with this prefix.
    Sections(File, &'static str),
    /// One in each row of this table of `[control]`.
    Control(File, &'static str),
}

pub enum Usage {
    /// A game names these, so they become an enum in these versions, with this help.
    Kind(Versions, &'static str),
    /// The ruleset says which values of another list have each of these.
    TraitOf(List),
    /// Only rules name these.
    Word,
}

use Declared::{Control, Nowhere, Sections};
use Usage::{Kind, TraitOf, Word};

macro_rules! lists {
    ($($list:ident: $what:literal, $built_in:expr, $declared:expr, $usage:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum List {
            $($list),*
        }

        pub static LISTS: &[Definition] = &[$(
            Definition { list: List::$list, what: $what, built_in: $built_in, declared: $declared, usage: $usage }
        ),*];
    };
}

lists! {
    Building: "building", &[], Sections(Buildings, "building_"), Kind(V2_1..=V3_2, "A city improvement or a wonder.");
    Tech: "tech", &[], Sections(Techs, "advance_"), Kind(V2_1..=V3_2, "An advance that a player can learn.");
    Government: "government", &[], Sections(Governments, "government_"), Kind(V2_1..=V3_2, "A form of government.");
    Terrain: "terrain", &[], Sections(File::Terrain, "terrain_"), Kind(V2_1..=V3_2, "The ground of a tile.");
    Special: "special", fixed::SPECIALS, Nowhere, Kind(V2_1..=V2_5, "Something on a tile, such as irrigation.");
    Base: "base", &[], Sections(File::Terrain, "base_"), Kind(V2_2..=V2_5, "A stronghold on a tile, such as a fortress.");
    Road: "road", &[], Sections(File::Terrain, "road_"), Kind(V2_5..=V2_5, "A way across a tile, such as a railroad.");
    Resource: "resource", &[], Sections(File::Terrain, "resource_"), Kind(V2_5..=V2_6, "A natural asset of a tile.");
    Extra: "extra", &[], Sections(File::Terrain, "extra_"), Kind(V2_6..=V3_2, "Something on a tile, such as a road.");
    Nation: "nation", &[], Sections(Nations, "nation"), Kind(V2_1..=V3_2, "A people that a player can lead.");
    UnitType: "unit type", &[], Sections(Units, "unit_"), Kind(V2_1..=V3_2, "A type of unit.");
    Output: "output", fixed::OUTPUTS, Nowhere, Kind(V2_1..=V3_2, "Something that tiles and cities yield.");
    Specialist: "specialist", &[], Sections(Cities, "specialist_"), Kind(V2_1..=V3_2, "A citizen who works no tile.");
    AiLevel: "AI level", fixed::AI_LEVELS, Nowhere, Kind(V2_2..=V3_2, "Who plays: a human, or the computer at some skill.");
    TileState: "tile state", fixed::TILE_STATES, Nowhere, Kind(V2_2..=V3_2, "How a tile stands to cities and players.");
    Style: "style", &[], Sections(Styles, "style_"), Kind(V2_6..=V3_2, "The look of a player's cities.");
    Achievement: "achievement", &[], Sections(Game, "achievement_"), Kind(V2_6..=V3_2, "A feat that a player can reach.");
    Multiplier: "multiplier", &[], Sections(Governments, "multiplier_"), Kind(V2_6..=V3_2, "A policy that scales rules.");
    Relation: "relation", fixed::RELATIONS, Nowhere, Kind(V2_6..=V3_2, "How one player stands to another.");
    UnitState: "unit state", fixed::UNIT_STATES, Nowhere, Kind(V2_6..=V3_2, "Something that may be true of a unit.");
    Topology: "topology", fixed::TOPOLOGIES, Nowhere, Kind(V2_6..=V3_2, "A property of the map's grid.");
    Action: "action", fixed::ACTIONS, Nowhere, Kind(V3_0..=V3_2, "Something that a unit can do.");
    Good: "good", &[], Sections(Game, "goods_"), Kind(V3_0..=V3_2, "What a trade route carries.");
    Setting: "server setting", fixed::SETTINGS, Nowhere, Kind(V3_0..=V3_2, "An option of the game that is on or off.");
    Activity: "activity", fixed::ACTIVITIES, Nowhere, Kind(F21..=V3_2, "What a unit is busy with.");
    VisionLayer: "vision layer", fixed::VISION_LAYERS, Nowhere, Kind(F21..=F21, "A layer in which units can be seen.");
    Intelligence: "intelligence", fixed::INTELLIGENCE, Nowhere, Kind(F21..=F21, "A piece of information about a player.");
    Counter: "counter", &[], Sections(Game, "counter_"), Kind(V3_2..=V3_2, "Something that each city keeps count of.");
    Wrap: "wrap", fixed::WRAPS, Nowhere, Kind(V3_2..=V3_2, "A direction in which the map has no edge.");
    PlayerFlag: "player flag", fixed::PLAYER_FLAGS, Nowhere, Kind(V3_2..=V3_2, "A mark that the game puts on a player.");
    PlayerState: "player state", fixed::PLAYER_STATES, Nowhere, Kind(V3_2..=V3_2, "Something that may be true of a player.");

    CityStatus: "city status", fixed::CITY_STATUSES, Nowhere, Word;

    Genus: "genus", fixed::GENERA, Nowhere, TraitOf(List::Building);
    BuildingFlag: "building flag", fixed::BUILDING_FLAGS, Control(Buildings, "building_flags"), TraitOf(List::Building);
    TechFlag: "tech flag", fixed::TECH_FLAGS, Control(Techs, "flags"), TraitOf(List::Tech);
    TerrainClass: "terrain class", fixed::TERRAIN_CLASSES, Nowhere, TraitOf(List::Terrain);
    TerrainFlag: "terrain flag", fixed::TERRAIN_FLAGS, Control(File::Terrain, "flags"), TraitOf(List::Terrain);
    Alteration: "alteration", fixed::TERRAIN_ALTERATIONS, Nowhere, TraitOf(List::Terrain);
    ExtraFlag: "extra flag", fixed::EXTRA_FLAGS, Control(File::Terrain, "extra_flags"), TraitOf(List::Extra);
    BaseFlag: "base flag", fixed::BASE_FLAGS, Nowhere, TraitOf(List::Extra);
    RoadFlag: "road flag", fixed::ROAD_FLAGS, Nowhere, TraitOf(List::Extra);
    NationGroup: "nation group", &[], Sections(Nations, "ngroup"), TraitOf(List::Nation);
    UnitFlag: "unit flag", fixed::UNIT_FLAGS, Control(Units, "flags"), TraitOf(List::UnitType);
    UnitClass: "unit class", fixed::UNIT_CLASSES, Sections(Units, "unitclass_"), TraitOf(List::UnitType);
    UnitClassFlag: "unit class flag", fixed::UNIT_CLASS_FLAGS, Control(Units, "class_flags"), TraitOf(List::UnitType);
}

impl List {
    pub fn definition(self) -> &'static Definition {
        &LISTS[self as usize]
    }

    /// The file that a rule depends on when it names one of these.
    pub fn file(self) -> Option<File> {
        match (&self.definition().usage, self.definition().declared) {
            (TraitOf(owner), _) => owner.file(),
            (_, Sections(file, _) | Control(file, _)) => Some(file),
            (_, Nowhere) => None,
        }
    }
}
