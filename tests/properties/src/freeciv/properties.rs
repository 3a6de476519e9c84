//! Each way to evaluate Freeciv's rules gives the naive answers.

use std::fs;

use effects_compiler::load;
use effects_runtime::{Amounts, Kind, Part};
use tempfile::TempDir;

use super::city::{City, random_cities};
use super::naive;
use super::random::{BUILDINGS, EFFECTS, Ruleset};
use crate::compare;

pub fn compiled<R: effects_runtime::Ruleset>(seed: u64, target: fn(&City) -> R::Target) {
    check(&R::BUILT_IN, seed, 0, target);
}

/// Variant 0 is the build's own ruleset. The others have other rules, offsets and factors.
pub fn loaded<R: effects_runtime::Ruleset>(seed: u64, target: fn(&City) -> R::Target) {
    for variant in 0..6 {
        let folder = written(&Ruleset::random(seed, variant));
        check(&load::<R>(folder.path()).unwrap(), seed, variant, target);
    }
}

pub fn interpreted(seed: u64) {
    let (ruleset, cities) = (Ruleset::random(seed, 0), random_cities(seed, 100));
    for (city, amounts) in cities.iter().zip(compare::interpret(written(&ruleset).path(), EFFECTS, &cities)) {
        assert_eq!(amounts, EFFECTS.map(|effect| naive::amount(&ruleset, effect, city)), "seed {seed}: {city:?}");
    }
}

/// Only compiled code has `would_give`.
pub fn would_give<E: Kind>(seed: u64, compiled: fn(&str, &City) -> Amounts<E>) {
    let ruleset = Ruleset::random(seed, 0);
    for city in random_cities(seed, 200) {
        for building in BUILDINGS {
            for (effect, amount) in &compiled(building, &city) {
                let expected = naive::would_give(&ruleset, effect.rule_name(), building, &city);
                assert_eq!(amount, expected, "{effect} of {building}: {city:?}");
            }
        }
    }
}

fn check<R: effects_runtime::Ruleset>(rules: &R, seed: u64, variant: u64, target: fn(&City) -> R::Target) {
    let ruleset = Ruleset::random(seed, variant);
    for city in random_cities(seed, 200) {
        let target = target(&city);
        for (effect, among_all) in &rules.amounts(&target) {
            let parts: Vec<_> = rules.explain(effect, &target).collect();
            let explained = parts.iter().map(Part::applied).sum::<i64>();
            let amounts = [among_all.into(), rules.amount(effect, &target).into(), explained];
            let expected = i64::from(naive::amount(&ruleset, effect.rule_name(), &city));
            assert_eq!(amounts, [expected; 3], "{effect} of variant {variant}: {city:?}\n{parts:#?}");
        }
    }
}

fn written(ruleset: &Ruleset) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in ruleset.files() {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}
