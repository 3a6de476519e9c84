//! The saved form of a `State`: only what cannot be worked out again, with names for values.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Civilisation, PlayerId, State, StateError};
use crate::serde_by_name::ByName;
use crate::{Kind, Set};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "State")]
struct Saved<C: Civilisation> {
    /// First, so that a newer file is refused for its version and not for its fields.
    format_version: Version,
    players: Vec<SavedPlayer<C>>,
    alliances: Vec<(PlayerId, PlayerId)>,
    cities: Vec<Option<SavedCity<C>>>,
    techs_ever: Set<C::Tech>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "Player")]
struct SavedPlayer<C: Civilisation> {
    government: Option<ByName<C::Government>>,
    team: Option<u32>,
    techs: Set<C::Tech>,
    buildings_ever: Set<C::Building>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields, rename = "City")]
struct SavedCity<C: Civilisation> {
    owner: PlayerId,
    continent: u32,
    buildings: Set<C::Building>,
}

#[derive(Serialize)]
#[serde(transparent)]
struct Version(u32);

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            FORMAT_VERSION => Ok(Self(FORMAT_VERSION)),
            other => Err(D::Error::custom(format_args!(
                "the saved state has format version {other}, and this build reads only version {FORMAT_VERSION}"
            ))),
        }
    }
}

impl<C: Civilisation> Serialize for State<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let players = self.players.iter().map(|player| SavedPlayer::<C> {
            government: player.government.map(ByName),
            team: player.team,
            techs: player.techs,
            buildings_ever: player.buildings_ever,
        });
        let alliances =
            self.players().flat_map(|one| self.players[one.0].allies.range(one..).map(move |&other| (one, other)));
        let cities = self.cities.iter().map(|city| {
            city.as_ref().map(|city| SavedCity {
                owner: city.owner,
                continent: city.continent,
                buildings: city.buildings,
            })
        });
        Saved {
            format_version: Version(FORMAT_VERSION),
            players: players.collect(),
            alliances: alliances.collect(),
            cities: cities.collect(),
            techs_ever: self.techs_ever,
        }
        .serialize(serializer)
    }
}

impl<'de, C: Civilisation> Deserialize<'de> for State<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.restore().map_err(|problem| {
            D::Error::custom(format_args!("the saved state is inconsistent: {}", crate::text::Shown(&problem)))
        })
    }
}

impl<C: Civilisation> Saved<C> {
    fn restore(self) -> Result<State<C>, String> {
        let mut state = State::<C>::new();
        for saved in &self.players {
            let player = state.add_player();
            if let Some(tech) = (saved.techs - self.techs_ever).iter().next() {
                return Err(format!("player {} knows {}, which was never discovered", player.0, tech.rule_name()));
            }
            for tech in saved.techs {
                state.learn(player, tech);
            }
        }
        for city in &self.cities {
            match city {
                Some(city) => self.restore_city(&mut state, city)?,
                None => state.cities.push(None),
            }
        }
        // The past comes after the cities, whose wonders it would otherwise forbid.
        state.techs_ever = self.techs_ever;
        for (player, saved) in state.players.iter_mut().zip(&self.players) {
            player.government = saved.government.as_ref().map(|government| government.0);
            player.buildings_ever = saved.buildings_ever;
            state.buildings_ever |= saved.buildings_ever;
        }
        for &(one, other) in &self.alliances {
            self.player(one.max(other))?;
            if one == other {
                return Err(format!("player {} is their own ally", one.0));
            }
            state.players[one.0].allies.insert(other);
            state.players[other.0].allies.insert(one);
        }
        for (player, saved) in state.players().zip(&self.players) {
            state.enrol(player, saved.team);
        }
        for player in state.players() {
            let first_of_team = state.team(player).and_then(|team| state.teams.get(&team)?.first());
            if first_of_team.is_none_or(|&first| first == player) {
                state.pool_team(player);
            }
        }
        Ok(state)
    }

    fn restore_city(&self, state: &mut State<C>, saved: &SavedCity<C>) -> Result<(), String> {
        let owner = self.player(saved.owner)?;
        if let Some(building) = (saved.buildings - owner.buildings_ever).iter().next() {
            return Err(format!(
                "a city of player {} has {}, which they never had",
                saved.owner.0,
                building.rule_name()
            ));
        }
        let city = state.add_city_on(saved.owner, saved.continent);
        for building in saved.buildings {
            state.check_build(city, building).map_err(|error| error.to_string())?;
        }
        state.set_buildings(city, saved.buildings);
        Ok(())
    }

    fn player(&self, id: PlayerId) -> Result<&SavedPlayer<C>, String> {
        self.players.get(id.0).ok_or_else(|| StateError::NoSuchPlayer { player: id }.to_string())
    }
}
