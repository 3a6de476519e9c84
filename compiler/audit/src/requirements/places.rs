//! Where each version reads tables of requirements, apart from those of effects, and what it asks them about.

use effects_freeciv::dialect::modern::Part::{self, Action, Building, City, OtherPlayer, Player, Tile, Unit, UnitType};
use effects_freeciv::dialect::modern::Version::{F21, V2_1, V2_2, V2_5, V2_6, V3_0, V3_1, V3_2};
use effects_freeciv::dialect::modern::{Version, Versions};

use crate::files::File::{self, Actions, Buildings, Cities, Game, Governments, Styles, Techs, Terrain, Units};

pub(crate) const ENABLER: &str = "actionenabler_";
/// An easy slip for the real prefix. The engine reads no such section, but its author will want it to.
pub(crate) const UNREAD_ENABLER: &str = "enabler_";

pub(crate) struct Place {
    pub versions: Versions,
    pub file: File,
    /// How the names of its sections start.
    pub prefix: &'static str,
    pub key: &'static str,
    /// Whether the engine checks the table for sense.
    pub is_checked: bool,
    /// Every part that any of the engine's questions to the table has.
    pub parts: &'static [Part],
}

impl Place {
    /// Whether all rows must hold. Otherwise one is enough.
    pub fn needs_all(&self) -> bool {
        self.key != "obsolete_by"
    }
}

pub(crate) fn enablers_file(version: Version) -> File {
    if Actions.is_in(Some(version)) { Actions } else { Game }
}

const CHECKED: bool = true;
const UNCHECKED: bool = false;

const PLAYER: &[Part] = &[Player];
const CITY: &[Part] = &[Player, City, Tile];
const TWO_PLAYERS: &[Part] = &[Player, OtherPlayer];
const WORKER: &[Part] = &[Player, OtherPlayer, Tile, UnitType, Unit];
const ATTACKER: &[Part] = &[Player, OtherPlayer, Tile, UnitType, Unit, Action];
/// A unit, with the city that it stands in.
pub(crate) const ACTOR: &[Part] = &[Player, OtherPlayer, City, Tile, UnitType, Unit];
/// A city, with what it is building.
pub(crate) const TARGET_CITY: &[Part] = &[Player, OtherPlayer, City, Tile, Building, UnitType];
pub(crate) const TARGET_TILE: &[Part] = &[Player, OtherPlayer, City, Tile];
const ANY_TARGET: &[Part] = &[Player, OtherPlayer, City, Tile, Building, UnitType, Unit];

macro_rules! places {
    ($($versions:expr, $file:expr, $prefix:expr, $key:literal, $is_checked:expr, $parts:expr;)*) => {
        &[$(Place { versions: $versions, file: $file, prefix: $prefix, key: $key, is_checked: $is_checked, parts: $parts }),*]
    };
}

pub(crate) static PLACES: &[Place] = places! {
    V2_6..=V3_1, Game, ENABLER, "actor_reqs", CHECKED, ACTOR;
    V2_6..=V3_1, Game, ENABLER, "target_reqs", CHECKED, ANY_TARGET;
    V3_2..=V3_2, Actions, ENABLER, "actor_reqs", CHECKED, ACTOR;
    V3_2..=V3_2, Actions, ENABLER, "target_reqs", CHECKED, ANY_TARGET;
    V3_2..=V3_2, Actions, UNREAD_ENABLER, "actor_reqs", UNCHECKED, ACTOR;
    V3_2..=V3_2, Actions, UNREAD_ENABLER, "target_reqs", UNCHECKED, ANY_TARGET;
    F21..=V3_1, Game, "auto_attack", "if_attacker", UNCHECKED, ATTACKER;
    V3_2..=V3_2, Actions, "auto_attack", "if_attacker", UNCHECKED, ATTACKER;

    V2_1..=V3_2, Buildings, "building_", "reqs", CHECKED, CITY;
    V2_6..=V3_2, Buildings, "building_", "obsolete_by", CHECKED, &[Player, City, Tile, Building];

    V2_1..=V3_2, Cities, "specialist_", "reqs", CHECKED, &[Player, City];
    V2_1..=V2_5, Cities, "citystyle_", "reqs", CHECKED, PLAYER;
    V2_6..=V3_2, Styles, "citystyle_", "reqs", CHECKED, CITY;
    V2_6..=V3_2, Styles, "musicstyle_", "reqs", CHECKED, PLAYER;

    V2_5..=V3_2, Game, "disaster_", "reqs", CHECKED, CITY;
    V3_0..=V3_2, Game, "goods_", "reqs", CHECKED, &[Player, City, Tile, UnitType, Unit];
    F21..=V3_2, Game, "clause_", "giver_reqs", UNCHECKED, TWO_PLAYERS;
    F21..=V3_2, Game, "clause_", "receiver_reqs", UNCHECKED, TWO_PLAYERS;

    V2_1..=V3_2, Governments, "government_", "reqs", CHECKED, PLAYER;
    F21..=V3_2, Governments, "multiplier_", "reqs", UNCHECKED, PLAYER;

    V3_0..=V3_2, Techs, "advance_", "research_reqs", UNCHECKED, PLAYER;

    V2_2..=V2_5, Terrain, "base_", "reqs", CHECKED, &[Player, Tile, UnitType];
    V2_5..=V2_5, Terrain, "road_", "reqs", CHECKED, &[Player, Tile, UnitType];
    V2_6..=V3_2, Terrain, "road_", "first_reqs", UNCHECKED, WORKER;
    V2_6..=V3_2, Terrain, "extra_", "reqs", CHECKED, WORKER;
    V2_6..=V3_2, Terrain, "extra_", "rmreqs", CHECKED, WORKER;
    V3_0..=V3_2, Terrain, "extra_", "appearance_reqs", UNCHECKED, &[Tile];
    V3_0..=V3_2, Terrain, "extra_", "disappearance_reqs", UNCHECKED, &[Tile];

    V3_2..=V3_2, Units, "unit_", "reqs", UNCHECKED, &[Player, City, Tile, UnitType];
};
