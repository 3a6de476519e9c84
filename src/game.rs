//! A match: what it holds, and the order of a turn.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use effects_runtime::{CityId, PlayerId};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::chronicle::{Event, Topic};
use crate::map::{self, Map, Point};
use crate::mechanics::corruption::makes_capital;
use crate::mechanics::diplomacy::Relation;
use crate::mechanics::production::Project;
use crate::mechanics::spaceship::Spaceship;
use crate::rules::{Building, Government, State};
use crate::unit::Unit;

const NATIONS: [&str; 4] = ["Ardany", "Brevia", "Corvale", "Dunmark"];

/// A whole match. Saved with serde and loaded again, it goes on exactly as it would have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// The turns played so far.
    pub turn: i32,
    /// All that the rules read of players and cities. `game[player]` and `game[city]` hold the rest.
    pub state: State,
    /// The ground.
    pub map: Map,
    /// Everybody's units. One with no health is removed when the player's turn ends.
    pub units: Vec<Unit>,
    /// What has happened.
    pub chronicle: Vec<Event>,
    /// The player whose spaceship has arrived.
    pub winner: Option<PlayerId>,
    nations: Vec<Nation>,
    cities: Vec<City>,
    pub(crate) dice: Xoshiro256PlusPlus,
}

/// What a player has, beyond the government and techs in the `State`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Nation {
    /// Its name in reports.
    pub name: String,
    /// The treasury.
    pub gold: i32,
    /// The science saved up for the next tech.
    pub science: i32,
    /// The turns of anarchy still to come.
    pub anarchy: i32,
    /// How far its reputation is below a spotless 1000.
    pub disgrace: i32,
    /// How it stands with each rival.
    pub relations: BTreeMap<PlayerId, Relation>,
    /// The tiles that its cities and units have seen.
    pub explored: BTreeSet<Point>,
    /// Its way to win.
    pub spaceship: Spaceship,
}

/// What a city has, beyond the owner and buildings in the `State`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct City {
    /// Its name in reports.
    pub name: String,
    /// Its tile.
    pub place: Point,
    /// The number of citizens.
    pub size: i32,
    /// The food in store.
    pub food: i32,
    /// The shields saved up for its project.
    pub shields: i32,
    /// What it is working on.
    pub project: Option<Project>,
    /// The turn of the last airlift to or from here.
    pub last_airlift: Option<i32>,
}

impl Game {
    /// A new map, with a capital for each of four players.
    pub fn new(seed: u64) -> Self {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Self {
            turn: 0,
            state: State::new(),
            map: Map::random(&mut dice),
            units: Vec::new(),
            chronicle: Vec::new(),
            winner: None,
            nations: NATIONS.map(|name| Nation { name: name.to_owned(), gold: 30, ..Nation::default() }).into(),
            cities: Vec::new(),
            dice,
        };
        for start in map::sites().skip(1).step_by(3) {
            let player = game.state.add_player();
            game.state.set_government(player, Government::Chiefdom);
            let city = game.found_city(player, start);
            let facts = game.state.city(city);
            if let Some(&palace) = Building::ALL.iter().find(|&&building| makes_capital(&facts, building)) {
                // If a ruleset makes it a wonder, only the first player gets one.
                game.state.build(city, palace).ok();
            }
        }
        game.meet_rivals();
        game
    }

    /// Plays to the end of `last_turn`, or until somebody wins.
    pub fn play_until(&mut self, last_turn: i32) {
        while self.turn < last_turn && self.winner.is_none() {
            self.turn += 1;
            for player in self.state.players() {
                if self.state.cities_of(player).next().is_some() {
                    self.play_turn_of(player);
                }
            }
            self.clean_up_pollution();
        }
    }

    fn play_turn_of(&mut self, player: PlayerId) {
        self.govern(player);
        for city in self.cities_of(player) {
            self.run_city(city);
        }
        self.settle_debts(player);
        self.research(player);
        self.conduct_diplomacy(player);
        self.upgrade_units(player);
        self.heal_units(player);
        self.command_units(player);
        self.fly_spaceship(player);
        self.units.retain(Unit::is_alive);
    }

    /// Adds a city of one citizen.
    pub fn found_city(&mut self, player: PlayerId, place: Point) -> CityId {
        let city = self.state.add_city_on(player, place.continent());
        let name = map::city_name(city.index());
        self.record(Topic::Founding, player, format!("founds {name}"));
        self.cities.push(City { name, place, size: 1, ..City::default() });
        self.explore(player, place, map::SEA_CROSSING);
        city
    }

    /// The owner of a city.
    ///
    /// # Panics
    /// If the city is gone.
    pub fn owner(&self, city: CityId) -> PlayerId {
        self.state.owner(city).expect("the city stands")
    }

    /// The city on a tile.
    pub fn city_at(&self, place: Point) -> Option<CityId> {
        self.state.cities().find(|&city| self[city].place == place)
    }

    /// A player's cities, as a list that does not borrow the game.
    pub fn cities_of(&self, player: PlayerId) -> Vec<CityId> {
        self.state.cities_of(player).collect()
    }

    /// The positions in `units` of the living units that pass a test.
    pub fn units_where(&self, test: impl Fn(&Unit) -> bool) -> Vec<usize> {
        (0..self.units.len()).filter(|&index| self.units[index].is_alive() && test(&self.units[index])).collect()
    }

    /// The owner's fighting units in a city.
    pub fn garrison(&self, city: CityId) -> Vec<usize> {
        self.units_where(|unit| unit.place == self[city].place && unit.owner == self.owner(city) && unit.is_military())
    }

    /// Rolls the dice, and says whether a chance in percent came true.
    pub(crate) fn chance(&mut self, percent: i32) -> bool {
        self.dice.random_range(0..100) < percent
    }
}

/// Ids count from 0 and are never reused, so they index the game's own tables.
macro_rules! index_by {
    ($id:ty, $table:ident, $row:ty) => {
        impl Index<$id> for Game {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.index()]
            }
        }

        impl IndexMut<$id> for Game {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$table[id.index()]
            }
        }
    };
}

index_by!(PlayerId, nations, Nation);
index_by!(CityId, cities, City);
