//! A ready-made game model for Freeciv rulesets.

mod census;
mod cities;
mod error;
mod players;
#[cfg(feature = "serde")]
mod saved;
mod view;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::fmt::{self, Debug};

use crate::{Kind, Set};
use census::Census;
pub use error::StateError;
pub use view::View;

/// The kinds that a [`State`] is made of.
///
/// The `Rules` generated from a Freeciv ruleset implement this. It is not meant to be implemented by hand.
pub trait Civilisation: Clone + Debug + 'static {
    /// The generated `Building`.
    type Building: Kind;
    /// The generated `Tech`.
    type Tech: Kind;
    /// The generated `Government`.
    type Government: Kind;

    #[doc(hidden)]
    const GREAT_WONDERS: Set<Self::Building>;
    #[doc(hidden)]
    const LOST_ON_TRANSFER: Set<Self::Building>;
}

/// Players, cities, buildings and techs, for a game that has no data model of its own.
///
/// It keeps the set behind every range up to date, so a query only reads. It refuses only what
/// would make those sets ambiguous: prerequisites, costs and one palace a player are the game's
/// business. Ids are never reused.
///
/// An id is only an index. One from another `State` is not recognised as foreign: it names whichever
/// player or city has that index here.
///
/// # Panics
/// Players are never removed, so a method that changes a player or adds a city does not return an
/// error. It panics if no player has the [`PlayerId`]'s index, as indexing would.
#[derive(Clone)]
pub struct State<C: Civilisation> {
    players: Vec<Player<C>>,
    /// The members of each team that has any.
    teams: BTreeMap<u32, BTreeSet<PlayerId>>,
    /// `None` for a city that is gone.
    cities: Vec<Option<City<C>>>,
    /// The buildings of one player on one continent.
    regions: Vec<Census<C::Building>>,
    buildings: Census<C::Building>,
    buildings_ever: Set<C::Building>,
    techs: Census<C::Tech>,
    techs_ever: Set<C::Tech>,
}

#[derive(Clone)]
struct Player<C: Civilisation> {
    government: Option<C::Government>,
    techs: Set<C::Tech>,
    buildings: Census<C::Building>,
    buildings_ever: Set<C::Building>,
    cities: BTreeSet<CityId>,
    region_by_continent: BTreeMap<u32, usize>,
    team: Option<u32>,
    allies: BTreeSet<PlayerId>,
    team_holdings: Holdings<C>,
    alliance_holdings: Holdings<C>,
}

/// What several players have between them.
#[derive(Clone)]
struct Holdings<C: Civilisation> {
    techs: Set<C::Tech>,
    buildings: Set<C::Building>,
    buildings_ever: Set<C::Building>,
}

#[derive(Clone)]
struct City<C: Civilisation> {
    owner: PlayerId,
    continent: u32,
    region: usize,
    buildings: Set<C::Building>,
}

impl<C: Civilisation> State<C> {
    /// A world with no players.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            players: Vec::new(),
            teams: BTreeMap::new(),
            cities: Vec::new(),
            regions: Vec::new(),
            buildings: Census::new(),
            buildings_ever: Set::new(),
            techs: Census::new(),
            techs_ever: Set::new(),
        }
    }
}

impl<C: Civilisation> Default for State<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Civilisation> Debug for State<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let players = self.players().map(|id| self.player(id));
        f.debug_list().entries(players.chain(self.cities().map(|id| self.city(id)))).finish()
    }
}

/// Two states are equal when they have the same past and present, whatever the order of events.
impl<C: Civilisation> PartialEq for State<C> {
    fn eq(&self, other: &Self) -> bool {
        let player = |p: &Player<C>| (p.government, p.techs, p.buildings_ever, p.team, p.allies.clone());
        let city = |city: &Option<City<C>>| city.as_ref().map(|c| (c.owner, c.continent, c.buildings));
        self.techs_ever == other.techs_ever
            && self.players.iter().map(player).eq(other.players.iter().map(player))
            && self.cities.iter().map(city).eq(other.cities.iter().map(city))
    }
}

impl<C: Civilisation> Eq for State<C> {}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(usize);

        impl $name {
            /// How many were added before this one: an index for the game's own tables.
            #[must_use]
            pub const fn index(self) -> usize {
                self.0
            }
        }
    };
}

id! {
    /// A player of a [`State`].
    PlayerId
}
id! {
    /// A city of a [`State`].
    CityId
}
