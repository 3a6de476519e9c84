//! What each effect is worth to a computer player.

use crate::mechanics::city::Ledger;
use crate::rules::Effect;

/// A city's situation.
pub(super) struct Needs<'a> {
    pub ledger: &'a Ledger,
    /// The citizens that it can still gain, if there is a limit.
    pub room_to_grow: Option<i32>,
    pub is_at_war: bool,
    pub is_poor: bool,
}

/// The worth of an amount of an effect, where a shield each turn is about 100.
#[allow(clippy::enum_glob_use, clippy::match_same_arms, reason = "this is a table of every effect, by subject")]
pub(super) fn worth(effect: Effect, amount: i32, needs: &Needs<'_>) -> i64 {
    use Effect::*;
    let ledger = needs.ledger;
    let when = |condition: bool, worth: i32| if condition { worth } else { 0 };
    let unrest = if ledger.mood.is_disorder() { 800 } else { 80 };
    let threat = if needs.is_at_war { 3 } else { 1 };
    let per_unit = match effect {
        FoodAddTile | FoodIncTile | ProdAddTile | ProdIncTile | TradeAddTile | TradeIncTile => 100,
        FoodPerTile | ProdPerTile | TradePerTile => 2,
        ProdBonus => ledger.shields.base,
        TradeBonus => ledger.trade.base,
        TaxBonus => ledger.gold.base,
        LuxuryBonus => ledger.luxury.base,
        ScienceBonus => ledger.science.base,
        CorruptPct => ledger.trade.lost,
        WastePct => ledger.shields.lost,
        CapitalCity => 1000,
        // With nothing better to do, a city makes gold.
        ProdToGold => 1 + when(needs.is_poor, 9),
        UpkeepFree => 900,

        MakeContent | MakeHappy | ForceContent => unrest,
        NoUnhappy => 4 * unrest,
        MakeContentMil | MakeContentMilPer => 100 + when(ledger.pressures.in_the_field > 0, unrest),
        GrowthFood => 4,
        SizeAdj => when(needs.room_to_grow.is_some_and(|room| room <= 0), 150),
        SizeUnlimit => when(needs.room_to_grow.is_some_and(|room| room <= 0), 600),
        PolluPopPct | PolluProdPct => -ledger.pollution / 2,

        TechParasite | GiveImmTech | AnyGovernment | NoAnarchy => 300,
        HaveEmbassies | RevealCities | RevealMap | NoSinkDeep | SeaMove | NoIncite | Airlift => 150,
        RegenReputation | GainAiLove => 25,

        LandVeteran | SeaVeteran | AirVeteran | LandRegen | SeaRegen | AirRegen => 40 * threat,
        UnitRecover | UpgradeUnit | UnitNoLosePop => 100 * threat,
        LandDefend | SeaDefend | AirDefend | MissileDefend | LandVetCombat | SeaVetCombat | AirVetCombat => threat,
        SpyResistant => 2 * threat,
        // This one is a factor, and the further below 100 the better.
        InciteDistPct => return i64::from(100 - amount),
        NukeProof => 30 * threat,
        EnableNuke => 400 * threat,
        EnableSpace | SsStructural | SsComponent | SsModule => 1000,
    };
    i64::from(amount) * i64::from(per_unit)
}
