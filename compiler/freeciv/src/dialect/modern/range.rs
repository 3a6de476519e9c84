//! How far a requirement looks.

use super::version::Version;

/// From the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Range {
    Local,
    /// The target tile, which versions before 3.2 call Local.
    Tile,
    CAdjacent,
    Adjacent,
    City,
    Traderoute,
    Continent,
    Player,
    Team,
    Alliance,
    World,
}

impl Range {
    /// Each with its word, the start of its facts' names, and the first version that has the word.
    const ALL: [(Self, &'static str, &'static str, Version); 11] = [
        (Self::Local, "Local", "", Version::V2_1),
        (Self::Tile, "Tile", "tile_", Version::V3_2),
        (Self::CAdjacent, "CAdjacent", "cadjacent_", Version::V2_4),
        (Self::Adjacent, "Adjacent", "adjacent_", Version::V2_1),
        (Self::City, "City", "city_", Version::V2_1),
        (Self::Traderoute, "Traderoute", "trade_", Version::V2_6),
        (Self::Continent, "Continent", "continent_", Version::V2_1),
        (Self::Player, "Player", "player_", Version::V2_1),
        (Self::Team, "Team", "team_", Version::V2_6),
        (Self::Alliance, "Alliance", "alliance_", Version::V2_6),
        (Self::World, "World", "world_", Version::V2_1),
    ];

    /// The ranges that `version` has a word for.
    pub fn all_in(version: Version) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&(.., since)| version >= since).map(|(range, ..)| range)
    }

    /// What a ruleset of `version` calls it.
    pub fn word(self, version: Version) -> &'static str {
        if self == Self::Tile && !version.has_tile_range() { "Local" } else { Self::ALL[self as usize].1 }
    }

    pub fn prefix(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    /// Whether it starts from the target tile.
    pub fn needs_tile(self) -> bool {
        matches!(self, Self::Tile | Self::CAdjacent | Self::Adjacent)
    }

    /// Whether `version` can test this range at all.
    pub fn exists_in(self, version: Version) -> bool {
        self == Self::Tile || version >= Self::ALL[self as usize].3
    }
}
