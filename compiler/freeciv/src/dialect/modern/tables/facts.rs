//! The facts that a game supplies: one for each topic at each range.

use super::lists::List;
use crate::dialect::modern::range::Range::{
    self, Adjacent, Alliance, CAdjacent, City, Continent, Local, Player, Team, Tile, Traderoute, World,
};
use crate::dialect::modern::version::Version::{F21, V2_1, V2_2, V2_3, V2_4, V2_5, V2_6, V3_0, V3_1, V3_2};
use crate::dialect::modern::version::Versions;

/// What a fact tells, whatever its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// The values of a list that are in range.
    Of(List),
    /// The same, now or in the past.
    Ever(List),
    /// The values of a list on the tiles around the target tile, and not on that one.
    Around(List),
    WorkingBuildings,
    TechsIncludingDead,
    TechCount,
    Nationalities,
    OriginalNation,
    OwnerRelations,
    OwnerRelationsToOther,
    UnitRelations,
    UnitRelationsToOther,
    Size,
    Culture,
    ForeignPercent,
    Age,
    FormAge,
    VeteranLevel,
    MovesLeft,
    HitPoints,
    UnitCount,
    HighestLatitude,
    LowestLatitude,
    Year,
    YearFragment,
    /// A city status, by its name in rules.
    Status(&'static str),
}

#[derive(Clone, Copy)]
pub enum Answer {
    One(List),
    Set(List),
    Numbers(List),
    Number,
    Flag,
}

pub struct FactType {
    pub topic: Topic,
    pub versions: Versions,
    pub ranges: &'static [Range],
    /// `*` stands for the range's prefix.
    pub name: &'static str,
    pub answer: Answer,
    /// `{tiles}`, `{cities}` and `{players}` stand for those in range, and `{tile}` for where the range starts.
    pub help: &'static str,
}

use Answer::{Flag, Number, Numbers, One, Set};
use Topic::{Around, Ever, Of, Status};

const AROUND: &[Range] = &[CAdjacent, Adjacent];
const NEAR: &[Range] = &[Tile, CAdjacent, Adjacent];
const CITIES: &[Range] = &[City, Traderoute];
const FRIENDS: &[Range] = &[Player, Team, Alliance];
const PLAYERS: &[Range] = &[Player, Team, Alliance, World];

macro_rules! fact_types {
    ($($name:literal: $answer:expr, $topic:expr, $ranges:expr, $versions:expr, $help:literal;)*) => {
        &[$(FactType { topic: $topic, versions: $versions, ranges: $ranges, name: $name, answer: $answer, help: $help }),*]
    };
}

