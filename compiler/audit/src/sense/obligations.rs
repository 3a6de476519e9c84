//! What every enabler of an action must require.

use effects_freeciv::dialect::modern::Range::{self, Local, Tile};
use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};
use effects_freeciv::dialect::modern::Versions;

pub(super) const ACTOR: &str = "actor_reqs";
pub(super) const TARGET: &str = "target_reqs";

/// A row of one of an enabler's tables. Any row that rules out its opposite will do for it.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub key: &'static str,
    pub kind: &'static str,
    pub name: &'a str,
    pub range: Range,
    pub is_present: bool,
}

pub(super) struct Obligation {
    pub versions: Versions,
    /// How the names of its actions start.
    pub actions: &'static str,
    /// One of these is enough.
    pub choices: &'static [Wanted<'static>],
}

pub(super) const fn row<'a>(
    key: &'static str,
    kind: &'static str,
    name: &'a str,
    range: Range,
    is_present: bool,
) -> Wanted<'a> {
    Wanted { key, kind, name, range, is_present }
}

const fn relation(name: &'static str, is_present: bool) -> Wanted<'static> {
    row(ACTOR, "DiplRel", name, Local, is_present)
}

const fn state(key: &'static str, name: &'static str, is_present: bool) -> Wanted<'static> {
    row(key, "UnitState", name, Local, is_present)
}

pub(super) const UNCLAIMED: Wanted<'_> = row(TARGET, "CityTile", "Claimed", Tile, false);
pub(super) const NO_CITY: Wanted<'_> = row(TARGET, "CityTile", "Center", Tile, false);
const FOREIGN: Wanted<'_> = relation("Foreign", true);
const AT_WAR: Wanted<'_> = relation("War", true);
const MILITARY: Wanted<'_> = row(ACTOR, "UnitFlag", "NonMil", Local, false);
const OCCUPIER: Wanted<'_> = row(ACTOR, "UnitClassFlag", "CanOccupyCity", Local, true);
const WORKER: Wanted<'_> = row(ACTOR, "UnitFlag", "Settlers", Local, true);
const CAN_MOVE: Wanted<'_> = row(ACTOR, "MinMoveFrags", "1", Local, true);

const AGAINST_OTHERS: &str = "Bribe Unit, Capture Units, Conquer City, Establish Embassy, Incite City, \
    Investigate City, Spy Escape, Steal Gold, Steal Maps, Steal Tech, Targeted Steal Tech";
const BOARDING: &str = "Transport Board, Transport Embark, Transport Load";
const ATTACKS: &str = "Attack, Suicide Attack, Wipe Units, Conquer City";
const LEAVING_A_TRANSPORT: &str = "Transport Alight, Transport Deboard";
pub(super) const CONQUERING_PARADROPS: &str =
    "Paradrop Unit Conquer, Paradrop Unit Enter Conquer, Paradrop Unit Frighten Conquer";

macro_rules! obligations {
    ($($versions:expr, $actions:expr => $($choice:expr),+;)*) => {
        &[$(Obligation { versions: $versions, actions: $actions, choices: &[$($choice),+] }),*]
    };
}

