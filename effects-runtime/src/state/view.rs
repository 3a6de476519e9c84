//! A target within a `State`.

use core::fmt::{self, Debug};

use super::{City, CityId, Civilisation, Player, PlayerId, State};
use crate::Set;

/// A city, a player or the world of a [`State`], as a target: it implements the generated `Facts`.
///
/// What a `State` does not model is absent. `Target::of(&view)` lets a game add a tile or a unit.
#[derive(Clone)]
pub struct View<'a, C: Civilisation> {
    state: &'a State<C>,
    player: Option<&'a Player<C>>,
    city: Option<&'a City<C>>,
    /// The building of [`State::city_with`], and the set of just that.
    building: Option<C::Building>,
    imagined: Set<C::Building>,
}

impl<C: Civilisation> Copy for View<'_, C> {}

impl<C: Civilisation> State<C> {
    /// The world alone, with no player or city.
    #[inline]
    #[must_use]
    pub fn world(&self) -> View<'_, C> {
        View { state: self, player: None, city: None, building: None, imagined: Set::new() }
    }

    /// A player, with no city.
    #[inline]
    #[must_use]
    pub fn player(&self, player: PlayerId) -> View<'_, C> {
        View { player: self.players.get(player.0), ..self.world() }
    }

    /// A city and its owner. For a city that is gone, both are absent.
    #[inline]
    #[must_use]
    pub fn city(&self, city: CityId) -> View<'_, C> {
        match self.standing(city) {
            Ok(city) => View { city: Some(city), ..self.player(city.owner) },
            Err(_) => self.world(),
        }
    }

    /// A city as if `building` were built there, at every range. That is also the target building.
    #[inline]
    #[must_use]
    pub fn city_with(&self, city: CityId, building: C::Building) -> View<'_, C> {
        let view = self.city(city);
        match view.city {
            Some(_) => View { building: Some(building), imagined: Set::from([building]), ..view },
            None => view,
        }
    }
}

/// Defines the facts that a view serves. Generated code forwards the `Facts` methods of the same names.
macro_rules! facts {
    ($($name:ident($view:ident) -> $type:ty = $value:expr;)*) => {
        #[doc(hidden)]
        impl<C: Civilisation> View<'_, C> {
            $(
                #[inline]
                #[must_use]
                pub fn $name($view: &Self) -> Option<$type> {
                    Some($value)
                }
            )*
        }
    };
}

facts! {
    building(view) -> C::Building = view.building?;
    government(view) -> C::Government = view.player?.government?;

    city_buildings(view) -> Set<C::Building> = view.city?.buildings | view.imagined;
    continent_buildings(view) -> Set<C::Building> = view.state.regions.get(view.city?.region)?.present | view.imagined;
    player_buildings(view) -> Set<C::Building> = view.player?.buildings.present | view.imagined;
    team_buildings(view) -> Set<C::Building> = view.player?.team_holdings.buildings | view.imagined;
    alliance_buildings(view) -> Set<C::Building> = view.player?.alliance_holdings.buildings | view.imagined;
    world_buildings(view) -> Set<C::Building> = view.state.buildings.present | view.imagined;

    player_buildings_ever(view) -> Set<C::Building> = view.player?.buildings_ever | view.imagined;
    team_buildings_ever(view) -> Set<C::Building> = view.player?.team_holdings.buildings_ever | view.imagined;
    alliance_buildings_ever(view) -> Set<C::Building> = view.player?.alliance_holdings.buildings_ever | view.imagined;
    world_buildings_ever(view) -> Set<C::Building> = view.state.buildings_ever | view.imagined;

    player_techs(view) -> Set<C::Tech> = view.player?.techs;
    team_techs(view) -> Set<C::Tech> = view.player?.team_holdings.techs;
    alliance_techs(view) -> Set<C::Tech> = view.player?.alliance_holdings.techs;
    world_techs(view) -> Set<C::Tech> = view.state.techs.present;
    world_techs_including_dead(view) -> Set<C::Tech> = view.state.techs.present;
    world_techs_ever(view) -> Set<C::Tech> = view.state.techs_ever;
}

impl<C: Civilisation> Debug for View<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("government", &Self::government(self))
            .field("player_techs", &Self::player_techs(self))
            .field("city_buildings", &Self::city_buildings(self))
            .finish_non_exhaustive()
    }
}
