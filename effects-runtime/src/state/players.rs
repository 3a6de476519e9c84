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
            self.share_gain(player);
        }
        is_new
    }

    /// Takes a tech from a player, and returns whether they knew it.
    pub fn forget(&mut self, player: PlayerId, tech: C::Tech) -> bool {
        let was_known = self.players[player.0].techs.remove(tech);
        if was_known {
            self.techs.remove(tech);
            self.share_loss(player);
        }
        was_known
    }

    /// Puts a player in the team with that number, or in none. Teammates are also allies.
    pub fn set_team(&mut self, player: PlayerId, team: Option<u32>) {
        let former = self.players[player.0].team;
        self.enrol(player, team);
        if let Some(&stayer) = former.and_then(|former| self.teams.get(&former)?.first()) {
            self.pool_team(stayer);
        }
        self.pool_team(player);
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
            self.pool_alliance(player);
        }
    }

    /// Whether two players are allies, teammates or the same.
    #[must_use]
    pub fn are_allied(&self, one: PlayerId, other: PlayerId) -> bool {
        self.are_teammates(one, other) || self.players.get(one.0).is_some_and(|one| one.allies.contains(&other))
    }

    /// Changes who is in which team, and leaves the holdings to the caller.
    pub(super) fn enrol(&mut self, player: PlayerId, team: Option<u32>) {
        if let Some(former) = core::mem::replace(&mut self.players[player.0].team, team)
            && let Some(members) = self.teams.get_mut(&former)
        {
            members.remove(&player);
            if members.is_empty() {
                self.teams.remove(&former);
            }
        }
        if let Some(team) = team {
            self.teams.entry(team).or_default().insert(player);
        }
    }

    /// Passes on what `player` has gained. Nobody can have lost anything, so nothing is counted again.
    pub(super) fn share_gain(&mut self, player: PlayerId) {
        let own = self.players[player.0].holdings();
        for mate in self.teammates(player) {
            self.players[mate.0].team_holdings.add(&own);
            self.players[mate.0].alliance_holdings.add(&own);
        }
        for ally in self.allies(player) {
            self.players[ally.0].alliance_holdings.add(&own);
        }
    }

    /// Works out again all that `player` has a part in, since another may still hold what they lost.
    pub(super) fn share_loss(&mut self, player: PlayerId) {
        self.pool_team(player);
        for ally in self.allies(player) {
            self.pool_alliance(ally);
        }
    }

    /// Works out the holdings of everyone in `player`'s team.
    pub(super) fn pool_team(&mut self, player: PlayerId) {
        let (members, mut team) = (self.teammates(player), Holdings::NONE);
        for member in &members {
            team.add(&self.players[member.0].holdings());
        }
        for member in members {
            self.players[member.0].team_holdings = team.clone();
            self.pool_alliance(member);
        }
    }

    /// An alliance holds what the player's team does, and what each ally has alone.
    fn pool_alliance(&mut self, player: PlayerId) {
        let mut alliance = self.players[player.0].team_holdings.clone();
        for ally in &self.players[player.0].allies {
            alliance.add(&self.players[ally.0].holdings());
        }
        self.players[player.0].alliance_holdings = alliance;
    }

    /// With the player, who without a team is a team of one.
    fn teammates(&self, player: PlayerId) -> Vec<PlayerId> {
        match self.team(player).and_then(|team| self.teams.get(&team)) {
            Some(members) => members.iter().copied().collect(),
            None => Vec::from([player]),
        }
    }

    fn allies(&self, player: PlayerId) -> Vec<PlayerId> {
        self.players[player.0].allies.iter().copied().collect()
    }

    fn are_teammates(&self, one: PlayerId, other: PlayerId) -> bool {
        one == other || self.team(one).is_some_and(|team| self.team(other) == Some(team))
    }
}

impl<C: Civilisation> Holdings<C> {
    const NONE: Self = Self { techs: Set::new(), buildings: Set::new(), buildings_ever: Set::new() };

    fn add(&mut self, other: &Self) {
        self.techs |= other.techs;
        self.buildings |= other.buildings;
        self.buildings_ever |= other.buildings_ever;
    }
}

impl<C: Civilisation> Player<C> {
    fn holdings(&self) -> Holdings<C> {
        Holdings { techs: self.techs, buildings: self.buildings.present, buildings_ever: self.buildings_ever }
    }
}
