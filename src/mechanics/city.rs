//! A city's turn: from its tiles to its totals, and on to the other mechanics.

use std::cmp::Reverse;

use effects_runtime::CityId;

use super::mood::{self, Mood, Pressures};
use super::output::{Yield, tile_yield};
use super::{corruption, count, government, percent, pollution, treasury, with_bonus};
use crate::chronicle::Topic;
use crate::game::Game;
use crate::map::{CITY_RADIUS, Point};
use crate::rules::Effect;

/// What the town adds to each of food, shields and trade.
pub const TOWN_YIELD: i32 = 2;
const FOOD_PER_CITIZEN: i32 = 2;
const TAX_RATE: i32 = 20;
const LUXURY_RATE: i32 = 10;

/// One of a city's totals.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    /// From the town and its tiles, or as a share of trade.
    pub base: i32,
    /// From the effect that gives a share more.
    pub bonus: i32,
    /// Eaten, wasted or embezzled.
    pub lost: i32,
}

impl Output {
    fn new(base: i32, bonus_percent: i32) -> Self {
        Self { base, bonus: with_bonus(base, bonus_percent) - base, lost: 0 }
    }

    /// What is left to use.
    pub fn net(self) -> i32 {
        self.base + self.bonus - self.lost
    }
}

/// A city's accounts for one turn.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Ledger {
    pub worked_tiles: Vec<Point>,
    pub food: Output,
    pub shields: Output,
    pub trade: Output,
    pub gold: Output,
    pub luxury: Output,
    pub science: Output,
    pub pressures: Pressures,
    pub mood: Mood,
    pub upkeep: i32,
    pub pollution: i32,
}

impl Game {
    /// Works out a city's accounts, and changes nothing.
    pub fn ledger(&self, city: CityId) -> Ledger {
        let facts = self.state.city(city);
        // One pass over the rules is much faster than a query for each effect.
        let amounts = Effect::amounts(&facts);
        let (owner, size) = (self.owner(city), self[city].size);
        let (worked_tiles, yields): (Vec<Point>, Vec<Yield>) = self.best_tiles(city).into_iter().unzip();
        let total = |output: fn(&Yield) -> i32| TOWN_YIELD + yields.iter().map(output).sum::<i32>();

        let food = Output { base: total(|tile| tile.food), bonus: 0, lost: size * FOOD_PER_CITIZEN };
        let mut shields = Output::new(total(|tile| tile.shields), amounts[Effect::ProdBonus]);
        let mut trade = Output::new(total(|tile| tile.trade), amounts[Effect::TradeBonus]);
        let (distance, rate) = (self.distance_to_capital(city), government::policy(&facts).loss_per_tile);
        shields.lost = corruption::loss(shields.net(), distance, rate, amounts[Effect::WastePct]);
        trade.lost = corruption::loss(trade.net(), distance, rate, amounts[Effect::CorruptPct]);

        let gold = Output::new(percent(trade.net(), TAX_RATE), amounts[Effect::TaxBonus]);
        let luxury = Output::new(percent(trade.net(), LUXURY_RATE), amounts[Effect::LuxuryBonus]);
        let science = Output::new(trade.net() - gold.base - luxury.base, amounts[Effect::ScienceBonus]);

        let away = self.units_where(|unit| unit.home == city && unit.is_military() && self.shelter(unit).is_none());
        let pressures =
            Pressures { size, luxury: luxury.net(), garrison: count(self.garrison(city)), in_the_field: count(away) };
        Ledger {
            worked_tiles,
            food,
            shields,
            trade,
            gold,
            luxury,
            science,
            pressures,
            mood: mood::city_mood(&facts, pressures),
            upkeep: self.state.buildings(city).iter().map(|building| treasury::upkeep_in(&facts, building)).sum(),
            pollution: pollution::city_pollution(&facts, shields.net(), size, self.state.techs(owner)),
        }
    }

    /// Each citizen works one tile, and takes the best that is left.
    fn best_tiles(&self, city: CityId) -> Vec<(Point, Yield)> {
        let (facts, centre) = (self.state.city(city), self[city].place);
        let fields = centre.around(CITY_RADIUS).filter(|&point| point != centre);
        let mut tiles: Vec<_> = fields.map(|point| (point, tile_yield(&facts, self.map[point]))).collect();
        tiles.sort_by_key(|(_, tile)| Reverse(3 * tile.food + 3 * tile.shields + 2 * tile.trade));
        tiles.truncate(self[city].size.try_into().unwrap_or(0));
        tiles
    }

    /// Plays a city's turn. In disorder it stores no food, and half of its shields are lost.
    pub fn run_city(&mut self, city: CityId) {
        let (owner, ledger) = (self.owner(city), self.ledger(city));
        let (mut food, mut shields) = (ledger.food.net(), ledger.shields.net());
        if ledger.mood.is_disorder() {
            (food, shields) = (food.min(0), shields / 2);
            self.record_in(Topic::Disorder, city, "riots");
        }
        self.earn(owner, ledger.gold.net() - ledger.upkeep);
        self[owner].science = self[owner].science.saturating_add(ledger.science.net());
        if self[city].project.is_none_or(|project| !self.can_start(city, project)) {
            self[city].project = self.choose_project(city, &ledger);
        }
        self.produce(city, shields);
        self.pollute(city, &ledger);
        self.store_food(city, food);
    }
}
