//! A game of Freeciv 3.2 or 3.0 as a real one might keep it, read from the engine's records.
//!
//! [`Game::refresh`] works out the set behind every range, so that a [`Query`] only reads.
//! It needs nothing but `crate::rules`, serde and the runtime. `cfg(dialect = "3.0")` leaves out what 3.2 added.

#![cfg_attr(dialect = "3.0", allow(dead_code, reason = "3.0 has no facts for some fields"))]

mod query;
mod refresh;

use std::collections::BTreeMap;

use effects_runtime::Set;
use serde::Deserialize;

use crate::rules::{
    Achievement, Action, AiLevel, Building, Effect, Extra, Good, Government, Multiplier, Nation, Output, Relation,
    Setting, Specialist, Style, Tech, Terrain, TileState, Topology, UnitState, UnitType,
};
#[cfg(not(dialect = "3.0"))]
use crate::rules::{Activity, Counter, PlayerFlag, PlayerState, Wrap};
pub use query::Query;

/// Players, cities, tiles and units refer to each other by their positions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub world: World,
    pub players: Vec<Player>,
    pub cities: Vec<City>,
    pub tiles: Vec<Tile>,
    pub units: Vec<Unit>,
    #[serde(rename = "queries")]
    pub questions: Vec<Question>,
}

/// What the engine was asked, and what it answered. An effect that is left out is 0.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub player: Option<usize>,
    pub other_player: Option<usize>,
    pub city: Option<usize>,
    pub tile: Option<usize>,
    pub unit: Option<usize>,
    pub unit_type: Option<UnitType>,
    pub building: Option<Building>,
    pub output: Option<Output>,
    pub specialist: Option<Specialist>,
    pub action: Option<Action>,
    pub extra: Option<Extra>,
    #[cfg(not(dialect = "3.0"))]
    pub activity: Option<Activity>,
    pub expect: BTreeMap<Effect, i32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct World {
    turn: i32,
    year: i32,
    fragment: i32,
    topology: Set<Topology>,
    settings: BTreeMap<Setting, bool>,
    pub techs_ever_known: Set<Tech>,
    pub destroyed_wonders: Set<Building>,
    #[cfg(not(dialect = "3.0"))]
    wrap: Set<Wrap>,
    #[serde(default)]
    north_latitude: i32,
    #[serde(default)]
    south_latitude: i32,

    #[serde(skip)]
    enabled_settings: Set<Setting>,
    #[serde(skip)]
    tech_count: i32,
    #[serde(skip)]
    living: Holdings,
    #[serde(skip)]
    everyone: Holdings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    nation: Nation,
    style: Style,
    pub government: Government,
    pub team: u32,
    pub alive: bool,
    ai_level: Option<AiLevel>,
    turns_alive: i32,
    culture: i32,
    pub techs: Set<Tech>,
    future_techs: i32,
    achievements: Set<Achievement>,
    pub lost_wonders: Set<Building>,
    multipliers: BTreeMap<Multiplier, i32>,
    /// To each player.
    relations: Vec<Set<Relation>>,
    #[cfg(not(dialect = "3.0"))]
    flags: Set<PlayerFlag>,
    #[cfg(not(dialect = "3.0"))]
    states: Set<PlayerState>,

    #[serde(skip)]
    index: usize,
    #[serde(skip)]
    tech_count: i32,
    /// For each multiplier.
    #[serde(skip)]
    settings: Vec<i32>,
    #[serde(skip)]
    own: Holdings,
    #[serde(skip)]
    of_team: Holdings,
    #[serde(skip)]
    of_alliance: Holdings,
}

/// What some players have between them.
#[derive(Clone, Copy, Default)]
struct Holdings {
    buildings: Set<Building>,
    buildings_ever: Set<Building>,
    techs: Set<Tech>,
    nations: Set<Nation>,
    achievements: Set<Achievement>,
    relations: Set<Relation>,
    culture: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(clippy::struct_excessive_bools, reason = "the records have these fields")]
