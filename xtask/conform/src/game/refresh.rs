//! Works out what each range holds.

use std::collections::BTreeMap;

use effects_runtime::{Kind, Set};

use super::{Area, City, Game, Holdings, Occupants, Player, Query, Tile, Unit, Urban, set_of};
use crate::rules::{TileState, UnitState};

impl Game {
    /// Call this after reading or changing a game, and before asking about it.
    pub fn refresh(&mut self) {
        self.refresh_players();
        self.refresh_world();
        self.refresh_units();
        self.refresh_tiles();
        self.refresh_cities();
        self.refresh_working_buildings();
    }

    fn refresh_players(&mut self) {
        for index in 0..self.players.len() {
            let own = self.holdings_of(index);
            let player = &mut self.players[index];
            (player.index, player.own) = (index, own);
            player.tech_count = count(player.techs.len()) + player.future_techs;
            player.settings = by_index(&player.multipliers);
        }
        for index in 0..self.players.len() {
            let player = &self.players[index];
            let of_team = self.pool(|other| other.alive && other.team == player.team);
            let of_alliance = self.pool(|other| other.alive && player.is_allied_with(other.index));
            (self.players[index].of_team, self.players[index].of_alliance) = (of_team, of_alliance);
        }
    }

    fn holdings_of(&self, index: usize) -> Holdings {
        let player = &self.players[index];
        let buildings = union(self.cities.iter().filter(|city| city.owner == index).map(|city| city.buildings));
        let rivals = (0..self.players.len()).filter(|&other| other != index && self.players[other].alive);
        Holdings {
            buildings,
            buildings_ever: buildings | player.lost_wonders,
            techs: player.techs,
            nations: Set::from([player.nation]),
            achievements: player.achievements,
            relations: union(rivals.map(|other| player.relations[other])),
            culture: if player.alive { player.culture } else { 0 },
        }
    }

    fn pool(&self, belongs: impl Fn(&Player) -> bool) -> Holdings {
        self.players.iter().filter(|player| belongs(player)).fold(Holdings::default(), |pool, Player { own, .. }| {
            Holdings {
                buildings: pool.buildings | own.buildings,
                buildings_ever: pool.buildings_ever | own.buildings_ever,
                techs: pool.techs | own.techs,
                nations: pool.nations | own.nations,
                achievements: pool.achievements | own.achievements,
                relations: pool.relations | own.relations,
                culture: pool.culture.max(own.culture),
            }
        })
    }

    fn refresh_world(&mut self) {
        let (living, everyone) = (self.pool(|player| player.alive), self.pool(|_| true));
        let world = &mut self.world;
        world.living = living;
        world.everyone = Holdings { buildings_ever: everyone.buildings | world.destroyed_wonders, ..everyone };
        world.enabled_settings =
            world.settings.iter().filter_map(|(&setting, &is_on)| is_on.then_some(setting)).collect();
        world.tech_count = count(world.techs_ever_known.len());
    }

    fn refresh_units(&mut self) {
        for index in 0..self.units.len() {
            let unit = &self.units[index];
            self.units[index].states = set_of([
                (UnitState::Transported, unit.transporter.is_some()),
                (UnitState::Transporting, self.units.iter().any(|cargo| cargo.transporter == Some(index))),
                (UnitState::OnLivableTile, unit.on_livable_tile),
                (UnitState::OnNativeTile, unit.on_native_tile),
                (UnitState::HasHomeCity, unit.home_city.is_some()),
                #[cfg(dialect = "3.0")]
                (UnitState::OnDomesticTile, self.tiles[unit.tile].owner == Some(unit.owner)),
                #[cfg(not(dialect = "3.0"))]
                (UnitState::InNativeExtra, unit.in_native_extra),
                #[cfg(not(dialect = "3.0"))]
                (UnitState::MovedThisTurn, unit.moved),
            ]);
        }
    }

    fn refresh_tiles(&mut self) {
        for index in 0..self.tiles.len() {
            let units: Vec<_> = self.units.iter().filter(|unit| unit.tile == index).collect();
            let occupants = self.occupants(&units);
            let tile = &mut self.tiles[index];
            (tile.index, tile.occupants) = (index, occupants);
            tile.city = self.cities.iter().position(|city| city.tile == index);
            tile.own.extras = tile.extras;
            tile.own.fewest_units = count(units.len());
            tile.own.states = set_of([
                (TileState::Claimed, tile.owner.is_some()),
                #[cfg(not(dialect = "3.0"))]
                (TileState::ExtrasOwned, tile.extras_owner.is_some()),
                #[cfg(not(dialect = "3.0"))]
                (TileState::Worked, tile.worked_by.is_some()),
            ]);
        }
        for index in 0..self.tiles.len() {
            let tile = &self.tiles[index];
            (self.tiles[index].with_cadjacent, self.tiles[index].with_adjacent) =
                (self.area(tile, &tile.cadjacent), self.area(tile, &tile.adjacent));
        }
    }

