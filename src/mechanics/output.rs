//! What tiles yield.

use super::percent;
use crate::map::Tile;
use crate::rules::{Effect, Facts, Special, Target, Terrain};

/// The Add, Inc and Per effects on food.
pub const FOOD_EFFECTS: [Effect; 3] = [Effect::FoodAddTile, Effect::FoodIncTile, Effect::FoodPerTile];
/// The same for shields.
pub const SHIELD_EFFECTS: [Effect; 3] = [Effect::ProdAddTile, Effect::ProdIncTile, Effect::ProdPerTile];
/// The same for trade.
pub const TRADE_EFFECTS: [Effect; 3] = [Effect::TradeAddTile, Effect::TradeIncTile, Effect::TradePerTile];

/// What a tile gives in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Yield {
    /// Feeds citizens.
    pub food: i32,
    /// Build things.
    pub shields: i32,
    /// Becomes gold, luxury and science.
    pub trade: i32,
}

/// One output of one tile: Add first, then Inc if there is any by now, then Per.
pub fn tile_output(base: i32, add: i32, inc: i32, per: i32) -> i32 {
    let mut output = base + add;
    if output > 0 {
        output += inc;
    }
    output + percent(output, per)
}

/// What a tile gives to the city that works it. No output is below 0.
pub fn tile_yield(city: &impl Facts, tile: Tile) -> Yield {
    let (bare, target) = (bare_yield(tile), on_tile(city, tile));
    let output = |base, effects: [Effect; 3]| {
        let [add, inc, per] = effects.map(|effect| effect.amount(&target));
        tile_output(base, add, inc, per).max(0)
    };
    Yield {
        food: output(bare.food, FOOD_EFFECTS),
        shields: output(bare.shields, SHIELD_EFFECTS),
        trade: output(bare.trade, TRADE_EFFECTS),
    }
}

/// A city's facts with a tile's added. `State` knows no map, so the game supplies those.
pub fn on_tile(city: &impl Facts, tile: Tile) -> Target {
    Target::of(city).with_terrain(tile.terrain).with_specials(tile.specials)
}

/// What a tile gives before any effect. A river or road adds trade; pollution or fallout halves all.
pub fn bare_yield(tile: Tile) -> Yield {
    let (food, shields, trade) = match tile.terrain {
        Terrain::Meadow => (3, 0, 1),
        Terrain::Steppe => (2, 1, 1),
        Terrain::Woods => (1, 2, 0),
        Terrain::Hills => (0, 3, 0),
        Terrain::Ocean => (1, 0, 2),
    };
    let has = |special| tile.specials.contains(special);
    let trade = trade + i32::from(has(Special::River)) + i32::from(has(Special::Road));
    let divisor = if has(Special::Pollution) || has(Special::Fallout) { 2 } else { 1 };
    Yield { food: food / divisor, shields: shields / divisor, trade: trade / divisor }
}
