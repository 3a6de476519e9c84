//! Moving units: on foot, by sea and by airlift.

use effects_runtime::CityId;

use crate::chronicle::Topic;
use crate::game::Game;
use crate::map::Point;
use crate::rules::Effect;
use crate::unit::{Class, Unit, UnitKind};

/// A unit's steps each turn. No effect takes away the last one.
pub fn moves(kind: UnitKind, sea_move: i32) -> i32 {
    let stats = kind.stats();
    if stats.class == Class::Sea { (stats.moves + sea_move).max(1) } else { stats.moves }
}

/// The chance, in percent, that a unit is lost when it ends its turn on the deep sea.
pub fn sinking_chance(kind: UnitKind, no_sink_deep: i32) -> i32 {
    if kind == UnitKind::Galley && no_sink_deep <= 0 { 25 } else { 0 }
}

/// Whether a unit can travel to a city's tile at all.
pub fn can_reach(unit: &Unit, goal: Point) -> bool {
    unit.kind.stats().class != Class::Land || unit.place.continent() == goal.continent()
}

impl Game {
    /// Moves a unit until it is within `gap` tiles of `goal`, and says whether it has a move left there.
    pub fn advance(&mut self, index: usize, goal: Point, gap: i32) -> bool {
        let Unit { kind, owner, mut place, .. } = self.units[index];
        let facts = self.state.player(owner);
        let mut moves = moves(kind, Effect::SeaMove.amount(&facts));
        let risk = sinking_chance(kind, Effect::NoSinkDeep.amount(&facts));
        let may_enter = |point: &Point| match kind.stats().class {
            Class::Land => !point.is_sea(),
            Class::Sea => point.is_sea() || *point == goal,
            Class::Air | Class::Missile => true,
        };
        while moves > 0 && place.distance(goal) > gap {
            let steps = place.around(1).filter(may_enter);
            place = steps.min_by_key(|step| (step.x - goal.x).abs() + (step.y - goal.y).abs()).unwrap_or(place);
            self.explore(owner, place, 1);
            moves -= 1;
        }
        self.units[index].place = place;
        if place.is_deep_sea() && self.chance(risk) {
            self.units[index].health = 0;
            self.record(Topic::Sinking, owner, format!("loses a {kind:?} on the deep sea"));
            return false;
        }
        moves > 0
    }

    /// Flies a unit between two of its owner's cities, if both have an airlift to spare this turn.
    pub fn airlift(&mut self, index: usize, to: CityId) -> bool {
        let unit = self.units[index];
        let Some(from) = self.shelter(&unit).filter(|&from| from != to && self.owner(to) == unit.owner) else {
            return false;
        };
        let is_ready = |city: CityId| {
            Effect::Airlift.amount(&self.state.city(city)) > 0 && self[city].last_airlift != Some(self.turn)
        };
        if !is_ready(from) || !is_ready(to) {
            return false;
        }
        self[from].last_airlift = Some(self.turn);
        self[to].last_airlift = Some(self.turn);
        self.units[index] = Unit { place: self[to].place, home: to, ..unit };
        self.record_in(Topic::Airlift, from, format!("flies a {:?} to {}", unit.kind, self[to].name));
        true
    }

    /// The city of its own side that a unit is in.
    pub fn shelter(&self, unit: &Unit) -> Option<CityId> {
        self.state.cities_of(unit.owner).find(|&city| self[city].place == unit.place)
    }
}