    fn occupants(&self, units: &[&Unit]) -> Occupants {
        let owners = || units.iter().map(|unit| &self.players[unit.owner]);
        let others = (0..self.players.len()).filter(|_| !units.is_empty());
        Occupants {
            relations_to: others.map(|other| union(owners().map(|owner| owner.relations[other]))).collect(),
            own: union(owners().map(|owner| owner.own.relations)),
            of_team: union(owners().map(|owner| owner.of_team.relations)),
            of_alliance: union(owners().map(|owner| owner.of_alliance.relations)),
        }
    }

    fn area(&self, middle: &Tile, neighbours: &[usize]) -> Area {
        let around = || neighbours.iter().map(|&tile| &self.tiles[tile]);
        let all = || around().chain([middle]);
        Area {
            terrains: all().map(|tile| tile.terrain).collect(),
            extras: union(all().map(|tile| tile.extras)),
            states: union(all().map(|tile| tile.own.states)),
            has_city: all().any(|tile| tile.city.is_some()),
            continents: all().map(|tile| tile.continent).collect(),
            fewest_units: all().map(|tile| tile.own.fewest_units).min().unwrap_or(0),
            max_latitude: around().map(|tile| tile.latitude).max().unwrap_or(i32::MIN),
            min_latitude: around().map(|tile| tile.latitude).min().unwrap_or(i32::MAX),
        }
    }

    fn refresh_cities(&mut self) {
        for index in 0..self.cities.len() {
            let own = self.urban(&self.cities[index]);
            let (city, tiles) = (&mut self.cities[index], &self.tiles);
            (city.own, city.continent) = (own, tiles[city.tile].continent);
            let mut others = tiles[city.tile].with_adjacent.continents.iter().filter(|&&other| other != city.continent);
            city.bordering = std::array::from_fn(|_| others.next().copied().unwrap_or(i32::MIN));
            #[cfg(not(dialect = "3.0"))]
            {
                city.counts = by_index(&city.counters);
            }
        }
        for index in 0..self.cities.len() {
            let city = &self.cities[index];
            let mut continent_buildings = vec![Set::new(); self.players.len()];
            for other in self.cities.iter().filter(|other| other.continent == city.continent) {
                continent_buildings[other.owner] |= other.buildings;
            }
            // Only a partner's unknown founder leaves the answer open.
            let start = Urban { owned_by_original: city.own.owned_by_original.or(Some(false)), ..city.own };
            let with_partners =
                city.trade_partners.iter().fold(start, |pool, &partner| pool.with(&self.cities[partner].own));
            (self.cities[index].continent_buildings, self.cities[index].with_partners) =
                (continent_buildings, with_partners);
        }
    }

    fn urban(&self, city: &City) -> Urban {
        let radius = || city.radius_tiles.iter().map(|&tile| &self.tiles[tile]);
        let peoples = self.players.iter().zip(&city.citizens).filter(|&(_, &citizens)| citizens > 0);
        Urban {
            buildings: city.buildings,
            terrains: radius().map(|tile| tile.terrain).collect(),
            extras: union(radius().map(|tile| tile.extras)),
            nationalities: peoples.map(|(player, _)| player.nation).collect(),
            size: city.size,
            culture: city.culture,
            foreign_percent: (city.citizens.iter().sum::<i32>() - city.citizens[city.owner]) * 100 / city.size,
            owned_by_original: city.original_owner.map(|founder| founder == city.owner),
            starved: city.starved,
            disorder: city.disorder,
            celebration: city.celebration,
            transferred: city.transferred,
        }
    }

    /// One building's obsolescence may depend on another's, so this repeats until nothing changes.
    fn refresh_working_buildings(&mut self) {
        for index in 0..self.cities.len() {
            for _ in 0..=self.cities[index].buildings.len() {
                let city = &self.cities[index];
                let query = Query { player: Some(&self.players[city.owner]), city: Some(city), ..Query::about(self) };
                let working = city.buildings.iter().filter(|building| !building.is_obsolete(&query)).collect();
                if std::mem::replace(&mut self.cities[index].working_buildings, working) == working {
                    break;
                }
            }
        }
    }
}

impl Urban {
    fn with(self, other: &Self) -> Self {
        Self {
            buildings: self.buildings | other.buildings,
            terrains: self.terrains | other.terrains,
            extras: self.extras | other.extras,
            nationalities: self.nationalities | other.nationalities,
            size: self.size.max(other.size),
            culture: self.culture.max(other.culture),
            foreign_percent: self.foreign_percent.max(other.foreign_percent),
            owned_by_original: match (self.owned_by_original, other.owned_by_original) {
                (Some(true), _) | (_, Some(true)) => Some(true),
                (mine, theirs) => mine.and(theirs),
            },
            starved: self.starved || other.starved,
            disorder: self.disorder || other.disorder,
            celebration: self.celebration || other.celebration,
            transferred: self.transferred || other.transferred,
        }
    }
}

fn union<K: Kind>(sets: impl Iterator<Item = Set<K>>) -> Set<K> {
    sets.fold(Set::new(), |all, set| all | set)
}

fn by_index<K: Kind>(numbers: &BTreeMap<K, i32>) -> Vec<i32> {
    K::ALL.iter().map(|value| numbers.get(value).copied().unwrap_or(0)).collect()
}

fn count(length: usize) -> i32 {
    length.try_into().unwrap_or(i32::MAX)
}
