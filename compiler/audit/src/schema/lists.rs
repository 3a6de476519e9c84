//! The lists of names that a key may choose from.

use effects_freeciv::dialect::modern::Version::{self, F21, V3_0, V3_1, V3_2};
use effects_freeciv::dialect::modern::built_in::{self as fixed, BuiltIn};

use crate::files::File::{self, Buildings, Governments, Nations, Styles, Techs, Units};
use Defined::{Control, Nowhere, Sections};

/// Where a ruleset adds names of its own.
#[derive(Clone, Copy, Debug)]
pub enum Defined {
    Nowhere,
    /// One in each section with this prefix.
    Sections(File, &'static str),
    /// One in each row of this table of `[control]`, which has so many from each version on.
    Control(File, &'static str, &'static [(Version, usize)]),
}

macro_rules! lists {
    ($($list:ident: $what:literal, $built_in:expr, $defined:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum List {
            $($list),*
        }

        impl List {
            pub const ALL: &[Self] = &[$(Self::$list),*];
            const DEFINITIONS: &[(&str, BuiltIn, Defined)] = &[$(($what, $built_in, $defined)),*];
        }
    };
}

/// Names that every version has, and those that only some have.
macro_rules! words {
    ($common:literal $(, $versions:expr => $names:literal)*) => {
        &[(V3_0..=V3_2, $common) $(, ($versions, $names))*]
    };
}

lists! {
    Building: "building", &[], Sections(Buildings, "building_");
    Extra: "extra", &[], Sections(File::Terrain, "extra_");
    Government: "government", &[], Sections(Governments, "government_");
    Multiplier: "multiplier", &[], Sections(Governments, "multiplier_");
    Nation: "nation", &[], Sections(Nations, "nation");
    NationGroup: "nation group", &[], Sections(Nations, "ngroup");
    NationSet: "nation set", &[], Sections(Nations, "nset");
    Style: "style", &[], Sections(Styles, "style_");
    Tech: "tech", words!("None"), Sections(Techs, "advance_");
    TechClass: "tech class", &[], Sections(Techs, "techclass_");
    Terrain: "terrain", &[], Sections(File::Terrain, "terrain_");
    UnitClass: "unit class", &[], Sections(Units, "unitclass_");
    UnitType: "unit type", &[], Sections(Units, "unit_");

    BuildingFlag: "building flag", words!("VisibleByOthers, SaveSmallWonder, Gold, DisasterProof"),
        Control(Buildings, "building_flags", &[(V3_2, 8)]);
    ExtraFlag: "extra flag", fixed::EXTRA_FLAGS, Control(File::Terrain, "extra_flags", &[(V3_0, 8), (V3_2, 10)]);
    TechFlag: "tech flag", fixed::TECH_FLAGS, Control(Techs, "flags", &[(V3_0, 8)]);
    TerrainFlag: "terrain flag", fixed::TERRAIN_FLAGS, Control(File::Terrain, "flags", &[(V3_0, 8), (F21, 10)]);
    UnitClassFlag: "unit class flag", fixed::UNIT_CLASS_FLAGS,
        Control(Units, "class_flags", &[(V3_0, 8), (F21, 12), (V3_2, 25)]);
    UnitFlag: "unit flag", fixed::UNIT_FLAGS, Control(Units, "flags", &[(V3_0, 40), (F21, 45), (V3_2, 50)]);

    AchievementType: "type of achievement", words!("Spaceship, Map_Known, Multicultural, Cultured_City, \
        Cultured_Nation, Lucky, Huts, Metropolis, Literate, Land_Ahoy", V3_2..=V3_2 => "Killer, Rich"), Nowhere;
    Action: "action", fixed::ACTIONS, Nowhere;
    BarbarianType: "type of barbarian", words!("None, Land, Sea, Animal, LandAndSea"), Nowhere;
    BaseFlag: "base flag", words!("NoAggressive"), Nowhere;
    BaseMenu: "type of base", words!("Fortress, Airbase, Other"), Nowhere;
    Cancelling: "way of cancelling", words!("Active, Inactive, Cancel"), Nowhere;
    Category: "category", words!("Infra, Natural, Nuisance, Bonus, Resource"), Nowhere;
    Cause: "cause", words!("Irrigation, Mine, Road, Base, Pollution, Fallout, Hut, Appear, Resource"), Nowhere;
    Clause: "clause", words!("Advance, Gold, Map, Seamap, City, Ceasefire, Peace, Alliance, Vision, Embassy",
        V3_2..=V3_2 => "SharedTiles"), Nowhere;
    CombatBonus: "combat bonus", words!("DefenseMultiplier, DefenseDivider", V3_0..=F21 => "Firepower1",
        F21..=V3_2 => "DefenseMultiplierPct, DefenseDividerPct", V3_1..=V3_2 => "LowFirepower, CityDefensePct"), Nowhere;
    CounterType: "type of counter", words!("Owned, Celebration, Disorder, User"), Nowhere;
    DiplomaticState: "diplomatic state", words!("Armistice, War, Cease-fire, Peace, Alliance, Never met, Team"), Nowhere;
    DisasterEffect: "effect of a disaster", words!("DestroyBuilding, ReducePopulation, EmptyFoodStock, \
        EmptyProdStock, Pollution, Fallout, ReducePopDestroy"), Nowhere;
    FreeTechMethod: "way to choose a tech", words!("Goal, Random, Cheapest"), Nowhere;
    GameLoss: "way to lose", words!("Barbarians, CivilWar, Loot"), Nowhere;
    Genus: "genus", fixed::GENERA, Nowhere;
    GoldUpkeep: "style of upkeep", words!("City, Mixed, Nation"), Nowhere;
    GoodsFlag: "flag of goods", words!("Bidirectional, Depletes", V3_2..=V3_2 => "Self-Provided"), Nowhere;
    GoodsSelection: "way to choose goods", words!("Leaving, Arrival"), Nowhere;
    HutBehavior: "behaviour at huts", words!("Normal, Nothing, Frighten"), Nowhere;
    MoveMode: "way of moving", words!("Cardinal, Relaxed, FastAlways"), Nowhere;
    OldRoad: "old road", words!("None, Road, Railroad, River"), Nowhere;
    RemovalCause: "cause of removal", words!("Pillage, Disappear", V3_0..=V3_1 => "CleanPollution, CleanFallout",
        F21..=V3_2 => "Enter", V3_2..=V3_2 => "Clean"), Nowhere;
    RoadFlag: "road flag", fixed::ROAD_FLAGS, Nowhere;
    RoadMenu: "type of road", words!("Road, Railroad, Maglev, Other"), Nowhere;
    Role: "role", words!("FirstBuild, Explorer, Hut, HutTech, Partisan, DefendOk, DefendGood, FerryBoat, Barbarian, \
        BarbarianTech, BarbarianBoat, BarbarianBuild, BarbarianBuildTech, BarbarianLeader, BarbarianSea, \
        BarbarianSeaTech, Hunter, Settlers, CitiesStartUnit, WorkerStartUnit, ExplorerStartUnit, KingStartUnit, \
        DiplomatStartUnit, FerryStartUnit, DefendOkStartUnit, DefendGoodStartUnit, AttackFastStartUnit, \
        AttackStrongStartUnit", V3_2..=V3_2 => "BarbarianBoatTech"), Nowhere;
    Sex: "sex", words!("Male, Female"), Nowhere;
    TargetKind: "kind of target", &[(V3_0..=F21, "individual cities, individual units, unit stacks, tiles, itself"),
        (V3_1..=V3_2, "City, Unit, Stack, Tile, Extras, Self")], Nowhere;
    TechCost: "style of cost", words!("Civ I|II, Classic, Classic+, Experimental, Experimental+, Linear"), Nowhere;
    TechLeakage: "style of leakage", words!("None, Embassies, All Players, Normal Players"), Nowhere;
    TechUpkeep: "style of upkeep", words!("None, Basic, Cities"), Nowhere;
    TerrainClass: "terrain class", fixed::TERRAIN_CLASSES, Nowhere;
    TradeBonus: "bonus", words!("None, Gold, Science, Both"), Nowhere;
    TradeRoute: "type of trade route",
        words!("National, NationalIC, IN, INIC, Ally, AllyIC, Enemy, EnemyIC, Team, TeamIC"), Nowhere;
    TransportDefense: "way to defend in a transport", words!("Alight, Blocked", V3_2..=V3_2 => "Always"), Nowhere;
    UnitSeen: "visibility", words!("Normal, Hidden"), Nowhere;
    VisionLayer: "vision layer", words!("Main, Stealth, Subsurface"), Nowhere;
    WonderVisibility: "visibility", words!("Always, Never", V3_2..=V3_2 => "Embassy"), Nowhere;
}

impl List {
    /// What one of its names is called in a message.
    pub fn what(self) -> &'static str {
        Self::DEFINITIONS[self as usize].0
    }

    /// The names that the engine defines itself.
    pub fn built_in(self, version: Version) -> impl Iterator<Item = &'static str> {
        let groups = Self::DEFINITIONS[self as usize].1.iter().filter(move |(versions, _)| versions.contains(&version));
        groups.flat_map(|(_, names)| names.split(", "))
    }

    pub fn defined(self) -> Defined {
        Self::DEFINITIONS[self as usize].2
    }
}
