//! The compiled code and the interpreter, on random targets.

use effects_runtime::Kind;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::rules::{Building, Effect, Rules, Target, Terrain};

fn random_target(random: &mut SmallRng) -> Target {
    fn one<K: Kind>(target: Target, random: &mut SmallRng, with: fn(Target, K) -> Target) -> Target {
        if random.random_bool(0.8) { with(target, *K::ALL.choose(random).unwrap()) } else { target }
    }
    fn set<K: Kind>(target: Target, random: &mut SmallRng, with: fn(Target, Vec<K>) -> Target) -> Target {
        let density = random.random_range(0.0..0.7);
        let values = K::ALL.iter().copied().filter(|_| random.random_bool(density)).collect();
        if random.random_bool(0.9) { with(target, values) } else { target }
    }
    let mut target = Target::default();
    target = one(target, random, Target::with_building);
    target = one(target, random, Target::with_government);
    target = one(target, random, Target::with_terrain);
    target = set(target, random, Target::with_city_buildings);
    target = set(target, random, Target::with_continent_buildings);
    target = set(target, random, Target::with_player_buildings);
    target = set(target, random, Target::with_world_buildings);
    target = set(target, random, Target::with_world_buildings_ever);
    target = set(target, random, Target::with_player_techs);
    target = set(target, random, Target::with_world_techs);
    set(target, random, Target::with_specials)
}

#[test]
fn compiled_and_interpreted_rules_agree() {
    let interpreted: Rules = effects_compiler::load("tests/freeciv20/ruleset").unwrap();
    let mut random = SmallRng::seed_from_u64(20);
    let mut seen = std::collections::HashSet::new();
    for _ in 0..2000 {
        let target = random_target(&mut random);
        let amounts = Effect::amounts(&target);
        assert_eq!(amounts, interpreted.amounts(&target), "{target:?}");
        for &effect in Effect::ALL.iter().filter(|effect| !effect.rules().is_empty()) {
            let parts: Vec<_> = effect.explain(&target).collect();
            assert_eq!(effect.amount(&target), amounts[effect]);
            assert_eq!(parts, interpreted.explain(effect, &target).collect::<Vec<_>>(), "{target:?}");
            seen.extend(parts.iter().map(effects_runtime::Part::place));
        }
    }
    let rules: usize = Effect::ALL.iter().map(|effect| effect.rules().len()).sum();
    assert_eq!(seen.len(), rules - 1, "every rule but the removed building's was seen to count");
}

#[test]
fn a_batch_gives_what_single_calls_give() {
    let mut random = SmallRng::seed_from_u64(21);
    let targets: Vec<_> = (0..5000).map(|_| random_target(&mut random)).collect();
    for effects in
        [&[Effect::MakeContent, Effect::Airlift, Effect::GrowthFood, Effect::MakeContent][..], Effect::ALL, &[]]
    {
        let expected: Vec<_> =
            targets.iter().flat_map(|target| effects.iter().map(|effect| effect.amount(target))).collect();
        for batch in [Effect::batch, Effect::par_batch] {
            let mut amounts = vec![-1; expected.len()];
            batch(effects, &targets, &mut amounts);
            assert_eq!(amounts, expected);
        }
    }
}

#[test]
#[should_panic(expected = "one amount for each effect of each target")]
fn a_batch_refuses_a_buffer_of_the_wrong_size() {
    Effect::batch(&[Effect::Airlift], &[Target::default(); 2], &mut [0]);
}

#[test]
fn a_batch_makes_a_target_of_each_item() {
    let city = Target::default().with_city_buildings([Building::_3rdRome]);
    let tiles: Vec<_> = Terrain::ALL.iter().copied().cycle().take(200).collect();
    for effects in [&[Effect::FoodAddTile], Effect::ALL] {
        let row = |&tile| effects.iter().map(move |effect| effect.amount(&city.with_terrain(tile)));
        let mut amounts = vec![-1; tiles.len() * effects.len()];
        Effect::batch_with(effects, &tiles, |&tile| city.with_terrain(tile), &mut amounts);
        assert_eq!(amounts, tiles.iter().flat_map(row).collect::<Vec<_>>());
        assert!(amounts.contains(&0) && amounts.contains(&1));
    }
}
