//! The pairs of requirements that the engine knows cannot hold together.

use effects_freeciv::dialect::modern::Version::{V3_1, V3_2};
use effects_freeciv::dialect::modern::{List, Range, Test};

use super::loaded::Loaded;

/// Two players are in exactly one of these.
const STATES: [&str; 7] = ["Armistice", "War", "Cease-fire", "Peace", "Alliance", "Never met", "Team"];
/// What holds at one of these is taken to hold at the later ones. So the engine has it, though a team is the narrower.
const RELATION_RANGES: [Range; 5] = [Range::Local, Range::Player, Range::Alliance, Range::Team, Range::World];

impl Loaded<'_, '_> {
    pub fn contradict(&self, one: &Test, other: &Test) -> bool {
        self.rules_out(one, other) || self.rules_out(other, one)
    }

    /// One direction of `contradict`. Where the rows differ in that, `held` is the one that is not negated.
    fn rules_out(&self, held: &Test, other: &Test) -> bool {
        let is_denial = held.is_present && !other.is_present;
        if is_denial && held.range == other.range {
            let is_same = held.kind == other.kind && (held.kind == "None" || same_name(held, other));
            if (is_same && held.survives == other.survives) || (self.version >= V3_1 && self.implies(held, other)) {
                return true;
            }
        }
        let both_at = |range| held.range == range && other.range == range;
        match (held.kind, other.kind) {
            ("Building" | "Site", "BuildingGenus" | "BuildingFlag") => {
                held.is_present && both_at(Range::Local) && self.has_trait(held, other) == Some(!other.is_present)
            }
            ("Building" | "Site", "CityTile") => is_denial && both_at(Range::Tile) && other.name == "Center",
            ("Nation", "NationGroup") => {
                is_denial && both_at(Range::Player) && self.has_trait(held, other) == Some(true)
            }
            ("MinMoveFrags", "MinMoveFrags") => is_denial && amount(held) >= amount(other),
            ("MinLatitude" | "MaxLatitude", "MinLatitude" | "MaxLatitude") => latitudes_clash(held, other),
            ("CityTile", "CityTile") => self.version >= V3_2 && tile_states_clash(held, other),
            (kind, _) => kind == other.kind && kind.starts_with("DiplRel") && relations_clash(held, other),
        }
    }

    /// Whether what `held` names always meets `other`, at one range and negation aside.
    fn implies(&self, held: &Test, other: &Test) -> bool {
        match (held.kind, other.kind) {
            ("Building" | "Site", "Building" | "Site") | ("Nation", "Nation") => same_name(held, other),
            ("UnitType", "UnitClassFlag") => {
                let class = self.names.definition(List::UnitType, &held.name).and_then(|unit| unit.text("class"));
                let flag = (List::UnitClassFlag, &*other.name);
                class.and_then(|class| self.names.has_trait((List::UnitClass, class), flag)) == Some(true)
            }
            (kind, _) if kind == other.kind && kind.starts_with("DiplRel") => {
                (STATES.contains(&&*held.name) && is_foreign(other)) || is_real_embassy_of(held, other)
            }
            _ => self.has_trait(held, other) == Some(true),
        }
    }

    /// Whether the thing that `thing` names has the trait that `other` names. `None` if it can have no such trait.
    fn has_trait(&self, thing: &Test, other: &Test) -> Option<bool> {
        let (owners, traits) = match (thing.kind, other.kind) {
            ("Building" | "Site", "BuildingGenus") => (List::Building, List::Genus),
            ("Building" | "Site", "BuildingFlag") => (List::Building, List::BuildingFlag),
            ("Extra", "ExtraFlag") => (List::Extra, List::ExtraFlag),
            ("Extra", "RoadFlag") => (List::Extra, List::RoadFlag),
            ("Nation", "NationGroup") => (List::Nation, List::NationGroup),
            ("Terrain", "TerrainAlter") => (List::Terrain, List::Alteration),
            ("Terrain", "TerrainClass") => (List::Terrain, List::TerrainClass),
            ("Terrain", "TerrainFlag") => (List::Terrain, List::TerrainFlag),
            ("UnitClass", "UnitClassFlag") => (List::UnitClass, List::UnitClassFlag),
            ("UnitType", "UnitClass") => (List::UnitType, List::UnitClass),
            ("UnitType", "UnitFlag") => (List::UnitType, List::UnitFlag),
            _ => return None,
        };
        self.names.has_trait((owners, &thing.name), (traits, &other.name))
    }

    /// Whether the unit type `unit` passes those of `tests` that are about a type of unit.
    pub fn suits(&self, unit: &str, tests: &[Test]) -> bool {
        tests.iter().filter(|test| matches!(test.kind, "UnitType" | "UnitClass" | "UnitFlag" | "UnitClassFlag")).all(
            |test| {
                let held = Test { kind: "UnitType", name: unit.to_owned(), ..test.clone() };
                let is_met = if test.kind == held.kind { same_name(&held, test) } else { self.implies(&held, test) };
                is_met == test.is_present
            },
        )
    }
}

fn same_name(one: &Test, other: &Test) -> bool {
    one.name.eq_ignore_ascii_case(&other.name) || (is_foreign(one) && is_foreign(other))
}

/// Freeciv 3.0 has the longer name.
fn is_foreign(test: &Test) -> bool {
    test.kind.starts_with("DiplRel") && matches!(&*test.name, "Foreign" | "Is foreign")
}

fn is_real_embassy_of(held: &Test, other: &Test) -> bool {
    matches!((&*held.name, &*other.name), ("Has real embassy", "Has embassy") | ("Hosts real embassy", "Hosts embassy"))
}

pub(super) fn amount(test: &Test) -> i64 {
    test.name.parse().unwrap_or(0)
}

fn relations_clash(held: &Test, other: &Test) -> bool {
    let is_denial = held.is_present && !other.is_present;
    if same_name(held, other) {
        let rank = |test: &Test| RELATION_RANGES.iter().position(|&range| range == test.range);
        return is_denial && rank(held) <= rank(other);
    }
    let is_state = |test: &Test| test.is_present && STATES.contains(&&*test.name);
    let is_domestic = !other.is_present && is_foreign(other);
    (held.range, other.range) == (Range::Local, Range::Local)
        && ((is_state(held) && (is_state(other) || is_domestic)) || (is_denial && is_real_embassy_of(held, other)))
}

/// A negated row speaks of every tile in its range, and any other row of some tile.
fn latitudes_clash(one: &Test, other: &Test) -> bool {
    let (mut least, mut greatest, mut covered) = (i64::MIN, i64::MAX, Range::Tile);
    for test in [one, other] {
        match (test.kind == "MinLatitude", test.is_present) {
            (true, true) => least = least.max(amount(test)),
            (false, true) => greatest = greatest.min(amount(test)),
            (true, false) => greatest = greatest.min(amount(test) - 1),
            (false, false) => least = least.max(amount(test) + 1),
        }
        if !test.is_present {
            covered = covered.max(test.range);
        }
    }
    greatest < least && covered >= one.range.max(other.range)
}

/// A city's own tile is claimed, worked and so on, and it is on the city's side of any shore.
fn tile_states_clash(held: &Test, other: &Test) -> bool {
    if other.name == "Bordering TClass Region" {
        matches!(&*held.name, "Center" | "Same Continent")
            && (held.range, other.range) == (Range::Tile, Range::Tile)
            && held.is_present == other.is_present
    } else {
        held.name == "Center" && held.is_present && !other.is_present && held.range <= other.range
    }
}