/// A range that a version lacks gives no fact there.
pub static FACT_TYPES: &[FactType] = fact_types! {
    "building": One(List::Building), Of(List::Building), &[Local], V2_1..=V3_2, "The building that the query is about.";
    "*buildings": Set(List::Building), Of(List::Building), &[Tile], V3_2..=V3_2,
        "The buildings of the city on {tile}, or the empty set if there is no city there.";
    "*buildings": Set(List::Building), Of(List::Building), CITIES, V2_1..=V3_2,
        "The buildings of {cities}, obsolete or not.";
    "*buildings": Set(List::Building), Of(List::Building), &[Continent], V2_1..=V3_2,
        "The buildings of the target player's cities on the target city's continent. Only the wonders matter.";
    "*buildings": Set(List::Building), Of(List::Building), FRIENDS, V2_1..=V3_2,
        "The buildings in all cities of {players}. Only the wonders matter.";
    "*buildings": Set(List::Building), Of(List::Building), &[World], V2_1..=V3_2,
        "The buildings of every city in the game. Only the great wonders matter.";
    "*buildings_ever": Set(List::Building), Ever(List::Building), FRIENDS, V2_4..=V3_2,
        "The buildings that stand, or stood until they were lost, in a city of {players}. Only the wonders matter.";
    "*buildings_ever": Set(List::Building), Ever(List::Building), &[World], V2_1..=V3_2,
        "The buildings that stand or once stood in any city. Only the great wonders matter.";
    "*working_buildings": Set(List::Building), Topic::WorkingBuildings, &[Tile], V3_2..=V3_2,
        "The buildings of the city on {tile} that are not obsolete for that city and its owner. Absent if there is \
         no city there.";
    "*working_buildings": Set(List::Building), Topic::WorkingBuildings, &[City], V3_2..=V3_2,
        "The buildings of the target city that are not obsolete for that city and its owner.";

    "*techs": Set(List::Tech), Of(List::Tech), FRIENDS, V2_1..=V3_2, "The techs known to {players}.";
    "*techs": Set(List::Tech), Of(List::Tech), &[World], V2_6..=V3_2, "The techs known to {players}.";
    "*techs_ever": Set(List::Tech), Ever(List::Tech), &[World], V2_1..=V3_2, "The techs that anyone knows or once knew.";
    "*techs_including_dead": Set(List::Tech), Topic::TechsIncludingDead, &[World], V2_5..=V3_2,
        "The techs known to any player, living or dead.";
    "*tech_count": Number, Topic::TechCount, &[Player], V3_0..=V3_2,
        "How many techs the target player knows, future techs included.";
    "*tech_count": Number, Topic::TechCount, &[World], V3_0..=V3_2,
        "How many techs anyone knows or once knew.";

    "government": One(List::Government), Of(List::Government), &[Player], V2_1..=V3_2, "The target player's government.";
    "nation": One(List::Nation), Of(List::Nation), &[Player], V2_1..=V3_2, "The target player's nation.";
    "*nations": Set(List::Nation), Of(List::Nation), &[Team, Alliance, World], V2_1..=V3_2, "The nations of {players}.";
    "*nations_ever": Set(List::Nation), Ever(List::Nation), &[World], V2_1..=V3_2,
        "The nations of all players, living or dead.";
    "ai_level": One(List::AiLevel), Of(List::AiLevel), &[Player], V2_2..=V3_2,
        "The skill of the computer that plays the target player, or Human.";
    "style": One(List::Style), Of(List::Style), &[Player], V2_6..=V3_2, "The target player's style.";
    "multiplier_setting": Numbers(List::Multiplier), Of(List::Multiplier), &[Player], V2_6..=V3_2,
        "What the target player has set this multiplier to, before its offset and factor.";
    "*achievements": Set(List::Achievement), Of(List::Achievement), FRIENDS, V2_6..=V3_2, "The achievements of {players}.";
    "*achievements": Set(List::Achievement), Of(List::Achievement), &[World], V2_6..=V3_2,
        "The achievements of any player, living or dead.";
    "*flags": Set(List::PlayerFlag), Of(List::PlayerFlag), &[Player], V3_2..=V3_2, "The target player's flags.";
    "*states": Set(List::PlayerState), Of(List::PlayerState), &[Player], V3_2..=V3_2, "What is true of the target player.";
    "*age": Number, Topic::Age, &[Player], V2_6..=V3_2, "How many turns the target player has been alive.";
    "*culture": Number, Topic::Culture, &[Player], V2_6..=V3_2, "The target player's culture, or 0 if it is dead.";
    "*culture": Number, Topic::Culture, &[Team, Alliance, World], V2_6..=V3_2,
        "The highest culture of {players}, or 0 if there is none.";

    "relations": Set(List::Relation), Of(List::Relation), &[Local], V2_6..=V3_2,
        "How the target player stands to the other player of the query. Absent without both players.";
    "*relations": Set(List::Relation), Of(List::Relation), PLAYERS, V2_6..=V3_2,
        "Each way in which {players} stands to some other living player.";
    "owner_relations": Set(List::Relation), Topic::OwnerRelations, &[Local], V3_1..=V3_2,
        "How the owner of {tile} stands to the target player. Absent without both players.";
    "owner_*relations": Set(List::Relation), Topic::OwnerRelations, FRIENDS, V3_1..=V3_2,
        "What {same}relations would be for the owner of {tile}. Absent if nobody owns it.";
    "owner_relations_to_other": Set(List::Relation), Topic::OwnerRelationsToOther, &[Local], V3_1..=V3_2,
        "How the owner of {tile} stands to the other player of the query. Absent without both players.";
    "occupant_relations": Set(List::Relation), Topic::UnitRelations, &[Local], V3_1..=V3_2,
        "Each way in which the owner of some unit on {tile} stands to the target player. Without that player it is \
         absent, unless there is no unit.";
    "occupant_*relations": Set(List::Relation), Topic::UnitRelations, FRIENDS, V3_1..=V3_2,
        "All that {same}relations would be for the owners of the units on {tile}.";
    "occupant_relations_to_other": Set(List::Relation), Topic::UnitRelationsToOther, &[Local], V3_1..=V3_2,
        "Each way in which the owner of some unit on {tile} stands to the other player of the query. Without that \
         player it is absent, unless there is no unit.";

    "*size": Number, Topic::Size, CITIES, V2_1..=V3_2, "The number of citizens of {top city}.";
    "*culture": Number, Topic::Culture, CITIES, V2_6..=V3_2, "The culture of {top city}.";
    "*age": Number, Topic::Age, &[City], V2_6..=V3_2, "How many turns ago the target city was founded.";
    "*foreign_percent": Number, Topic::ForeignPercent, CITIES, F21..=V3_2,
        "The share of foreign citizens, in percent and rounded down, of {top city}.";
    "*nationalities": Set(List::Nation), Topic::Nationalities, CITIES, V2_5..=V3_2, "The nations of the citizens of {cities}.";
    "*original_nation": One(List::Nation), Topic::OriginalNation, &[City], V3_2..=V3_2,
        "The nation of the player who founded the target city. Absent if that is not known.";
    "*goods": Set(List::Good), Of(List::Good), &[City], V3_0..=V3_2,
        "The goods that the target city receives by trade, or provides for itself.";
    "*counter": Numbers(List::Counter), Of(List::Counter), &[City], V3_2..=V3_2, "This counter's value in the target city.";
    "*owned_by_original": Flag, Status("OwnedByOriginal"), &[City], F21..=F21,
        "Whether the target city belongs to the player who founded it.";
    "*owned_by_original": Flag, Status("OwnedByOriginal"), &[Traderoute], F21..=F21,
        "Whether any trade partner of the target city belongs to the player who founded it. The target city itself does \
         not count.";
    "*owned_by_original": Flag, Status("OwnedByOriginal"), &[City], V3_1..=V3_2,
        "Whether the target city belongs to the player who founded it. Absent if the founder is not known.";
    "*owned_by_original": Flag, Status("OwnedByOriginal"), &[Traderoute], V3_1..=V3_2,
        "Whether {cities} belongs to the player who founded it. Absent if none does and a partner's founder is not known.";
    "*starved": Flag, Status("Starved"), CITIES, V3_2..=V3_2, "Whether {cities} had a famine last turn.";
    "*in_disorder": Flag, Status("Disorder"), CITIES, V3_2..=V3_2, "Whether {cities} is in disorder.";
    "*celebrating": Flag, Status("Celebration"), CITIES, V3_2..=V3_2, "Whether {cities} is celebrating.";
    "*transferred": Flag, Status("Transferred"), CITIES, V3_2..=V3_2, "Whether {cities} has ever changed hands.";

    "terrain": One(List::Terrain), Of(List::Terrain), &[Tile], V2_1..=V3_2, "The terrain of {tile}.";
    "*terrains": Set(List::Terrain), Of(List::Terrain), AROUND, V2_1..=V3_2, "The terrains of {tiles}.";
    "*terrains": Set(List::Terrain), Of(List::Terrain), CITIES, V2_5..=V3_2, "The terrains of {tiles}.";
    "specials": Set(List::Special), Of(List::Special), &[Tile], V2_1..=V2_5, "The specials on {tile}.";
    "*specials": Set(List::Special), Of(List::Special), AROUND, V2_1..=V2_5, "The specials on {tiles}.";
    "*specials": Set(List::Special), Of(List::Special), CITIES, V2_5..=V2_5, "The specials on {tiles}.";
    "*bases": Set(List::Base), Of(List::Base), NEAR, V2_2..=V2_5, "The bases on {tiles}.";
    "*bases": Set(List::Base), Of(List::Base), CITIES, V2_5..=V2_5, "The bases on {tiles}.";
    "*roads": Set(List::Road), Of(List::Road), &[Tile, CAdjacent, Adjacent, City], V2_5..=V2_5, "The roads on {tiles}.";
    "*resources": Set(List::Resource), Of(List::Resource), &[Tile, CAdjacent, Adjacent, City, Traderoute], V2_5..=V2_6,
        "The resources on {tiles}.";
    "extra": One(List::Extra), Of(List::Extra), &[Local], V3_2..=V3_2, "The extra that the query is about.";
    "*extras": Set(List::Extra), Of(List::Extra), &[Tile, CAdjacent, Adjacent, City, Traderoute], V2_6..=V3_2,
        "The extras on {tiles}.";
    "*states": Set(List::TileState), Of(List::TileState), &[Tile], V2_2..=V3_2,
        "What is true of {tile}. Center: it holds the target city, or any city if the query has none. Claimed: it has \
         an owner. Extras Owned: its extras have one. Worked: some city works it. Same Continent: it is on the target \
         city's continent. Bordering TClass Region: it is on another ocean or continent, which that city touches.";
    "*states": Set(List::TileState), Of(List::TileState), AROUND, V2_4..=V3_2, "All that tile_states would be for {tiles}.";
    "*unit_count": Number, Topic::UnitCount, &[Tile], V2_6..=V3_2, "How many units are on {tile}.";
    "*fewest_units": Number, Topic::UnitCount, AROUND, V2_6..=V3_2, "The lowest number of units on any one of {tiles}.";
    "latitude": Number, Topic::HighestLatitude, &[Tile], V3_2..=V3_2,
        "The latitude of {tile}, from -1000 at the south pole to 1000 at the north pole.";
    "*max_latitude": Number, Topic::HighestLatitude, AROUND, V3_2..=V3_2,
        "The highest latitude among {tiles}, leaving out the one in the middle.";
    "*min_latitude": Number, Topic::LowestLatitude, AROUND, V3_2..=V3_2,
        "The lowest latitude among {tiles}, leaving out the one in the middle.";
    "*max_latitude": Number, Topic::HighestLatitude, &[World], V3_2..=V3_2, "The highest latitude on the map.";
    "*min_latitude": Number, Topic::LowestLatitude, &[World], V3_2..=V3_2, "The lowest latitude on the map.";

    "unit_type": One(List::UnitType), Of(List::UnitType), &[Local], V2_1..=V3_2,
        "The type of unit that the query is about. A query about a unit should give that unit's type.";
    "unit_states": Set(List::UnitState), Of(List::UnitState), &[Local], V2_6..=V3_2, "What is true of the target unit.";
    "unit_veteran_level": Number, Topic::VeteranLevel, &[Local], V2_6..=V3_2, "The target unit's veteran level, from 0.";
    "unit_moves_left": Number, Topic::MovesLeft, &[Local], V2_6..=V3_2, "The move fragments that the target unit has left.";
    "unit_hit_points": Number, Topic::HitPoints, &[Local], V2_6..=V3_2, "The hit points that the target unit has left.";
    "unit_age": Number, Topic::Age, &[Local], V2_6..=V3_2, "How many turns ago the target unit was made.";
    "unit_form_age": Number, Topic::FormAge, &[Local], V3_2..=V3_2, "How many turns the target unit has had its type.";
    "activity": One(List::Activity), Of(List::Activity), &[Local], F21..=F21, "What the target unit is doing.";
    "activity": One(List::Activity), Of(List::Activity), &[Local], V3_1..=V3_1,
        "What the target unit is doing, with Idle for Sentry, Goto and Explore.";
    "activity": One(List::Activity), Of(List::Activity), &[Local], V3_2..=V3_2,
        "What the target unit is doing, with Idle for Sentry, Goto and Explore. If there is no unit, the activity that \
         the query is about, unless that is Idle.";

    "output": One(List::Output), Of(List::Output), &[Local], V2_1..=V3_2, "The output that the query is about.";
    "specialist": One(List::Specialist), Of(List::Specialist), &[Local], V2_1..=V3_2, "The specialist that the query is about.";
    "action": One(List::Action), Of(List::Action), &[Local], V3_0..=V3_2, "The action that the query is about.";
    "vision_layer": One(List::VisionLayer), Of(List::VisionLayer), &[Local], F21..=F21, "The layer that the query is about.";
    "intelligence": One(List::Intelligence), Of(List::Intelligence), &[Player], F21..=F21,
        "The piece of information that the query is about.";

    "year": Number, Topic::Year, &[World], V2_2..=V3_2, "The year of the calendar, below 0 for BC.";
    "year_fragment": Number, Topic::YearFragment, &[World], V3_0..=V3_2, "Which part of the year it is, from 0.";
    "topology": Set(List::Topology), Of(List::Topology), &[World], V2_6..=V3_2, "The properties of the map's grid.";
    "wrap": Set(List::Wrap), Of(List::Wrap), &[World], V3_2..=V3_2, "The directions in which the map wraps round.";
    "settings": Set(List::Setting), Of(List::Setting), &[World], V3_0..=V3_2, "The settings that are on.";

    // These have no variant of `Fact`, so they must come last.
    "surrounding_terrains": Set(List::Terrain), Around(List::Terrain), &[Adjacent], V2_2..=V2_3,
        "The terrains of the tiles around the target tile, leaving out that one. Without it, terrain and \
         adjacent_terrains stand in, and miss a neighbour of the target tile's own terrain on a coast.";
    "surrounding_bases": Set(List::Base), Around(List::Base), &[Adjacent], V2_2..=V2_3,
        "The bases on the tiles around the target tile, leaving out that one. Without it, tile_bases and \
         adjacent_bases stand in, and miss a base that the target tile has too.";
};

/// The facts for which the runtime's `View` has a function of the same name.
pub const SERVED_BY_STATE: &[&str] = &[
    "building",
    "government",
    "city_buildings",
    "continent_buildings",
    "player_buildings",
    "team_buildings",
    "alliance_buildings",
    "world_buildings",
    "player_buildings_ever",
    "team_buildings_ever",
    "alliance_buildings_ever",
    "world_buildings_ever",
    "player_techs",
    "team_techs",
    "alliance_techs",
    "world_techs",
    "world_techs_ever",
    "world_techs_including_dead",
];

impl Topic {
    /// Whether its facts start from the target tile at this range.
    pub fn needs_tile(self, range: Range) -> bool {
        range.needs_tile()
            || self.needs_other_player_and_tile()
            || matches!(self, Self::OwnerRelations | Self::UnitRelations)
    }

    pub fn needs_other_player_and_tile(self) -> bool {
        matches!(self, Self::OwnerRelationsToOther | Self::UnitRelationsToOther)
    }
}