pub(super) static OBLIGATIONS: &[Obligation] = obligations! {
    V3_0..=V3_0, AGAINST_OTHERS => relation("Is foreign", true);
    F21..=V3_2, AGAINST_OTHERS => FOREIGN;
    V3_0..=V3_0, "Upgrade Unit" => relation("Is foreign", false);
    F21..=V3_2, "Upgrade Unit" => relation("Foreign", false);
    F21..=V3_2, "Establish Embassy" => relation("Has real embassy", false);

    V3_0..=V3_2, ATTACKS => AT_WAR;
    V3_0..=V3_2, ATTACKS => MILITARY;
    V3_0..=V3_1, "Bombard" => AT_WAR;
    V3_1..=V3_1, "Bombard" => row(TARGET, "DiplRelTileOther", "War", Local, true), NO_CITY;
    V3_0..=V3_2, "Capture Units" => state(TARGET, "Transporting", false);
    V3_0..=V3_2, "Conquer City" => OCCUPIER;
    V3_0..=V3_2, "Conquer City" => row(TARGET, "MaxUnitsOnTile", "0", Tile, true);
    V3_1..=V3_2, "Conquer Extras" => FOREIGN, row(TARGET, "CityTile", "Extras Owned", Tile, false);

    V3_0..=V3_2, "Airlift Unit, Paradrop Unit" => state(ACTOR, "Transporting", false);
    F21..=V3_2, "Airlift Unit" => row(ACTOR, "CityTile", "Center", Tile, true);
    F21..=V3_2, "Paradrop Unit" => row(ACTOR, "UnitFlag", "NonMil", Local, true), relation("Peace", false), UNCLAIMED;
    V3_1..=V3_2, CONQUERING_PARADROPS => FOREIGN, UNCLAIMED;
    V3_1..=V3_2, CONQUERING_PARADROPS => MILITARY, NO_CITY;
    V3_1..=V3_2, CONQUERING_PARADROPS => OCCUPIER, NO_CITY;
    V3_1..=V3_2, CONQUERING_PARADROPS => AT_WAR, NO_CITY;

    V3_0..=V3_2, "Conquer City, Conquer Extras, Enter Hut, Frighten Hut, Transport Disembark, Transport Embark, \
        Unit Move" => CAN_MOVE;
    V3_1..=V3_2, "Teleport, Unit Move" => state(ACTOR, "Transported", false);
    V3_1..=V3_2, "Enter Hut, Paradrop Unit Enter, Teleport Enter" => row(ACTOR, "UnitClassFlag", "HutFrighten", Local, false);
    V3_1..=V3_2, "Frighten Hut, Paradrop Unit Frighten, Teleport Frighten" =>
        row(ACTOR, "UnitClassFlag", "HutFrighten", Local, true);

    F21..=V3_2, BOARDING => relation("Armistice", false);
    F21..=V3_2, BOARDING => relation("War", false);
    F21..=V3_2, BOARDING => relation("Cease-fire", false);
    F21..=V3_2, BOARDING => relation("Peace", false);
    F21..=V3_2, BOARDING => relation("Never met", false);
    F21..=V3_2, LEAVING_A_TRANSPORT => state(ACTOR, "Transported", true);
    F21..=V3_2, LEAVING_A_TRANSPORT => state(ACTOR, "OnLivableTile", true);
    F21..=V3_2, LEAVING_A_TRANSPORT => state(TARGET, "Transporting", true);
    F21..=V3_2, "Transport Disembark" => state(ACTOR, "Transported", true);
    F21..=V3_2, "Transport Unload" => state(ACTOR, "Transporting", true);
    F21..=V3_2, "Transport Unload" => state(TARGET, "Transported", true);
    F21..=V3_2, "Transport Unload" => state(TARGET, "OnLivableTile", true);

    F21..=V3_2, "Build Irrigation, Build Mine, Build Road, Clean, Cultivate, Plant, Transform Terrain" => WORKER;
    F21..=V3_1, "Build Base" => WORKER;
    V3_1..=V3_2, "Build Irrigation" => row(TARGET, "TerrainAlter", "CanIrrigate", Tile, true);
    V3_1..=V3_2, "Build Mine" => row(TARGET, "TerrainAlter", "CanMine", Tile, true);
    V3_2..=V3_2, "Build Road" => row(TARGET, "TerrainAlter", "CanRoad", Tile, true);
    V3_2..=V3_2, "Build Base" => row(TARGET, "TerrainAlter", "CanBase", Tile, true);
    F21..=V3_2, "Found City" => row(TARGET, "TerrainFlag", "NoCities", Tile, false);

    F21..=V3_2, "Enter Marketplace, Establish Trade Route, Unit Make Homeless" => state(ACTOR, "HasHomeCity", true);
    V3_0..=F21, "Home City" => row(ACTOR, "UnitFlag", "NoHome", Local, false);
    F21..=V3_2, "Fortify" => row(ACTOR, "Activity", "Fortified", Local, false);
};
