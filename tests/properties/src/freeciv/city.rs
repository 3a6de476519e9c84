//! A random target for Freeciv's rules.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};

use super::random::{BUILDINGS, Dice, MULTIPLIERS, TECHS, WONDERS};
use crate::world::NamedFacts;

type Names = Vec<&'static str>;

/// Any fact may be absent.
#[derive(Clone, Debug)]
pub struct City {
    /// The building that the query is about.
    pub asked_about: Option<&'static str>,
    pub buildings: Option<Names>,
    pub owners_wonders: Option<Names>,
    pub techs: Option<Names>,
    pub size: Option<i32>,
    /// By multiplier.
    pub settings: BTreeMap<&'static str, i32>,
}

pub fn random_cities(seed: u64, count: usize) -> Vec<City> {
    let mut dice = Dice { rng: SeedableRng::seed_from_u64(seed), extreme_share: 0.0 };
    let city = |_| {
        dice.extreme_share = dice.pick(&[0.0, 0.0, 0.5]);
        let known = dice.pick(&[1.0, 1.0, 0.7]);
        let mut some_of = |names: &[&'static str]| {
            dice.maybe(known, |dice| names.iter().copied().filter(|_| dice.rng.random()).collect())
        };
        City {
            buildings: some_of(&BUILDINGS),
            owners_wonders: some_of(&WONDERS),
            techs: some_of(&TECHS),
            asked_about: dice.maybe(known, |dice| dice.pick(&BUILDINGS)),
            size: dice.maybe(known, |dice| dice.rng.random_range(1..10)),
            settings: MULTIPLIERS.iter().filter_map(|&name| Some((name, dice.maybe(known, Dice::number)?))).collect(),
        }
    };
    (0..count).map(city).collect()
}

impl NamedFacts for City {
    fn one(&self, fact: &str) -> Option<&str> {
        assert_eq!(fact, "building");
        self.asked_about
    }

    fn number(&self, fact: &str, value: Option<&str>) -> Option<i64> {
        let set = match fact {
            "city_size" => return self.size.map(i64::from),
            "multiplier_setting" => return self.settings.get(value?).copied().map(i64::from),
            "city_buildings" => &self.buildings,
            "player_buildings" => &self.owners_wonders,
            "player_techs" => &self.techs,
            _ => panic!("no rule reads `{fact}`"),
        };
        set.as_ref().map(|names| value.is_some_and(|value| names.contains(&value)).into())
    }
}
