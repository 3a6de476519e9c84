//! A known position, and ways to measure what happens from it.

use effects_runtime::{CityId, PlayerId, Set};
use example_game::game::Game;
use example_game::map::{self, Point, Tile};
use example_game::mechanics::city::Ledger;
use example_game::mechanics::count;
use example_game::mechanics::production::Project;
use example_game::rules::{Building, Government, Special, Tech, Terrain};
use example_game::unit::{Unit, UnitKind};

/// A city of size 8 on Steppe, five tiles from its capital, under Chiefdom, with no tech or unit.
///
/// It makes 18 food, 10 shields and 10 trade, and loses 30% of the last two. Four citizens are unhappy.
pub struct Scene {
    pub game: Game,
    pub player: PlayerId,
    pub rival: PlayerId,
    pub city: CityId,
    pub capital: CityId,
    pub rival_capital: CityId,
}

impl Scene {
    pub fn new() -> Self {
        let mut game = Game::new(0);
        let players: Vec<_> = game.state.players().collect();
        let (player, rival) = (players[0], players[1]);
        let (capital, rival_capital) = (game.cities_of(player)[0], game.cities_of(rival)[0]);
        let city = game.found_city(player, Point { x: 2, y: 2 });
        game[city].size = 8;
        let mut scene = Self { game, player, rival, city, capital, rival_capital };
        scene.on(Terrain::Steppe, &[]);
        scene
    }

    /// Makes every tile the same.
    pub fn on(&mut self, terrain: Terrain, specials: &[Special]) -> &mut Self {
        let tile = Tile { terrain, specials: specials.iter().copied().collect::<Set<_>>() };
        map::points().for_each(|point| self.game.map[point] = tile);
        self
    }

    pub fn with(&mut self, building: Building) -> &mut Self {
        self.game.state.build(self.city, building).unwrap();
        self
    }

    pub fn knowing(&mut self, techs: &[Tech]) -> &mut Self {
        for &tech in techs {
            self.game.state.learn(self.player, tech);
        }
        self
    }

    pub fn under(&mut self, government: Government) -> &mut Self {
        self.game.state.set_government(self.player, government);
        self
    }

    pub fn sized(&mut self, size: i32) -> &mut Self {
        self.game[self.city].size = size;
        self
    }

    /// Sends units of the city into the field.
    pub fn away(&mut self, units: i32) -> &mut Self {
        for _ in 0..units {
            let unit = self.train(UnitKind::Rider);
            self.game.units[unit].place = Point::default();
        }
        self
    }

    /// Does something, for a measure that follows.
    pub fn after(&mut self, step: fn(&mut Game, PlayerId)) -> &mut Self {
        step(&mut self.game, self.player);
        self
    }

    /// Works on the city's project for a turn.
    pub fn produce(&mut self, shields: i32) -> &mut Self {
        self.game.produce(self.city, shields);
        self
    }

    pub fn train(&mut self, kind: UnitKind) -> usize {
        self.game.train(self.city, kind);
        self.game.units.len() - 1
    }

    pub fn new_unit(&mut self, kind: UnitKind) -> Unit {
        let unit = self.train(kind);
        self.game.units[unit]
    }

    /// A new unit of the rival's.
    pub fn enemy(&mut self, kind: UnitKind) -> usize {
        self.game.train(self.rival_capital, kind);
        self.game.units.len() - 1
    }

    pub fn ledger(&self) -> Ledger {
        self.game.ledger(self.city)
    }

    pub fn unhappy(&self) -> i32 {
        self.ledger().mood.unhappy
    }

    pub fn techs(&self) -> i32 {
        count(self.game.state.techs(self.player))
    }

    pub fn can_start(&self, project: Project) -> i32 {
        self.game.can_start(self.city, project).into()
    }

    /// The city's size after this many turns of plenty.
    pub fn feast(&mut self, turns: i32) -> i32 {
        (0..turns).for_each(|_| self.game.store_food(self.city, 1000));
        self.game[self.city].size
    }

    /// The health of a unit that had 1, after a turn in the city.
    pub fn rest(&mut self, kind: UnitKind) -> i32 {
        let unit = self.train(kind);
        self.game.units[unit].health = 1;
        self.game.heal_units(self.player);
        self.game.units[unit].health
    }

    /// The parts in a section of the spaceship, once the city's project is paid for.
    pub fn assemble(&mut self, section: usize) -> i32 {
        self.knowing(&[Tech::Orbits]).with(Building::FirstSatellite).produce(1000);
        self.game[self.player].spaceship.parts[section]
    }
}
