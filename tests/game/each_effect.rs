//! For every effect, an outcome without it and with it.

use example_game::chronicle::Topic;
use example_game::game::Game;
use example_game::map::{self, Point};
use example_game::mechanics::production::Project;
use example_game::mechanics::{combat, count, readiness, spies};
use example_game::rules::{Building as B, Effect as E, Government, Special, Tech, Terrain};
use example_game::unit::{Class, UnitKind};

use crate::scene::Scene;

/// An effect, a building that gives it, an outcome, and that outcome without and with the building.
type Case = (E, B, fn(&mut Scene) -> i32, [i32; 2]);

/// The effects of a building that is being worked on. The others are those of one that stands.
const OF_A_PROJECT: [E; 5] = [E::ProdToGold, E::GiveImmTech, E::SsStructural, E::SsComponent, E::SsModule];

#[test]
fn every_effect_changes_an_outcome_by_its_amount() {
    for &effect in E::ALL {
        let case = [ECONOMY, SOCIETY, WAR].concat().into_iter().find(|case| case.0 == effect);
        let (_, building, outcome, expected) = case.unwrap_or_else(|| panic!("{effect} has no case"));
        assert!(building.effects().contains(effect), "{building} has nothing to do with {effect}");
        assert_ne!(expected[0], expected[1], "the case of {effect} shows nothing");

        let (mut without, mut with) = (Scene::new(), Scene::new());
        if OF_A_PROJECT.contains(&effect) {
            without.game[without.city].project = Some(Project::Building(B::Shrine));
            with.game[with.city].project = Some(Project::Building(building));
        } else {
            with.with(building);
        }
        assert_eq!([outcome(&mut without), outcome(&mut with)], expected, "{effect}");
    }
}

/// Eight tiles are worked, and the town adds 2.
#[rustfmt::skip]
const ECONOMY: &[Case] = &[
    (E::FoodAddTile, B::FishingWharf, |s| s.on(Terrain::Ocean, &[]).ledger().food.base, [2 + 8, 2 + 8 * 2]),
    (E::FoodIncTile, B::Sluice, |s| s.on(Terrain::Woods, &[Special::River]).ledger().food.base, [2 + 8, 2 + 8 * 2]),
    (E::FoodPerTile, B::Glasshouse, |s| s.on(Terrain::Meadow, &[]).ledger().food.base, [2 + 8 * 3, 2 + 8 * 4]),
    (E::ProdAddTile, B::TideMill, |s| s.on(Terrain::Ocean, &[]).ledger().shields.base, [2, 2 + 8]),
    (E::ProdIncTile, B::Toolmaker, |s| s.ledger().shields.base, [2 + 8, 2 + 8 * 2]),
    (E::ProdPerTile, B::Sawmill, |s| s.on(Terrain::Woods, &[]).ledger().shields.base, [2 + 8 * 2, 2 + 8 * 3]),
    (E::TradeAddTile, B::TollHouse, |s| s.on(Terrain::Hills, &[Special::Road]).ledger().trade.base, [2 + 8, 2 + 8 * 2]),
    (E::TradeIncTile, B::GoldenQuay, |s| s.ledger().trade.base, [2 + 8, 2 + 8 * 2]),
    (E::TradePerTile, B::CustomsPier, |s| s.on(Terrain::Ocean, &[]).ledger().trade.base, [2 + 8 * 2, 2 + 8 * 3]),
    // With 19 tiles of Ocean there is 40 trade. A capital loses none of it, and this city 12.
    (E::CapitalCity, B::GreatHall, |s| port(s).ledger().trade.lost, [12, 0]),
    (E::CorruptPct, B::AssizeCourt, |s| port(s).ledger().trade.lost, [12, 6]),
    (E::TradeBonus, B::CountingHouse, |s| port(s).with(B::GreatHall).ledger().trade.net(), [40, 50]),
    (E::TaxBonus, B::Bazaar, |s| port(s).with(B::GreatHall).ledger().gold.net(), [8, 12]),
    (E::LuxuryBonus, B::Bazaar, |s| port(s).with(B::GreatHall).ledger().luxury.net(), [4, 6]),
    (E::ScienceBonus, B::Scriptorium, |s| port(s).with(B::GreatHall).ledger().science.net(), [28, 42]),
    (E::ProdBonus, B::Foundry, |s| s.with(B::GreatHall).ledger().shields.net(), [10, 15]),
    (E::WastePct, B::AssizeCourt, |s| s.sized(18).ledger().shields.lost, [6, 3]),
    (E::UpkeepFree, B::GuildCharter, |s| s.with(B::Shrine).with(B::Foundry).ledger().upkeep, [1 + 2, 2]),
    (E::ProdToGold, B::Mint, |s| { s.produce(7); s.game[s.player].gold }, [30, 30 + 7]),
    // With 20 tiles of Hills there are 62 shields. Nature absorbs 20.
    (E::PolluProdPct, B::SmokeScrubber, |s| mine(s).ledger().pollution, [62 - 20, 31 - 20]),
    (E::PolluPopPct, B::Tramway, |s| mine(s).knowing(&[Tech::Steam, Tech::Wings]).ledger().pollution, [42 + 10, 42 + 2]),
    (E::GrowthFood, B::GrainLoft, |s| { s.sized(3).feast(1); s.game[s.city].food }, [0, 25 * 40 / 100]),
    (E::SizeAdj, B::Cistern, |s| s.feast(20), [8, 8 + 4]),
    (E::SizeUnlimit, B::Waterworks, |s| s.feast(20), [8, 8 + 20]),
    (E::EnableSpace, B::FirstSatellite, |s| s.knowing(&[Tech::Orbits]).can_start(Project::Building(B::HullRib)), [0, 1]),
    (E::SsStructural, B::HullRib, |s| s.assemble(0), [0, 1]),
    (E::SsComponent, B::IonDrive, |s| s.assemble(1), [0, 1]),
    (E::SsModule, B::SleeperPod, |s| s.assemble(2), [0, 1]),
];

