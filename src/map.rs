//! The map: two strips of land with a sea between them, and six city sites on each shore.
//!
//! Nothing is ever in a unit's way on such a map, so the game needs no pathfinding.

use std::ops::{Index, IndexMut};

use effects_runtime::Set;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::rules::{Special, Terrain};

const WIDTH: i32 = 30;
const HEIGHT: i32 = 11;
const NORTH_SHORE: i32 = 2;
const SOUTH_SHORE: i32 = 8;
/// The distance from shore to shore. A city sees, and sends settlers, this far.
pub const SEA_CROSSING: i32 = SOUTH_SHORE - NORTH_SHORE;
/// How far a city's fields reach. Sites are so spaced that no two share a field.
pub const CITY_RADIUS: i32 = 2;

/// The position of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    /// From the west.
    pub x: i32,
    /// From the north.
    pub y: i32,
}

impl Point {
    /// The number of steps to `other`, where a diagonal is one step.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The points of the map within `radius` steps, this one included.
    pub fn around(self, radius: i32) -> impl Iterator<Item = Self> {
        let span = move |centre: i32, length: i32| (centre - radius).max(0)..=(centre + radius).min(length - 1);
        span(self.y, HEIGHT).flat_map(move |y| span(self.x, WIDTH).map(move |x| Self { x, y }))
    }

    /// 0 in the north, 1 in the south.
    pub fn continent(self) -> u32 {
        u32::from(self.y >= SOUTH_SHORE)
    }

    /// Whether this is between the shores.
    pub fn is_sea(self) -> bool {
        NORTH_SHORE < self.y && self.y < SOUTH_SHORE
    }

    /// Whether no land is next to it.
    pub fn is_deep_sea(self) -> bool {
        self.around(1).all(Self::is_sea)
    }

    fn offset(self) -> usize {
        usize::try_from(self.y * WIDTH + self.x).expect("the point is on the map")
    }
}

/// Every point, row by row.
pub fn points() -> impl Iterator<Item = Point> {
    Point::default().around(WIDTH)
}

/// Where cities may stand.
pub fn sites() -> impl Iterator<Item = Point> {
    points().filter(|point| [NORTH_SHORE, SOUTH_SHORE].contains(&point.y) && point.x % 5 == CITY_RADIUS)
}

pub(crate) fn city_name(number: usize) -> String {
    let starts = ["Ash", "Bram", "Cold", "Elder", "Fern", "Gull", "Hart"];
    let ends = ["ford", "wick", "haven", "mouth", "stead"];
    format!("{}{}", starts[number % starts.len()], ends[number % ends.len()])
}

/// The two facts that the rules can read of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// The ground.
    pub terrain: Terrain,
    /// Rivers, roads, pollution and the like.
    pub specials: Set<Special>,
}

/// The tiles, indexed by [`Point`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map(Vec<Tile>);

impl Map {
    pub(crate) fn random(dice: &mut impl Rng) -> Self {
        let random_tile = |point: Point| {
            if point.is_sea() {
                return Tile { terrain: Terrain::Ocean, specials: Set::new() };
            }
            let terrain = match dice.random_range(0..10) {
                0..3 => Terrain::Meadow,
                3..6 => Terrain::Steppe,
                6..8 => Terrain::Woods,
                _ => Terrain::Hills,
            };
            let specials = [Special::River, Special::Road].into_iter().filter(|_| dice.random_ratio(1, 3)).collect();
            Tile { terrain, specials }
        };
        Self(points().map(random_tile).collect())
    }
}

impl Index<Point> for Map {
    type Output = Tile;

    fn index(&self, point: Point) -> &Tile {
        &self.0[point.offset()]
    }
}

impl IndexMut<Point> for Map {
    fn index_mut(&mut self, point: Point) -> &mut Tile {
        &mut self.0[point.offset()]
    }
}
