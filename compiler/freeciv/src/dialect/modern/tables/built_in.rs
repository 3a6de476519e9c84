//! The names that each version's engine defines itself.

use crate::dialect::modern::version::Version::{F21, V2_1, V2_2, V2_3, V2_4, V2_5, V2_6, V3_0, V3_1, V3_2};
use crate::dialect::modern::version::Versions;

/// Names, separated by commas, with the versions that have them.
pub type BuiltIn = &'static [(Versions, &'static str)];

macro_rules! built_in {
    ($($list:ident { $($versions:expr => $names:literal,)* })*) => {
        $(pub const $list: BuiltIn = &[$(($versions, $names)),*];)*
    };
}

built_in! {
    ACTIONS {
        V3_0..=V3_2 => "Establish Embassy, Establish Embassy Stay, Investigate City, Investigate City Spend Unit, \
            Poison City, Poison City Escape, Steal Gold, Steal Gold Escape, Sabotage City, \
            Sabotage City Escape, Targeted Sabotage City, Targeted Sabotage City Escape, Steal Tech, \
            Steal Tech Escape Expected, Targeted Steal Tech, Targeted Steal Tech Escape Expected, \
            Incite City, Incite City Escape, Establish Trade Route, Enter Marketplace, Help Wonder, \
            Bribe Unit, Capture Units, Sabotage Unit, Sabotage Unit Escape, Found City, Join City, \
            Steal Maps, Steal Maps Escape, Suitcase Nuke, Suitcase Nuke Escape, Explode Nuclear, \
            Destroy City, Expel Unit, Disband Unit, Home City, Upgrade Unit, Airlift Unit, Attack, \
            Conquer City, Bombard, Heal Unit, Paradrop Unit",
        V3_0..=F21 => "Recycle Unit",
        F21..=V3_2 => "Sabotage City Production, Sabotage City Production Escape, Nuke City, Nuke Units, Convert Unit, \
            Suicide Attack, Surgical Strike Building, Surgical Strike Production, Conquer City 2, Bombard 2, \
            Bombard 3, Fortify, Cultivate, Plant, Transform Terrain, Build Road, Build Irrigation, \
            Build Mine, Build Base, Pillage, Transport Board, Transport Embark, Transport Disembark, \
            Transport Disembark 2, Transport Unload, Spread Plague, Spy Attack, User Action 1, \
            User Action 2, User Action 3",
        F21..=V3_1 => "Clean Pollution, Clean Fallout, Transport Alight",
        V3_1..=V3_2 => "Disband Unit Recover, Unit Make Homeless, Conquer City 3, Conquer City 4, Transport Embark 2, \
            Transport Embark 3, Transport Disembark 3, Transport Disembark 4, Conquer Extras, \
            Conquer Extras 2, Conquer Extras 3, Conquer Extras 4, Enter Hut, Enter Hut 2, Enter Hut 3, \
            Enter Hut 4, Frighten Hut, Frighten Hut 2, Frighten Hut 3, Frighten Hut 4, Heal Unit 2, \
            Paradrop Unit Conquer, Paradrop Unit Frighten, Paradrop Unit Frighten Conquer, \
            Paradrop Unit Enter, Paradrop Unit Enter Conquer, Unit Move, Unit Move 2, Unit Move 3, \
            User Action 4",
        V3_2..=V3_2 => "Attack 2, Suicide Attack 2, Bombard 4, Bombard Lethal, Bombard Lethal 2, Transport Board 2, \
            Transport Board_3, Transport Deboard, Transport Embark 4, Transport Load, Transport Load 2, \
            Transport Load 3, Wipe Units, Spy Escape, Teleport, Teleport Conquer, Teleport Frighten, \
            Teleport Frighten Conquer, Teleport Enter, Teleport Enter Conquer, Clean, Collect Ransom",
    }
    ACTIVITIES {
        F21..=V3_2 => "Idle, Cultivate, Mine, Irrigate, Fortified, Pillage, Transform, Fortifying, Base, Road, Convert, \
            Plant, Sentry, Goto, Explore",
        F21..=V3_1 => "Pollution, Fallout",
        F21..=F21 => "Fortress",
        V3_2..=V3_2 => "Clean",
    }
    AI_LEVELS {
        V2_2..=V3_2 => "Human, Novice, Easy, Normal, Hard, Cheating, Away",
        V2_2..=V3_1 => "Experimental",
        V2_6..=F21 => "Handicapped",
        V3_1..=V3_2 => "Restricted",
    }
    BASE_FLAGS {
        V2_6..=F21 => "NoAggressive",
        V2_6..=V3_0 => "NoStackDeath, DiplomatDefense, ParadropFrom",
    }
    BUILDING_FLAGS {
        V3_2..=V3_2 => "VisibleByOthers, SaveSmallWonder, Gold, DisasterProof",
    }
    CITY_STATUSES {
        F21..=V3_2 => "OwnedByOriginal",
        V3_2..=V3_2 => "Starved, Disorder, Celebration, Transferred",
    }
    EXTRA_FLAGS {
        V2_6..=V3_2 => "NativeTile, Refuel, TerrChangeRemoves, AutoOnCityCenter, AlwaysOnCityCenter, ConnectLand, \
            GlobalWarming, NuclearWinter, ShowFlag, NaturalDefense",
        V3_0..=V3_2 => "NoStackDeath",
        V3_1..=V3_1 => "NoAggressive",
        V3_2..=V3_2 => "CauseZoC",
    }
    GENERA {
        V3_0..=V3_2 => "GreatWonder, SmallWonder, Improvement, Special",
        V3_2..=V3_2 => "Convert",
    }
    INTELLIGENCE {
        F21..=F21 => "Multipliers, Wonders, Score, Gold, Government, Diplomacy, Techs, Tax Rates, Culture, Mood, \
            History",
    }
    OUTPUTS {
        V2_1..=V3_2 => "Food, Shield, Trade, Gold, Luxury, Science",
    }
    PLAYER_FLAGS {
        V3_2..=V3_2 => "ai, ScenarioReserved, FirstCity",
    }
    PLAYER_STATES {
        V3_2..=V3_2 => "Barbarian, HasCapital",
    }
    RELATIONS {
        V2_6..=V3_2 => "Armistice, War, Cease-fire, Peace, Alliance, Never met, Team, Gives shared vision, \
            Receives shared vision, Hosts embassy, Has embassy, Hosts real embassy, Has real embassy, \
            Has Casus Belli, Provided Casus Belli",
        V2_6..=V3_0 => "Is foreign",
        F21..=V3_2 => "Foreign",
        F21..=F21 => "Has Contact",
        V3_2..=V3_2 => "Has team embassy, Hosts team embassy",
    }
    ROAD_FLAGS {
        V2_6..=V3_2 => "River, UnrestrictedInfra, JumpFrom, JumpTo",
        V2_6..=V3_0 => "RequiresBridge, PreventsOtherRoads",
    }
    SETTINGS {
        V3_0..=V3_2 => "tinyisles, separatepoles, globalwarming, nuclearwinter, ec_chat, ec_info, startcity, \
            multiresearch, team_pooled_research, trading_tech, trading_gold, trading_city, autoattack, \
            killstack, killcitizen, fogofwar, foggedborders, endspaceship, restrictinfra, \
            unreachableprotects, savepalace, homecaughtunits, naturalcitynames, migration, mgr_foodneeded, \
            autotoggle, turnblock, fixedlength, threaded_save, scorelog",
        V3_0..=V3_1 => "singlepole, alltemperate",
        F21..=F21 => "unitwaittime_extended",
        V3_1..=V3_2 => "iphide",
    }
    SPECIALS {
        V2_1..=V2_5 => "Irrigation, Mine, Pollution, Hut, Farmland, Fallout",
        V2_1..=V2_4 => "Fortress, River, Airbase, Road, Railroad",
    }
    TECH_FLAGS {
        V2_5..=V3_2 => "Bonus_Tech, Bridge, Build_Airborne, Claim_Ocean",
        V2_5..=V2_5 => "Population_Pollution_Inc, Farmland",
        V2_6..=V3_2 => "Claim_Ocean_Limited",
    }
    TERRAIN_ALTERATIONS {
        V2_2..=V3_2 => "CanIrrigate, CanMine, CanRoad",
        V3_2..=V3_2 => "CanBase, CanPlace",
    }
    TERRAIN_CLASSES {
        V2_2..=V3_2 => "Land, Oceanic",
    }
    TERRAIN_FLAGS {
        V2_5..=V3_2 => "NoBarbs, NoCities, Starter, CanHaveRiver, UnsafeCoast, FreshWater, NotGenerated",
        V2_5..=V2_5 => "NoPollution",
        V2_6..=V3_2 => "NoZoc, Frozen",
        V2_6..=V3_0 => "NoFortify",
        V3_2..=V3_2 => "EnterBorders",
    }
    TILE_STATES {
        V2_2..=V3_2 => "Center",
        V2_6..=V3_2 => "Claimed",
        V3_1..=V3_2 => "Extras Owned",
        V3_2..=V3_2 => "Worked, Same Continent, Bordering TClass Region",
    }
    TOPOLOGIES {
        V2_6..=V3_2 => "ISO, Hex, WrapX, WrapY",
    }
    UNIT_CLASSES {
        V2_1..=V2_1 => "Missile, Land, Sea, Helicopter, Air, Nuclear",
    }
    UNIT_CLASS_FLAGS {
        V2_2..=V3_2 => "TerrainSpeed, TerrainDefense, DamageSlows, CanOccupyCity, BuildAnywhere, Unreachable, \
            CollectRansom, ZOC, DoesntOccupyTile",
        V2_2..=V3_0 => "Missile, CanFortify, CanPillage",
        V2_2..=V2_4 => "RoadNative, RiverNative",
        V2_5..=V3_2 => "AttackNonNative, KillCitizen",
        V2_5..=V2_6 => "AttFromNonNative",
        V2_6..=V2_6 => "Airliftable",
        V3_1..=V3_2 => "HutFrighten, NonNatBombardTgt",
    }
    UNIT_FLAGS {
        V2_1..=V3_2 => "IgZOC, NonMil, IgTer, FieldUnit, Settlers, Diplomat, Spy, Fanatic, GameLoss, Unique, SuperSpy, \
            NoHome, NoVeteran, CityBuster, NoBuild, BadWallAttacker, BadCityDefender",
        V2_1..=F21 => "OneAttack",
        V2_1..=V3_0 => "Partial_Invis",
        V2_1..=V2_6 => "Marines, Trireme, Nuclear, Paratroopers, Cities, AddToCity, Undisbandable, Bombarder",
        V2_1..=V2_5 => "TradeRoute, HelpWonder, IgWall, Unbribable",
        V2_1..=V2_4 => "Pikemen, Horse, AEGIS, Transform, No_Land_Attack, Fighter",
        V2_1..=V2_1 => "Missile, Carrier, Airbase, Missile_Carrier",
        V2_2..=V3_2 => "Shield2Gold, BarbarianOnly",
        V2_2..=V2_4 => "Helicopter, AirUnit",
        V2_3..=V2_6 => "Capturable, Capturer",
        V2_5..=V3_2 => "Only_Native_Attack",
        V2_6..=V3_2 => "HasNoZOC, NewCityGamesOnly",
        V2_6..=V3_0 => "Cant_Fortify",
        V3_0..=V3_2 => "Provoking, CoastStrict, Coast, EvacuateFirst, CanEscape, CanKillEscaping",
        V3_0..=V3_0 => "BeachLander",
        F21..=V3_2 => "NeverProtects",
        F21..=F21 => "Reserved 2, Reserved 1",
        V3_2..=V3_2 => "RandomMovement",
    }
    UNIT_STATES {
        V2_6..=V3_2 => "Transported, OnLivableTile",
        V3_0..=V3_2 => "Transporting, HasHomeCity, OnNativeTile",
        V3_0..=F21 => "OnDomesticTile",
        F21..=V3_2 => "InNativeExtra, MovedThisTurn",
    }
    VISION_LAYERS {
        F21..=F21 => "Main, Stealth, Subsurface",
    }
    WRAPS {
        V3_2..=V3_2 => "WrapX, WrapY",
    }
}