#[rustfmt::skip]
const SOCIETY: &[Case] = &[
    (E::MakeContent, B::Shrine, |s| s.unhappy(), [4, 4 - 1]),
    (E::MakeHappy, B::Playhouse, |s| s.ledger().mood.happy, [0, 2]),
    (E::ForceContent, B::Carillon, |s| s.unhappy(), [4, 4 - 2]),
    (E::NoUnhappy, B::EndlessFair, |s| s.unhappy(), [4, 0]),
    (E::MakeContentMil, B::SoldiersHome, |s| s.under(Government::Federation).sized(4).away(2).unhappy(), [2 * 2, 2 * 2 - 1]),
    (E::MakeContentMilPer, B::FieldPost, |s| s.under(Government::Federation).sized(4).away(2).unhappy(), [2 * 2, 2]),
    (E::TechParasite, B::HouseOfEchoes, techs_borrowed, [0, 1]),
    (E::GiveImmTech, B::GrandExpedition, |s| s.knowing(&[Tech::Clockwork]).produce(1000).techs(), [1, 1 + 2]),
    (E::AnyGovernment, B::OpenForum, |s| { s.after(Game::govern); (s.game.state.government(s.player) == Some(Government::Federation)).into() }, [0, 1]),
    (E::NoAnarchy, B::OpenForum, |s| { s.knowing(&[Tech::LawCodes]).after(Game::govern); s.game[s.player].anarchy }, [3, 0]),
    (E::HaveEmbassies, B::EnvoysInn, |s| count(s.game.state.players().skip(1).filter(|&rival| s.game.has_embassy(s.player, rival))), [0, 3]),
    (E::RegenReputation, B::PeaceGarden, disgrace_a_turn_later, [100 - 2, 100 - 2 - 10]),
    (E::GainAiLove, B::PeaceGarden, love_a_turn_later, [100 - 5, 100 - 5 + 3]),
    // The player's cities see the 14 by 9 tiles in the north-west, and one foreign capital there.
    (E::RevealCities, B::EnvoysInn, tiles_known, [14 * 9, 14 * 9 + 2]),
    (E::RevealMap, B::FirstSatellite, tiles_known, [14 * 9, 30 * 11]),
    (E::SpyResistant, B::WatchHouse, |s| spies::foiling_chance(&s.game.state.city(s.city)), [0, 50]),
    (E::InciteDistPct, B::AssizeCourt, |s| s.game.price_of_revolt(s.city).unwrap(), [3200 / (5 + 3), 3200 / (2 + 3)]),
    (E::NoIncite, B::OathStone, |s| s.game.price_of_revolt(s.city).is_some().into(), [1, 0]),
];

