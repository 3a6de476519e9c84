//! What became of the names that later versions lack.

use super::lists::List;
use Fate::{Gone, Merged, Renamed};
use Subject::{Effect, Name, RequirementType};

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Effect,
    RequirementType,
    Name(List),
}

#[derive(Clone, Copy, Debug)]
pub enum Fate {
    /// Only the name changed, so either can be put for the other.
    Renamed(&'static str),
    /// The new name means all that the old one did, and other old names lead to it too.
    Merged(&'static str),
    /// What an author must do instead.
    Gone(&'static str),
}

/// Old names, each with its fate.
pub type Changes = &'static [(&'static str, Fate)];

macro_rules! changes {
    ($($subject:expr => { $($name:literal $fate:expr,)* })*) => {
        &[$(($subject, &[$(($name, $fate)),*])),*]
    };
}

pub static CHANGES: &[(Subject, Changes)] = changes! {
    Effect => {
        "Empire_Size_Mod" Gone("give the whole number of cities with `Empire_Size_Base`"),
        "HP_Regen_Min" Gone("use `Min_HP_Pct`, which is a least health and not a least gain"),
        "Irrig_Possible" Gone("move the requirements to an action enabler for \"Build Irrigation\""),
        "Irrig_TF_Possible" Gone("move the requirements to an action enabler for \"Cultivate\""),
        "Mining_Possible" Gone("move the requirements to an action enabler for \"Build Mine\""),
        "Mining_TF_Possible" Gone("move the requirements to an action enabler for \"Plant\""),
        "No_Incite" Gone("negate the requirements in the action enablers for \"Incite City\""),
        "No_Sink_Deep" Gone("ships are no longer lost at sea, so remove this rule"),
        "Revolution_When_Unhappy" Gone("use `Revolution_Unhappiness`, whose value is the turns of disorder that it takes"),
        "Transform_Possible" Gone("move the requirements to an action enabler for \"Transform Terrain\""),
        "Unbribable_Units" Gone("negate the requirements in the action enablers for \"Bribe Unit\""),
    }
    RequirementType => {
        "Base" Merged("Extra"),
        "BaseFlag" Merged("ExtraFlag"),
        "Resource" Merged("Extra"),
        "Road" Merged("Extra"),
        "Special" Merged("Extra"),
    }
    Name(List::Action) => {
        "Clean Fallout" Gone("use `Clean`, which removes fallout and pollution alike"),
        "Clean Pollution" Gone("use `Clean`, which removes fallout and pollution alike"),
        "Recycle Unit" Renamed("Disband Unit Recover"),
        "Transport Alight" Renamed("Transport Deboard"),
    }
    Name(List::Activity) => {
        "Fallout" Gone("use `Clean`, which removes fallout and pollution alike"),
        "Fortress" Gone("use `Base`"),
        "Pollution" Gone("use `Clean`, which removes fallout and pollution alike"),
    }
    Name(List::AiLevel) => {
        "Handicapped" Renamed("Restricted"),
    }
    Name(List::BaseFlag) => {
        "DiplomatDefense" Gone("use the type `ExtraFlag`, and declare this flag in terrain.ruleset"),
        "NoStackDeath" Gone("use the type `ExtraFlag`"),
        "ParadropFrom" Gone("use the type `ExtraFlag`, and declare this flag in terrain.ruleset"),
    }
    Name(List::ExtraFlag) => {
        "NoAggressive" Gone("give the extra `no_aggr_near_city = 3`"),
    }
    Name(List::Relation) => {
        "Is foreign" Renamed("Foreign"),
    }
    Name(List::RoadFlag) => {
        "PreventsOtherRoads" Gone("list the extra in `bridged_over` of the other roads' extras"),
        "RequiresBridge" Gone("list the extras that need a bridge in `bridged_over` of this road's extra"),
    }
    Name(List::Setting) => {
        "alltemperate" Gone("ask whether the map has poles, with `MinLatitude` at the range World"),
        "singlepole" Gone("ask whether the map has a south pole, with `MaxLatitude` at the range World"),
    }
    Name(List::Special) => {
        "Airbase" Gone("use the type `Base`"),
        "Fortress" Gone("use the type `Base`"),
        "Railroad" Gone("use the type `Road`"),
        "River" Gone("use the type `Road`"),
        "Road" Gone("use the type `Road`"),
    }
    Name(List::UnitClassFlag) => {
        "CanFortify" Gone("declare it in units.ruleset, and require it in an action enabler for \"Fortify\""),
        "CanPillage" Gone("declare it in units.ruleset, and require it in an action enabler for \"Pillage\""),
        "Missile" Gone("declare it in units.ruleset, and require it in an action enabler for \"Suicide Attack\""),
    }
    Name(List::UnitFlag) => {
        "BeachLander" Gone("declare it in units.ruleset, and spare its moves with `Action_Success_Actor_Move_Cost`"),
        "Cant_Fortify" Gone("declare it in units.ruleset, and negate it in the action enablers for \"Fortify\""),
        "OneAttack" Gone("declare it in units.ruleset, and take its moves with `Action_Success_Actor_Move_Cost`"),
        "Partial_Invis" Gone("give the unit `vision_layer = \"Stealth\"`"),
        "Trireme" Renamed("CoastStrict"),
        "Undisbandable" Gone("use `EvacuateFirst`, and negate that in the action enablers for \"Disband Unit\""),
    }
    Name(List::TerrainFlag) => {
        "NoFortify" Gone("declare it in terrain.ruleset, and negate it in the action enablers for \"Fortify\""),
    }
    Name(List::UnitState) => {
        "OnDomesticTile" Gone("use the type `DiplRelTile` with the name `Foreign`, and turn `present` round"),
    }
};
