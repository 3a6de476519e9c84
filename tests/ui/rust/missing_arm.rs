mod rules {
    effects_macros::effects!("rust/buildings.ruleset");
}

fn handle(effect: rules::Effect) {
    use rules::Effect::*;
    match effect {
        TechParasite | Airlift | AnyGovernment | CapitalCity | CorruptPct | WastePct | EnableNuke
        | EnableSpace | FoodAddTile | FoodIncTile | FoodPerTile | ForceContent | GiveImmTech | GrowthFood
        | HaveEmbassies | LuxuryBonus | MakeContent | MakeContentMil | MakeContentMilPer | MakeHappy
        | NoAnarchy | NoSinkDeep | NukeProof | PolluPopPct | PolluProdPct | ProdAddTile | ProdBonus
        | ProdIncTile | ProdPerTile | ProdToGold | RevealCities | RevealMap | InciteDistPct | ScienceBonus
        | SizeAdj | SizeUnlimit | SsStructural | SsComponent | SsModule | SpyResistant | TaxBonus
        | TradeAddTile | TradeIncTile | TradePerTile | TradeBonus | SeaMove | UnitNoLosePop | UnitRecover
        | UpgradeUnit | UpkeepFree | NoUnhappy | LandVeteran | SeaVeteran | AirVeteran | LandVetCombat
        | SeaVetCombat | AirVetCombat | LandRegen | SeaRegen | AirRegen | LandDefend | SeaDefend | AirDefend
        | MissileDefend | RegenReputation | GainAiLove => {}
    }
}

fn main() {
    handle(rules::Effect::Airlift);
}
