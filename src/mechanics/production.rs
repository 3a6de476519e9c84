//! What cities may build, and what finishing it does.

use effects_runtime::{CityId, PlayerId};
use serde::{Deserialize, Serialize};

use super::{corruption, nuclear, readiness, spaceship, treasury};
use crate::chronicle::Topic;
use crate::game::Game;
use crate::map::{self, Point};
use crate::rules::{Building, Effect, Tech};
use crate::unit::{FULL_HEALTH, Unit, UnitKind};

/// What a city spends its shields on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Project {
    /// A new city, on the nearest free site.
    Settlers,
    /// A unit.
    Unit(UnitKind),
    /// A building, a wonder, a spaceship part or gold, as its effects say.
    Building(Building),
}

impl Project {
    fn cost(self) -> i32 {
        match self {
            Self::Settlers => 30,
            Self::Unit(kind) => kind.stats().cost,
            Self::Building(building) => building.cost(),
        }
    }
}

impl Game {
    /// Whether a city may work on a project. A player who has a capital cannot build another.
    pub fn can_start(&self, city: CityId, project: Project) -> bool {
        let (owner, facts) = (self.owner(city), self.state.city(city));
        match project {
            Project::Settlers => self.free_site(city).is_some(),
            Project::Unit(kind) => {
                self.knows(owner, kind.stats().tech)
                    && self.successor(owner, kind).is_none()
                    && (kind != UnitKind::Nuke || nuclear::may_build_nukes(&self.state.player(owner)))
            }
            Project::Building(building) => {
                self.state.check_build(city, building).is_ok()
                    && self.knows(owner, building.required_tech())
                    && building.required_building().is_none_or(|first| self.state.buildings(city).contains(first))
                    && !building.is_removed()
                    && !building.is_obsolete(&facts)
                    && !(corruption::makes_capital(&facts, building) && self.capitals(owner).next().is_some())
                    && spaceship::section_of(&facts, building).is_none_or(|section| self.may_add(owner, section))
            }
        }
    }

    /// Whether a player meets a requirement that may be no tech at all.
    pub(crate) fn knows(&self, player: PlayerId, tech: Option<Tech>) -> bool {
        tech.is_none_or(|tech| self.state.techs(player).contains(tech))
    }

    /// Spends a turn's shields on the city's project.
    pub fn produce(&mut self, city: CityId, shields: i32) {
        let Some(project) = self[city].project else { return };
        if let Project::Building(building) = project
            && treasury::mints_gold(&self.state.city(city), building)
        {
            self.earn(self.owner(city), shields);
            self[city].project = None;
            self.record_in(Topic::Minting, city, format!("turns {shields} shields into gold"));
            return;
        }
        self[city].shields = self[city].shields.saturating_add(shields);
        if self[city].shields >= project.cost() && self.can_start(city, project) {
            self[city].shields -= project.cost().max(0);
            self[city].project = None;
            match project {
                Project::Settlers => self.send_settlers(city),
                Project::Unit(kind) => self.train(city, kind),
                Project::Building(building) => self.finish_building(city, building),
            }
        }
    }

    fn finish_building(&mut self, city: CityId, building: Building) {
        let (owner, facts) = (self.owner(city), self.state.city(city));
        if let Some(section) = spaceship::section_of(&facts, building) {
            self[owner].spaceship.add(section);
            self.record_in(Topic::SpaceshipPart, city, format!("adds {building} to a spaceship"));
            return;
        }
        // Only this building's own rows count, or an older one would give its techs again.
        let free_techs = building.would_give(&facts)[Effect::GiveImmTech];
        self.state.build(city, building).expect("`can_start` has checked it");
        let topic = if building.is_wonder() { Topic::Wonder } else { Topic::Building };
        self.record_in(topic, city, format!("builds the {building}"));
        self.grant_techs(owner, free_techs);
    }

    /// Adds a new unit in its home city.
    pub fn train(&mut self, city: CityId, kind: UnitKind) {
        let is_veteran =
            kind != UnitKind::Spy && readiness::trains_veterans(&self.state.city(city), kind.stats().class);
        let (owner, place) = (self.owner(city), self[city].place);
        self.units.push(Unit { kind, owner, home: city, place, health: FULL_HEALTH, is_veteran });
        if is_veteran {
            self.record_in(Topic::Veteran, city, format!("trains a veteran {kind:?}"));
        }
    }

    fn send_settlers(&mut self, city: CityId) {
        if let Some(site) = self.free_site(city) {
            self.found_city(self.owner(city), site);
        }
    }

    fn free_site(&self, city: CityId) -> Option<Point> {
        let distance = |site: &Point| site.distance(self[city].place);
        let is_free = |site: &Point| distance(site) <= map::SEA_CROSSING && self.city_at(*site).is_none();
        map::sites().filter(is_free).min_by_key(distance)
    }
}
