//! Cities and their buildings.

use super::{Census, City, CityId, Civilisation, PlayerId, State, StateError};
use crate::{Kind, Set};

impl<C: Civilisation> State<C> {
    /// Adds an empty city on continent 0.
    ///
    /// # Panics
    /// If there is no such player.
    pub fn add_city(&mut self, owner: PlayerId) -> CityId {
        self.add_city_on(owner, 0)
    }

    /// Adds an empty city on a continent. The game chooses the continents' numbers.
    ///
    /// # Panics
    /// If there is no such player.
    pub fn add_city_on(&mut self, owner: PlayerId, continent: u32) -> CityId {
        let city = CityId(self.cities.len());
        let settled = self.settle(city, owner, continent);
        self.cities.push(Some(settled));
        city
    }

    /// The cities that stand, oldest first.
    pub fn cities(&self) -> impl Iterator<Item = CityId> + Clone {
        (0..self.cities.len()).filter(|&index| self.cities[index].is_some()).map(CityId)
    }

    /// A player's cities, oldest first.
    pub fn cities_of(&self, player: PlayerId) -> impl Iterator<Item = CityId> + Clone {
        self.players.get(player.0).into_iter().flat_map(|player| player.cities.iter().copied())
    }

    /// A city's owner, unless the city is gone.
    #[must_use]
    pub fn owner(&self, city: CityId) -> Option<PlayerId> {
        Some(self.standing(city).ok()?.owner)
    }

    /// A city's continent, unless the city is gone.
    #[must_use]
    pub fn continent(&self, city: CityId) -> Option<u32> {
        Some(self.standing(city).ok()?.continent)
    }

    /// A city's buildings. A city that is gone has none.
    #[must_use]
    pub fn buildings(&self, city: CityId) -> Set<C::Building> {
        self.standing(city).map(|city| city.buildings).unwrap_or_default()
    }

    /// Checks that [`build`](Self::build) would succeed.
    ///
    /// # Errors
    /// As for `build`.
    pub fn check_build(&self, city: CityId, building: C::Building) -> Result<(), StateError> {
        let name = building.rule_name();
        if self.standing(city)?.buildings.contains(building) {
            Err(StateError::AlreadyBuilt { building: name })
        } else if !(C::GREAT_WONDERS & self.buildings_ever).contains(building) {
            Ok(())
        } else if self.buildings.present.contains(building) {
            Err(StateError::WonderStands { building: name })
        } else {
            Err(StateError::WonderDestroyed { building: name })
        }
    }

    /// Puts a building in a city.
    ///
    /// # Errors
    /// If the city is gone or already has it, or it is a great wonder that stands or was destroyed.
    pub fn build(&mut self, city: CityId, building: C::Building) -> Result<(), StateError> {
        self.check_build(city, building)?;
        self.set_buildings(city, self.standing(city)?.buildings | Set::from([building]));
        Ok(())
    }

    /// Takes a building out of a city, whether it was sold, sabotaged or replaced.
    /// A great wonder then counts as destroyed.
    ///
    /// # Errors
    /// If the city is gone or does not have it.
    pub fn sell(&mut self, city: CityId, building: C::Building) -> Result<(), StateError> {
        let mut buildings = self.standing(city)?.buildings;
        if !buildings.remove(building) {
            return Err(StateError::NotBuilt { building: building.rule_name() });
        }
        self.set_buildings(city, buildings);
        Ok(())
    }

    /// Removes a city, and returns the buildings that it had. Rules that `survive` go on counting.
    ///
    /// # Errors
    /// If the city is already gone.
    pub fn destroy_city(&mut self, city: CityId) -> Result<Set<C::Building>, StateError> {
        let &City { owner, buildings, .. } = self.standing(city)?;
        self.set_buildings(city, Set::new());
        self.players[owner.0].cities.remove(&city);
        self.cities[city.0] = None;
        Ok(buildings)
    }

    /// Gives a city to another player, and returns the buildings lost on the way: small wonders,
    /// or in Freeciv 2.0 those that give `Capital_City`.
    ///
    /// # Errors
    /// If the city is gone, or there is no such player.
    pub fn transfer_city(&mut self, city: CityId, new_owner: PlayerId) -> Result<Set<C::Building>, StateError> {
        let &City { owner, continent, .. } = self.standing(city)?;
        if new_owner.0 >= self.players.len() {
            return Err(StateError::NoSuchPlayer { player: new_owner });
        }
        if new_owner == owner {
            return Ok(Set::new());
        }
        let buildings = self.destroy_city(city)?;
        self.cities[city.0] = Some(self.settle(city, new_owner, continent));
        self.set_buildings(city, buildings - C::LOST_ON_TRANSFER);
        Ok(buildings & C::LOST_ON_TRANSFER)
    }

    #[inline]
    pub(super) fn standing(&self, city: CityId) -> Result<&City<C>, StateError> {
        self.cities.get(city.0).and_then(Option::as_ref).ok_or(StateError::NoSuchCity { city })
    }

    fn settle(&mut self, city: CityId, owner: PlayerId, continent: u32) -> City<C> {
        let player = &mut self.players[owner.0];
        player.cities.insert(city);
        let region = *player.region_by_continent.entry(continent).or_insert_with(|| {
            self.regions.push(Census::new());
            self.regions.len() - 1
        });
        City { owner, continent, region, buildings: Set::new() }
    }

    /// The one place where buildings come and go, so that every range hears of it.
    pub(super) fn set_buildings(&mut self, city: CityId, buildings: Set<C::Building>) {
        let Some(city) = &mut self.cities[city.0] else { return };
        let former = core::mem::replace(&mut city.buildings, buildings);
        let owner = city.owner;
        let player = &mut self.players[owner.0];
        let shared_before = player.buildings.present;
        for census in [&mut self.regions[city.region], &mut player.buildings, &mut self.buildings] {
            (buildings - former).iter().for_each(|building| census.add(building));
            (former - buildings).iter().for_each(|building| census.remove(building));
        }
        player.buildings_ever |= buildings;
        self.buildings_ever |= buildings;
        if !(shared_before - player.buildings.present).is_empty() {
            self.share_loss(owner);
        } else if player.buildings.present != shared_before {
            self.share_gain(owner);
        }
    }
}