#[rustfmt::skip]
const WAR: &[Case] = &[
    (E::SeaMove, B::StormBeacon, tiles_sailed, [4, 4 + 1]),
    (E::NoSinkDeep, B::StormBeacon, does_a_galley_sink, [1, 0]),
    (E::Airlift, B::Aerodrome, units_airlifted, [0, 1]),
    (E::UnitRecover, B::HealingSprings, |s| s.rest(UnitKind::Rider), [2, 2 + 2]),
    (E::LandRegen, B::DrillYard, |s| s.rest(UnitKind::Rider), [2, 10]),
    (E::SeaRegen, B::DryDock, |s| s.rest(UnitKind::Galley), [2, 10]),
    (E::AirRegen, B::Aerodrome, |s| s.rest(UnitKind::Bomber), [2, 10]),
    (E::LandVeteran, B::DrillYard, |s| s.new_unit(UnitKind::Rider).is_veteran.into(), [0, 1]),
    (E::SeaVeteran, B::DryDock, |s| s.new_unit(UnitKind::Galley).is_veteran.into(), [0, 1]),
    (E::AirVeteran, B::Aerodrome, |s| s.new_unit(UnitKind::Bomber).is_veteran.into(), [0, 1]),
    (E::LandVetCombat, B::HallOfHeroes, |s| promotion_chance(s, Class::Land), [30, 60]),
    (E::SeaVetCombat, B::HallOfHeroes, |s| promotion_chance(s, Class::Sea), [30, 45]),
    (E::AirVetCombat, B::HallOfHeroes, |s| promotion_chance(s, Class::Air), [30, 36]),
    (E::UpgradeUnit, B::MasterArmoury, riders_left_after_upgrades, [3, 3 - 1]),
    (E::LandDefend, B::Stockade, |s| defence(s, Class::Land), [20, 30]),
    (E::SeaDefend, B::SeaFort, |s| defence(s, Class::Sea), [20, 40]),
    (E::AirDefend, B::FlakTower, |s| defence(s, Class::Air), [20, 40]),
    (E::MissileDefend, B::FlakTower, |s| defence(s, Class::Missile), [20, 30]),
    (E::UnitNoLosePop, B::Ramparts, size_after_a_defeat, [8 - 1, 8]),
    (E::EnableNuke, B::AtomPile, |s| s.knowing(&[Tech::Fission]).can_start(Project::Unit(UnitKind::Nuke)), [0, 1]),
    (E::NukeProof, B::SkyShield, strikes_that_land, [3, 1]),
];

fn port(scene: &mut Scene) -> &mut Scene {
    scene.on(Terrain::Ocean, &[]).sized(19)
}

fn mine(scene: &mut Scene) -> &mut Scene {
    scene.on(Terrain::Hills, &[]).sized(20).with(B::GreatHall)
}

/// Two rivals know one tech, and one of them another.
fn techs_borrowed(scene: &mut Scene) -> i32 {
    for rival in scene.game.state.players().skip(1).take(2) {
        scene.game.state.learn(rival, Tech::Kilns);
    }
    scene.game.state.learn(scene.rival, Tech::Sails);
    scene.after(Game::research).techs()
}

