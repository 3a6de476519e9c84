//! The types of requirement. A type has the ranges at which its topic has a fact.

use super::facts::Topic::{self, Of};
use super::lists::List;
use crate::dialect::modern::version::Version::{F21, V2_1, V2_2, V2_5, V2_6, V3_0, V3_1, V3_2};
use crate::dialect::modern::version::Versions;

pub struct RequirementType {
    pub name: &'static str,
    pub versions: Versions,
    pub question: Question,
    pub about: About,
    /// What is said of the subject, from "is", "has" or "knows". `{}` stands for the name.
    pub predicate: &'static str,
    /// The same for players, from a word such as "with".
    pub phrase: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Nothing,
    /// Whether the named value, or a value with the named trait, is among the topic's.
    Names(List, Topic),
    /// Whether the topic's number reaches the name, which must be at least this.
    AtLeast(Topic, i32),
    AtMost(Topic, i32),
    /// Like `Names`, but an obsolete building is absent.
    Building,
    /// Whether the named counter has reached its checkpoint.
    Counter,
    CityStatus,
}

/// What a requirement is about, for its wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Building,
    Tile,
    TileOwner,
    Occupant,
    Unit,
    /// The city, the player or the world, as the range says.
    Holder,
    /// A part of the query or the game, by this name.
    The(&'static str),
}

use About::{Holder, Occupant, The, Tile, TileOwner, Unit};
use Question::{AtLeast, AtMost, Names};

/// The latitude of the north pole.
pub const POLE: i32 = 1000;

const fn member(list: List) -> Question {
    Names(list, Of(list))
}

macro_rules! requirement_types {
    ($($name:literal, $versions:expr, $question:expr, $about:expr, $predicate:literal, $phrase:literal;)*) => {
        &[$(RequirementType {
            name: $name, versions: $versions, question: $question, about: $about, predicate: $predicate, phrase: $phrase
        }),*]
    };
}

