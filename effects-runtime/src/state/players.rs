//! Players: their governments, techs, teams and alliances.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::{Census, Civilisation, Holdings, Player, PlayerId, State};
use crate::Set;

impl<C: Civilisation> State<C> {
    /// Adds a player with no government, techs or cities.
    pub fn add_player(&mut self) -> PlayerId {
        self.players.push(Player {
            government: None,
            techs: Set::new(),
            buildings: Census::new(),
            buildings_ever: Set::new(),
            cities: BTreeSet::new(),
            region_by_continent: BTreeMap::new(),
            team: None,
            allies: BTreeSet::new(),
            team_holdings: Holdings::NONE,
            alliance_holdings: Holdings::NONE,
        });
        PlayerId(self.players.len() - 1)
    }

    /// The players, oldest first.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> + Clone + use<C> {
        (0..self.players.len()).map(PlayerId)
    }

    /// A player's government, once it is set.
    #[must_use]
    pub fn government(&self, player: PlayerId) -> Option<C::Government> {
        self.players.get(player.0)?.government
    }

    /// The techs that a player knows.
    #[must_use]
    pub fn techs(&self, player: PlayerId) -> Set<C::Tech> {
        self.players.get(player.0).map(|player| player.techs).unwrap_or_default()
    }

    /// Changes a player's government.
    pub fn set_government(&mut self, player: PlayerId, government: C::Government) {
        self.players[player.0].government = Some(government);
    }

    /// Gives a player a tech, and returns whether it was new to them.
    pub fn learn(&mut self, player: PlayerId, tech: C::Tech) -> bool {
        let is_new = self.players[player.0].techs.insert(tech);
        if is_new {
            self.techs.add(tech);
            self.techs_ever.insert(tech);
            self.share(player);
        }
        is_new
    }

    /// Takes a tech from a player, and returns whether they knew it.
    pub fn forget(&mut self, player: PlayerId, tech: C::Tech) -> bool {
        let was_known = self.players[player.0].techs.remove(tech);
        if was_known {
            self.techs.remove(tech);
            self.share(player);
        }
        was_known
    }

    /// Puts a player in the team with that number, or in none. Teammates are also allies.
    pub fn set_team(&mut self, player: PlayerId, team: Option<u32>) {
        let former_friends: Vec<_> = self.friends(player).collect();
        self.players[player.0].team = team;
        for friend in former_friends {
            self.pool(friend);
        }
        self.share(player);
    }

    /// A player's team.
    #[must_use]
    pub fn team(&self, player: PlayerId) -> Option<u32> {
        self.players.get(player.0)?.team
    }

    /// Makes or ends an alliance between two players. An ally's ally is not an ally.
    pub fn set_allied(&mut self, one: PlayerId, other: PlayerId, allied: bool) {
        if one == other || self.players[one.0].allies.contains(&other) == allied {
            return;
        }
        for (player, ally) in [(other, one), (one, other)] {
            let allies = &mut self.players[player.0].allies;
            if allied {
                allies.insert(ally);
            } else {
                allies.remove(&ally);
            }
            self.pool(player);
        }
    }

    /// Whether two players are allies, teammates or the same.
    #[must_use]
    pub fn are_allied(&self, one: PlayerId, other: PlayerId) -> bool {
        self.are_teammates(one, other) || self.players.get(one.0).is_some_and(|one| one.allies.contains(&other))
    }

    /// Passes a change in what `player` has to everyone who shares it.
    pub(super) fn share(&mut self, player: PlayerId) {
        for friend in self.players() {
            if self.are_allied(player, friend) {
                self.pool(friend);
            }
        }
    }

    pub(super) fn pool(&mut self, player: PlayerId) {
        let (mut team, mut alliance) = (Holdings::NONE, Holdings::NONE);
        for friend in self.friends(player) {
            alliance.add(&self.players[friend.0]);
            if self.are_teammates(player, friend) {
                team.add(&self.players[friend.0]);
            }
        }
        let player = &mut self.players[player.0];
        (player.team_holdings, player.alliance_holdings) = (team, alliance);
    }

    fn friends(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        self.players().filter(move |&other| self.are_allied(player, other))
    }

    fn are_teammates(&self, one: PlayerId, other: PlayerId) -> bool {
        one == other || self.team(one).is_some_and(|team| self.team(other) == Some(team))
    }
}

impl<C: Civilisation> Holdings<C> {
    const NONE: Self = Self { techs: Set::new(), buildings: Set::new(), buildings_ever: Set::new() };

    fn add(&mut self, player: &Player<C>) {
        self.techs |= player.techs;
        self.buildings |= player.buildings.present;
        self.buildings_ever |= player.buildings_ever;
    }
}
