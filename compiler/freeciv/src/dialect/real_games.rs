//! What Freeciv's games can tell the rules. Evaluation takes any facts; reports on totals keep to these.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use effects_core::model::{EffectId, FactId, Input, Model, ValueId};

/// The facts about buildings, each within the next as long as the city is the player's own.
const AROUND_OWN_CITY: [&str; 7] = [
    "city_buildings",
    "continent_buildings",
    "player_buildings",
    "team_buildings",
    "alliance_buildings",
    "world_buildings",
    "world_buildings_ever",
];

/// The buildings that are not obsolete are among the others.
const WORKING: [[&str; 2]; 2] =
    [["city_working_buildings", "city_buildings"], ["tile_working_buildings", "tile_buildings"]];

#[derive(Clone, Debug, Default)]
pub struct RealGames {
    /// One for each effect.
    pub(super) queries: Vec<Query>,
    /// One for each fact.
    pub(super) facts: Vec<FactScope>,
    /// The numbers that cannot be just any `i32`.
    pub(super) scales: BTreeMap<Input, Scale>,
    pub classifications: Vec<Classification>,
}

/// The things that the engine asks for one effect about, each by its noun: "a city".
#[derive(Clone, Debug)]
pub(super) struct Query {
    pub(super) always: Vec<&'static str>,
    pub(super) sometimes: Vec<&'static str>,
    /// A unit may stand in an ally's city, so this is not always so.
    pub(super) is_own_city: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FactScope {
    /// The noun of what a query must be about, for the fact to be there.
    pub(super) about: Option<&'static str>,
    /// Whether it may be absent even then, as the owner of a tile that nobody owns is.
    pub(super) is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Always,
    Never,
    /// It comes and goes with the other facts about this thing.
    With(&'static str),
    /// It comes and goes alone.
    Sometimes,
}

/// The values that a number can have: from the start of `limits`, in steps.
#[derive(Clone, Debug)]
pub struct Scale {
    pub limits: RangeInclusive<i64>,
    pub step: i64,
}

/// A way to sort the values of a one-valued fact, such as types of unit by their class.
#[derive(Clone, Debug)]
pub struct Classification {
    /// Spelt as a fact would be: `unit_class`.
    pub name: &'static str,
    pub fact: FactId,
    pub classes: Vec<(String, Vec<ValueId>)>,
}

impl RealGames {
    #[must_use]
    pub fn presence(&self, effect: EffectId, fact: FactId) -> Presence {
        let (query, scope) = (&self.queries[effect.0], self.facts[fact.0]);
        match scope.about {
            Some(thing) if !query.always.contains(&thing) && !query.sometimes.contains(&thing) => Presence::Never,
            _ if scope.is_optional => Presence::Sometimes,
            Some(thing) if query.sometimes.contains(&thing) => Presence::With(thing),
            _ => Presence::Always,
        }
    }

    /// Whether the city that `effect` is asked about belongs to the player that it is asked about.
    #[must_use]
    pub fn is_own_city(&self, effect: EffectId) -> bool {
        self.queries[effect.0].is_own_city
    }

    #[must_use]
    pub fn scale(&self, input: Input) -> Scale {
        self.scales.get(&input).cloned().unwrap_or(Scale { limits: i32::MIN.into()..=i32::MAX.into(), step: 1 })
    }

    /// Each fact that holds only the buildings that are not obsolete, with the one that holds them all.
    #[must_use]
    pub fn working_facts(model: &Model) -> Vec<(FactId, FactId)> {
        let fact = |name: &str| model.fact_ids().find(|&fact| model[fact].name.rule_name == name);
        WORKING.iter().filter_map(|[working, all]| fact(working).zip(fact(all))).collect()
    }

    /// The model's own inclusions, and those that only reports reason with.
    #[must_use]
    pub fn inclusions(model: &Model, is_own_city: bool) -> Vec<(FactId, FactId)> {
        let fact = |name: &&str| model.fact_ids().find(|&fact| model[fact].name.rule_name == *name);
        let mut inclusions = model.inclusions.clone();
        for chain in WORKING.iter().map(|chain| &chain[..]).chain(is_own_city.then_some(&AROUND_OWN_CITY[..])) {
            let chain: Vec<_> = chain.iter().filter_map(fact).collect();
            inclusions.extend(chain.windows(2).map(|pair| (pair[0], pair[1])));
        }
        inclusions
    }
}