fn disgrace_a_turn_later(scene: &mut Scene) -> i32 {
    scene.game[scene.player].disgrace = 100;
    scene.after(Game::conduct_diplomacy);
    scene.game[scene.player].disgrace
}

fn love_a_turn_later(scene: &mut Scene) -> i32 {
    scene.game.relation(scene.rival, scene.player).love = 100;
    scene.after(Game::conduct_diplomacy);
    scene.game.relation(scene.rival, scene.player).love
}

fn tiles_known(scene: &mut Scene) -> i32 {
    count(map::points().filter(|&point| scene.game.knows_tile(scene.player, point)))
}

fn tiles_sailed(scene: &mut Scene) -> i32 {
    let ship = scene.train(UnitKind::Steamer);
    scene.game.advance(ship, Point { x: 27, y: 8 }, 0);
    scene.game.units[ship].place.distance(scene.game[scene.city].place)
}

fn does_a_galley_sink(scene: &mut Scene) -> i32 {
    for _ in 0..100 {
        let ship = scene.train(UnitKind::Galley);
        scene.game.advance(ship, Point { x: 2, y: 5 }, 0);
    }
    scene.game.units.iter().any(|ship| !ship.is_alive()).into()
}

/// Two units try, in one turn, to fly to a city that has the effect.
fn units_airlifted(scene: &mut Scene) -> i32 {
    scene.game.state.build(scene.capital, B::Aerodrome).unwrap();
    for _ in 0..2 {
        let unit = scene.train(UnitKind::Militia);
        scene.game.airlift(unit, scene.capital);
    }
    count(scene.game.garrison(scene.capital))
}

fn promotion_chance(scene: &Scene, class: Class) -> i32 {
    readiness::promotion_chance(&scene.game.state.player(scene.player), class)
}

fn riders_left_after_upgrades(scene: &mut Scene) -> i32 {
    scene.away(3).knowing(&[Tech::Wireless]).after(Game::upgrade_units);
    count(scene.game.units_where(|unit| unit.kind == UnitKind::Rider))
}

fn defence(scene: &mut Scene, attacker: Class) -> i32 {
    let militia = scene.new_unit(UnitKind::Militia);
    combat::defence(&scene.game.state.city(scene.city), &militia, attacker)
}

fn size_after_a_defeat(scene: &mut Scene) -> i32 {
    let (defender, attacker) = (scene.train(UnitKind::Militia), scene.enemy(UnitKind::Tank));
    scene.game.units[attacker].health = 1000;
    scene.game.attack(attacker, scene.city);
    assert!(!scene.game.units[defender].is_alive());
    scene.game[scene.city].size
}

/// The targets are 0, 5 and 6 tiles from the city.
fn strikes_that_land(scene: &mut Scene) -> i32 {
    let overseas = scene.game.found_city(scene.player, Point { x: 2, y: 8 });
    for target in [scene.city, scene.capital, overseas] {
        let nuke = scene.enemy(UnitKind::Nuke);
        scene.game.strike(nuke, target);
    }
    count(scene.game.chronicle.iter().filter(|event| event.topic == Topic::NuclearStrike))
}

#[test]
fn spy_resistant_also_helps_in_a_duel() {
    let mut scene = Scene::new();
    assert_eq!(spies::duel_chance(&scene.game.state.city(scene.city)), 50);
    scene.with(B::WatchHouse);
    assert_eq!(spies::duel_chance(&scene.game.state.city(scene.city)), 100 * 150 / 250);
}

#[test]
fn a_surviving_effect_outlasts_its_city() {
    let mut scene = Scene::new();
    scene.game.state.build(scene.rival_capital, B::AtomPile).unwrap();
    scene.game.state.destroy_city(scene.rival_capital).unwrap();
    assert_eq!(scene.knowing(&[Tech::Fission]).can_start(Project::Unit(UnitKind::Nuke)), 1);
}
