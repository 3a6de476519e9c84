//! Units and their types.

use effects_runtime::{CityId, PlayerId};
use serde::{Deserialize, Serialize};

use crate::map::Point;
use crate::rules::Tech;

/// The hit points of an unhurt unit.
pub const FULL_HEALTH: i32 = 10;

/// One unit on the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Its type.
    pub kind: UnitKind,
    /// Whose it is.
    pub owner: PlayerId,
    /// The city that misses it while it is in the field. The unit is lost with that city.
    pub home: CityId,
    /// Where it is.
    pub place: Point,
    /// Its hit points.
    pub health: i32,
    /// Whether it fights half as well again.
    pub is_veteran: bool,
}

impl Unit {
    /// Whether it has any hit points left.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether it fights, keeps order at home, and is missed when away.
    pub fn is_military(&self) -> bool {
        self.kind != UnitKind::Spy
    }
}

/// How a unit travels, which decides the effects that apply to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Stays on its continent, and alone can take a city.
    Land,
    /// Sails from port to port.
    Sea,
    /// Goes anywhere.
    Air,
    /// Goes anywhere, and is used up by its attack.
    Missile,
}

/// A type of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "`stats` describes them")]
pub enum UnitKind {
    Militia,
    Musketeer,
    Rider,
    Tank,
    Galley,
    Steamer,
    Bomber,
    Rocket,
    Nuke,
    Spy,
}

/// What all units of a type have in common.
#[derive(Clone, Copy, Debug)]
pub struct Stats {
    /// How it travels.
    pub class: Class,
    /// Its strength when it attacks. A unit with none stays at home.
    pub attack: i32,
    /// Its strength when it is attacked.
    pub defence: i32,
    /// Its steps each turn.
    pub moves: i32,
    /// The shields that it takes to build.
    pub cost: i32,
    /// The tech that allows it.
    pub tech: Option<Tech>,
    /// The type that makes it outdated.
    pub successor: Option<UnitKind>,
}

impl UnitKind {
    /// Every type.
    pub const ALL: [Self; 10] = {
        use UnitKind::{Bomber, Galley, Militia, Musketeer, Nuke, Rider, Rocket, Spy, Steamer, Tank};
        [Militia, Musketeer, Rider, Tank, Galley, Steamer, Bomber, Rocket, Nuke, Spy]
    };

    /// The type's numbers.
    pub fn stats(self) -> Stats {
        let (class, attack, defence, moves, cost, tech, successor) = match self {
            Self::Militia => (Class::Land, 0, 2, 1, 10, None, Some(Self::Musketeer)),
            Self::Musketeer => (Class::Land, 0, 4, 1, 20, Some(Tech::Blackpowder), None),
            Self::Rider => (Class::Land, 4, 1, 2, 20, Some(Tech::Smelting), Some(Self::Tank)),
            Self::Tank => (Class::Land, 9, 3, 3, 40, Some(Tech::Wireless), None),
            Self::Galley => (Class::Sea, 2, 1, 3, 20, Some(Tech::Sails), Some(Self::Steamer)),
            Self::Steamer => (Class::Sea, 6, 3, 4, 40, Some(Tech::Steam), None),
            Self::Bomber => (Class::Air, 8, 1, 6, 50, Some(Tech::Wings), None),
            Self::Rocket => (Class::Missile, 12, 1, 12, 30, Some(Tech::Fission), None),
            Self::Nuke => (Class::Missile, 99, 1, 12, 120, Some(Tech::Fission), None),
            Self::Spy => (Class::Land, 0, 0, 2, 20, Some(Tech::Letters), None),
        };
        Stats { class, attack, defence, moves, cost, tech, successor }
    }
}