pub struct City {
    pub owner: usize,
    pub tile: usize,
    size: i32,
    turn_founded: i32,
    culture: i32,
    pub buildings: Set<Building>,
    /// For each player.
    citizens: Vec<i32>,
    radius_tiles: Vec<usize>,
    trade_partners: Vec<usize>,
    goods: Set<Good>,
    original_owner: Option<usize>,
    #[serde(default)]
    starved: bool,
    #[serde(default)]
    disorder: bool,
    #[serde(default)]
    celebration: bool,
    #[serde(default)]
    transferred: bool,
    #[cfg(not(dialect = "3.0"))]
    counters: BTreeMap<Counter, i32>,

    #[serde(skip)]
    counts: Vec<i32>,
    #[serde(skip)]
    working_buildings: Set<Building>,
    /// For each player, what it has on this city's continent.
    #[serde(skip)]
    continent_buildings: Vec<Set<Building>>,
    #[serde(skip)]
    continent: i32,
    /// The other continents and oceans of its eight neighbours, and then `i32::MIN`s.
    #[serde(skip)]
    bordering: [i32; 8],
    #[serde(skip)]
    own: Urban,
    #[serde(skip)]
    with_partners: Urban,
}

/// What some cities have between them.
#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact")]
struct Urban {
    buildings: Set<Building>,
    terrains: Set<Terrain>,
    extras: Set<Extra>,
    nationalities: Set<Nation>,
    size: i32,
    culture: i32,
    foreign_percent: i32,
    owned_by_original: Option<bool>,
    starved: bool,
    disorder: bool,
    celebration: bool,
    transferred: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tile {
    terrain: Terrain,
    extras: Set<Extra>,
    owner: Option<usize>,
    pub continent: i32,
    adjacent: Vec<usize>,
    cadjacent: Vec<usize>,
    #[serde(default)]
    latitude: i32,
    extras_owner: Option<usize>,
    worked_by: Option<usize>,

    #[serde(skip)]
    index: usize,
    #[serde(skip)]
    city: Option<usize>,
    #[serde(skip)]
    occupants: Occupants,
    #[serde(skip)]
    own: Area,
    #[serde(skip)]
    with_cadjacent: Area,
    #[serde(skip)]
    with_adjacent: Area,
}

/// How the owners of a tile's units stand to others.
#[derive(Default)]
struct Occupants {
    /// For each player. Empty if there are no units.
    relations_to: Vec<Set<Relation>>,
    own: Set<Relation>,
    of_team: Set<Relation>,
    of_alliance: Set<Relation>,
}

/// What a tile and some of its neighbours have between them.
#[derive(Default)]
struct Area {
    terrains: Set<Terrain>,
    extras: Set<Extra>,
    /// Those that do not depend on the query's city.
    states: Set<TileState>,
    has_city: bool,
    continents: Vec<i32>,
    fewest_units: i32,
    /// Of the neighbours alone.
    max_latitude: i32,
    min_latitude: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(clippy::struct_excessive_bools, reason = "the records have these fields")]
pub struct Unit {
    #[serde(rename = "type")]
    #[cfg_attr(not(dialect = "3.0"), allow(dead_code, reason = "a query of 3.2 names the type itself"))]
    unit_type: UnitType,
    owner: usize,
    tile: usize,
    veteran: i32,
    hp: i32,
    moves_left: i32,
    birth_turn: i32,
    home_city: Option<usize>,
    transporter: Option<usize>,
    on_livable_tile: bool,
    on_native_tile: bool,
    #[serde(default)]
    in_native_extra: bool,
    #[serde(default)]
    moved: bool,
    #[cfg(not(dialect = "3.0"))]
    activity: Activity,
    #[serde(default)]
    form_turn: i32,

    #[serde(skip)]
    states: Set<UnitState>,
}

impl Player {
    pub fn is_allied_with(&self, other: usize) -> bool {
        self.index == other || !(self.relations[other] & Set::from([Relation::Alliance, Relation::Team])).is_empty()
    }
}

/// The values whose flags are set.
#[inline]
fn set_of<K: effects_runtime::Kind, const N: usize>(flags: [(K, bool); N]) -> Set<K> {
    // Unlike `filter`, this compiles to no branches.
    flags.iter().fold(Set::new(), |set, &(value, is_set)| set | if is_set { Set::from([value]) } else { Set::new() })
}
