//! Games recorded from Freeciv 2.0, replayed through `State`.

use std::collections::BTreeMap;

use anyhow::Context;
use effects_compiler::analysis::Analysis;
use effects_compiler::interpreter::{self, Interpreter};
use effects_compiler::model::{Answer, FactId, Value, ValueId};
use effects_compiler::options::Options;
use effects_runtime::{CityId, Explanation, Kind, PlayerId, Set};
use serde::Deserialize;

use crate::judge::Judge;
use crate::rules::{Building, Effect, Fact, Facts, Government, Rules, Special, State, Target, Tech, Terrain};

/// The specification has these and the engine does not, so no answers were recorded for them.
const NOT_IN_THE_ENGINE: [Effect; 3] = [Effect::TradeBonus, Effect::SeaVetCombat, Effect::AirVetCombat];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    world: World,
    players: Vec<Player>,
    cities: Vec<City>,
    tiles: Vec<Tile>,
    queries: Vec<Query>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct World {
    destroyed_wonders: Set<Building>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Player {
    government: Government,
    techs: Set<Tech>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct City {
    owner: usize,
    continent: u32,
    buildings: Set<Building>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tile {
    terrain: Terrain,
    specials: Set<Special>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    player: usize,
    city: Option<usize>,
    tile: Option<usize>,
    building: Option<Building>,
    expect: BTreeMap<Effect, i32>,
    sources: Option<BTreeMap<Effect, BTreeMap<String, i64>>>,
    replaced: Option<Set<Building>>,
    under_construction: Option<BTreeMap<Effect, i32>>,
}

pub fn check_game(json: &str, judge: &mut Judge) -> anyhow::Result<()> {
    let game: Game = serde_json::from_str(json)?;
    let (state, players, cities) = game.replay()?;
    let effects: Vec<_> = Effect::ALL.iter().copied().filter(|effect| !NOT_IN_THE_ENGINE.contains(effect)).collect();
    for (index, query) in game.queries.iter().enumerate() {
        judge.query = index;
        let mut target = Target::of(&match query.city {
            Some(city) => state.city(*cities.get(city).context("no such city")?),
            None => state.player(*players.get(query.player).context("no such player")?),
        });
        if let Some(tile) = query.tile {
            let tile = game.tiles.get(tile).context("no such tile")?;
            target = target.with_terrain(tile.terrain).with_specials(tile.specials);
        }
        if let Some(building) = query.building {
            target = target.with_building(building);
        }
        judge.amounts(&effects, &target, &query.expect);
        query.check_details(&effects, &target, judge);
    }
    Ok(())
}

impl Game {
    fn replay(&self) -> anyhow::Result<(State, Vec<PlayerId>, Vec<CityId>)> {
        let mut state = State::new();
        let players: Vec<_> = self.players.iter().map(|_| state.add_player()).collect();
        for (&id, player) in players.iter().zip(&self.players) {
            state.set_government(id, player.government);
            for tech in player.techs {
                state.learn(id, tech);
            }
        }
        let mut found = |owner: usize, continent, buildings: Set<Building>| {
            let city = state.add_city_on(*players.get(owner).context("no such player")?, continent);
            buildings.iter().try_for_each(|building| state.build(city, building))?;
            anyhow::Ok(city)
        };
        let ruin = found(0, 0, self.world.destroyed_wonders)?;
        let cities = self
            .cities
            .iter()
            .map(|city| found(city.owner, city.continent, city.buildings))
            .collect::<Result<_, _>>()?;
        state.destroy_city(ruin)?;
        Ok((state, players, cities))
    }
}

impl Query {
    fn check_details(&self, effects: &[Effect], target: &Target, judge: &mut Judge) {
        let interpreted = judge.interpreted.clone();
        for &effect in effects {
            if let Some(sources) = &self.sources {
                let expected = sources.get(&effect).cloned().unwrap_or_default();
                judge.compare(format_args!("the sources of {effect}"), &shares(effect.explain(target)), &expected);
                judge.compare(
                    format_args!("the interpreted sources of {effect}"),
                    &shares(interpreted.explain(effect, target)),
                    &expected,
                );
            }
        }
        if let Some(expected) = &self.replaced {
            let redundant = |test: fn(Building, &Target) -> bool| {
                Building::ALL.iter().copied().filter(|&building| test(building, target)).collect()
            };
            judge.compare("the replaced buildings", &redundant(Building::is_redundant), expected);
            judge.compare("the interpreted replaced buildings", &redundant(interpret_is_redundant), expected);
        }
        if let (Some(expected), Some(building)) = (&self.under_construction, self.building) {
            let given = building.would_give(target);
            for &effect in effects {
                let expected = expected.get(&effect).copied().unwrap_or(0);
                judge.compare(format_args!("the {effect} that {building} would give"), &given[effect], &expected);
                let interpreted = interpret_would_give(building, effect, target);
                judge.compare(
                    format_args!("the interpreted {effect} that {building} would give"),
                    &interpreted,
                    &expected.into(),
                );
            }
        }
    }
}

fn shares(explanation: Explanation<'_, Rules>) -> BTreeMap<String, i64> {
    let mut shares = BTreeMap::new();
    for part in explanation {
        *shares.entry(part.source().to_owned()).or_default() += part.applied();
    }
    shares.retain(|_, share| *share != 0);
    shares
}

/// `Rules` has no queries about a building, so those go to the interpreter directly.
static INTERPRETER: std::sync::LazyLock<Interpreter> = std::sync::LazyLock::new(|| {
    let options = Options { data_dirs: crate::data_dirs().collect(), searches_parent: true, ..Options::default() };
    let analysis = Analysis::new(env!("CONFORM_RULESET").as_ref(), &options);
    Interpreter::new(analysis.model.expect("the build script compiled this ruleset"))
});

fn answer_of(method: &str) -> Option<&'static Answer> {
    INTERPRETER.model().methods.iter().find(|each| each.name == method).map(|method| &method.answer)
}

fn interpret_is_redundant(building: Building, target: &Target) -> bool {
    let Some(Answer::Flag(conditions)) = answer_of("is_redundant") else { unreachable!("2.0 has this method") };
    conditions.iter().any(|(value, condition)| {
        value.0 == building.index() && INTERPRETER.query(&target.with_building(building)).holds(condition)
    })
}

fn interpret_would_give(building: Building, effect: Effect, target: &Target) -> i128 {
    let Some(Answer::Amounts(summands)) = answer_of("would_give") else { unreachable!("2.0 has this method") };
    let mut sum = 0;
    for (_, summand) in
        summands.iter().filter(|(value, each)| (value.0, each.effect.0) == (building.index(), effect.index()))
    {
        let mut query = INTERPRETER.query(target);
        if query.holds(&summand.condition)
            && let Value::Number(value) = query.evaluate(&summand.value, 0, &[])
        {
            sum += value.numerator();
        }
    }
    sum
}

impl interpreter::Facts for Target {
    fn fact(&self, _: usize, fact: FactId, _: &[ValueId]) -> Option<Value> {
        match Fact::ALL[fact.0] {
            Fact::Building => self.building().map(one),
            Fact::Government => self.government().map(one),
            Fact::Terrain => self.terrain().map(one),
            Fact::CityBuildings => self.city_buildings().map(set),
            Fact::ContinentBuildings => self.continent_buildings().map(set),
            Fact::PlayerBuildings => self.player_buildings().map(set),
            Fact::WorldBuildings => self.world_buildings().map(set),
            Fact::WorldBuildingsEver => self.world_buildings_ever().map(set),
            Fact::PlayerTechs => self.player_techs().map(set),
            Fact::WorldTechs => self.world_techs().map(set),
            Fact::Specials => self.specials().map(set),
        }
    }
}

fn one(value: impl Kind) -> Value {
    Value::One(ValueId(value.index()))
}

fn set<K: Kind>(values: Set<K>) -> Value {
    Value::set(values.iter().map(|value| ValueId(value.index())))
}