/// The earlier a type is, the better it names the source of a rule.
pub static REQUIREMENT_TYPES: &[RequirementType] = requirement_types! {
    "Building", V2_1..=V3_2, Question::Building, About::Building, "has {}", "with {}";
    "Site", V3_2..=V3_2, member(List::Building), About::Building, "has {}", "with {}";
    "Gov", V2_1..=V3_2, member(List::Government), The("government"), "is {}", "under {}";
    "Tech", V2_1..=V3_2, member(List::Tech), Holder, "knows {}", "with {}";
    "Achievement", V2_6..=V3_2, member(List::Achievement), Holder, "has the achievement {}", "with {}";
    "Extra", V2_6..=V3_2, member(List::Extra), Tile, "has {}", "with {}";
    "Special", V2_1..=V2_5, member(List::Special), Tile, "has {}", "with {}";
    "Base", V2_2..=V2_5, member(List::Base), Tile, "has {}", "with {}";
    "Road", V2_5..=V2_5, member(List::Road), Tile, "has {}", "with {}";
    "Resource", V2_5..=V2_6, member(List::Resource), Tile, "has {}", "with {}";
    "Good", V3_0..=V3_2, member(List::Good), Holder, "has a supply of {}", "with {}";
    "Terrain", V2_1..=V3_2, member(List::Terrain), Tile, "is {}", "on {}";
    "Specialist", V2_1..=V3_2, member(List::Specialist), The("specialist"), "is {}", "for {}";
    "Nation", V2_1..=V3_2, member(List::Nation), Holder, "is {}", "as {}";
    "UnitType", V2_1..=V3_2, member(List::UnitType), Unit, "is of the type {}", "for {}";
    "Action", V3_0..=V3_2, member(List::Action), The("action"), "is {}", "for {}";
    "Activity", F21..=V3_2, member(List::Activity), The("activity"), "is {}", "during the activity {}";
    "AI", V2_2..=V3_2, member(List::AiLevel), Holder, "is an AI of the level {}", "as {} AI";
    "Style", V2_6..=V3_2, member(List::Style), Holder, "has the style {}", "in {} style";

    "BuildingFlag", V3_2..=V3_2, Names(List::BuildingFlag, Topic::WorkingBuildings), About::Building,
        "has a building with the flag {}", "with a {} building";
    "BuildingGenus", V3_0..=V3_2, Names(List::Genus, Of(List::Building)), About::Building, "is of the genus {}", "for any {}";
    "TechFlag", V2_5..=V3_2, Names(List::TechFlag, Of(List::Tech)), Holder, "knows a tech with the flag {}", "with a {} tech";
    "NationGroup", V2_6..=V3_2, Names(List::NationGroup, Of(List::Nation)), Holder, "is in the group {}", "as {} nation";
    "Nationality", V2_5..=V3_2, Names(List::Nation, Topic::Nationalities), Holder, "has {} citizens", "with {} citizens";
    "OriginalOwner", V3_2..=V3_2, Names(List::Nation, Topic::OriginalNation), The("city's founder"), "is {}", "in {} foundations";
    "TerrainClass", V2_2..=V3_2, Names(List::TerrainClass, Of(List::Terrain)), Tile, "is {}", "on {} terrain";
    "TerrainFlag", V2_5..=V3_2, Names(List::TerrainFlag, Of(List::Terrain)), Tile, "has terrain with the flag {}", "on {} terrain";
    "TerrainAlter", V2_2..=V3_2, Names(List::Alteration, Of(List::Terrain)), Tile, "has {} terrain", "on {} terrain";
    "ExtraFlag", V2_6..=V3_2, Names(List::ExtraFlag, Of(List::Extra)), Tile, "has an extra with the flag {}", "with a {} extra";
    "BaseFlag", V2_6..=F21, Names(List::BaseFlag, Of(List::Extra)), Tile, "has a base with the flag {}", "with a {} base";
    "RoadFlag", V2_6..=V3_2, Names(List::RoadFlag, Of(List::Extra)), Tile, "has a road with the flag {}", "with a {} road";
    "CityTile", V2_2..=V3_2, member(List::TileState), Tile, "is a {} tile", "on {} tiles";
    "UnitClass", V2_1..=V3_2, Names(List::UnitClass, Of(List::UnitType)), Unit, "is of the class {}", "for {} units";
    "UnitFlag", V2_1..=V3_2, Names(List::UnitFlag, Of(List::UnitType)), Unit, "has the flag {}", "for {} units";
    "UnitClassFlag", V2_2..=V3_2, Names(List::UnitClassFlag, Of(List::UnitType)), Unit, "has the class flag {}", "for {} units";
    "UnitState", V2_6..=V3_2, member(List::UnitState), Unit, "is in the state {}", "for {} units";

    "DiplRel", V2_6..=V3_2, member(List::Relation), Holder, "has the relation {}", "with the relation {}";
    "DiplRelTile", V3_1..=V3_2, Names(List::Relation, Topic::OwnerRelations), TileOwner,
        "has the relation {}", "with the tile owner's relation {}";
    "DiplRelTileOther", V3_1..=V3_2, Names(List::Relation, Topic::OwnerRelationsToOther), TileOwner,
        "has the relation {}", "with the tile owner's relation {}";
    "DiplRelUnitAny", V3_1..=V3_2, Names(List::Relation, Topic::UnitRelations), Occupant,
        "has the relation {}", "with a unit owner's relation {}";
    "DiplRelUnitAnyOther", V3_1..=V3_2, Names(List::Relation, Topic::UnitRelationsToOther), Occupant,
        "has the relation {}", "with a unit owner's relation {}";
    "PlayerFlag", V3_2..=V3_2, member(List::PlayerFlag), Holder, "has the flag {}", "with the flag {}";
    "PlayerState", V3_2..=V3_2, member(List::PlayerState), Holder, "is in the state {}", "in the state {}";
    "CityStatus", F21..=V3_2, Question::CityStatus, Holder, "has the status {}", "with the status {}";
    "Counter", V3_2..=V3_2, Question::Counter, Holder, "has the counter {} at its checkpoint", "with enough {}";

    "MinSize", V2_1..=V3_2, AtLeast(Topic::Size, 1), Holder, "has at least size {}", "from size {}";
    "MinCulture", V2_6..=V3_2, AtLeast(Topic::Culture, 1), Holder, "has at least {} culture", "from {} culture";
    "MinTechs", V3_0..=V3_2, AtLeast(Topic::TechCount, 1), Holder, "knows at least {} techs", "from {} techs";
    "MinForeignPct", F21..=V3_2, AtLeast(Topic::ForeignPercent, 1), Holder, "is at least {}% foreign", "from {}% foreigners";
    "Age", V2_6..=V3_2, AtLeast(Topic::Age, 1), Unit, "is at least {} turns old", "from age {}";
    "FormAge", V3_2..=V3_2, AtLeast(Topic::FormAge, 1), Unit, "has at least {} turns in its form", "from {} turns in this form";
    "MinVeteran", V2_6..=V3_2, AtLeast(Topic::VeteranLevel, 1), Unit, "has at least veteran level {}", "from veteran level {}";
    "MinMoveFrags", V2_6..=V3_2, AtLeast(Topic::MovesLeft, 1), Unit, "has at least {} move fragments", "from {} move fragments";
    "MinHitPoints", V2_6..=V3_2, AtLeast(Topic::HitPoints, 1), Unit, "has at least {} hit points", "from {} hit points";
    "MaxUnitsOnTile", V2_6..=V3_2, AtMost(Topic::UnitCount, 0), Tile, "has at most {} units", "with at most {} units";
    "MinLatitude", V3_2..=V3_2, AtLeast(Topic::HighestLatitude, -POLE), Tile, "is at latitude {} or north of it", "from latitude {}";
    "MaxLatitude", V3_2..=V3_2, AtMost(Topic::LowestLatitude, -POLE), Tile, "is at latitude {} or south of it", "at latitudes up to {}";
    "MinYear", V2_2..=V3_2, AtLeast(Topic::Year, i32::MIN), The("year"), "is {} or later", "from the year {}";
    "MinCalFrag", V3_0..=V3_2, AtLeast(Topic::YearFragment, 0), The("part of the year"), "is {} or later", "from part {} of the year";

    "Topology", V2_6..=V3_2, member(List::Topology), The("map"), "is {}", "on {} maps";
    "Wrap", V3_2..=V3_2, member(List::Wrap), The("map"), "has {}", "on {} maps";
    "ServerSetting", V3_0..=V3_2, member(List::Setting), The("game"), "has {} on", "with {}";
    "VisionLayer", F21..=F21, member(List::VisionLayer), The("vision layer"), "is {}", "in the {} layer";
    "NationalIntelligence", F21..=F21, member(List::Intelligence), The("information"), "is {}", "for {}";
    "OutputType", V2_1..=V3_2, member(List::Output), The("output"), "is {}", "for {}";
    "None", V2_1..=V3_2, Question::Nothing, The("requirement"), "is met", "";
};
