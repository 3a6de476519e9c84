//! The properties themselves.

use std::fs;
use std::path::Path;

use effects_compiler::analysis::Analysis;
use effects_compiler::interpreter::Interpreter;
use effects_compiler::load;
use effects_compiler::options::Options;
use effects_runtime::{Kind, Op, Part, Status};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::naive::{self, Outcome};
use crate::random::Ruleset;
use crate::world::{ByName, NamedFacts, World};

/// Copies a world into a build's `Target`.
pub type Snapshot<R> = fn(&World<'_>) -> <R as effects_runtime::Ruleset>::Target;

type Batch<E, T> = fn(&[E], &[T], &mut [i32]);

/// The compiled rules and their own file, loaded, give the naive answers and the same explanations.
pub fn built<R: effects_runtime::Ruleset>(seed: u64, file: &Path, snapshot: Snapshot<R>) {
    let (ruleset, built_in, loaded) = (Ruleset::random(seed, 0), R::BUILT_IN, load::<R>(file).unwrap());
    let mut rng = SeedableRng::seed_from_u64(seed);
    for _ in 0..100 {
        let world = World::random(&ruleset, &mut rng);
        let (target, expected) = (snapshot(&world), naive::evaluate(&ruleset, &world));
        check(&built_in, &target, &expected, &format!("{}, compiled", file.display()));
        check(&loaded, &target, &expected, &format!("{}, loaded", file.display()));
        for &effect in R::Effect::ALL {
            let parts = |rules| R::explain(rules, effect, &target).collect::<Vec<_>>();
            assert_eq!(parts(&built_in), parts(&loaded));
        }
    }
}

/// A batch of any size, of any choice of effects, gives the amounts of single calls.
pub fn batched<R: effects_runtime::Ruleset>(seed: u64, snapshot: Snapshot<R>, batch: Batch<R::Effect, R::Target>) {
    let (ruleset, mut rng) = (Ruleset::random(seed, 0), SeedableRng::seed_from_u64(seed));
    let targets: Vec<_> = (0..150).map(|_| snapshot(&World::random(&ruleset, &mut rng))).collect();
    for (width, count) in [(1, 150), (3, 5), (22, 64), (41, 65), (63, 150)] {
        let effects: Vec<_> = (0..width).map(|_| *R::Effect::ALL.choose(&mut rng).unwrap()).collect();
        let mut amounts = vec![-1; width * count];
        batch(&effects, &targets[..count], &mut amounts);
        for (target, row) in targets.iter().zip(amounts.chunks(width)) {
            let expected: Vec<_> = effects.iter().map(|&effect| R::BUILT_IN.amount(effect, target)).collect();
            assert_eq!(row, expected, "{effects:?} of {target:?}");
        }
    }
}

/// Other rules over the same vocabulary, in another order than the build's, give the naive answers.
pub fn edited<R: effects_runtime::Ruleset>(seed: u64, snapshot: Snapshot<R>) {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = SeedableRng::seed_from_u64(seed);
    for variant in 0..5 {
        let ruleset = Ruleset::random(seed, variant);
        fs::write(folder.path().join("rules.ruleset"), ruleset.text(Some(!variant))).unwrap();
        let loaded = load::<R>(folder.path()).unwrap();
        for _ in 0..20 {
            let world = World::random(&ruleset, &mut rng);
            check(&loaded, &snapshot(&world), &naive::evaluate(&ruleset, &world), &format!("variant {variant}"));
        }
    }
}

/// The plain interpreter, which the `effects` command uses, gives the naive answers.
pub fn interpreted(seed: u64) {
    let (ruleset, file) = (Ruleset::random(seed, 0), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, ruleset.text(None)).unwrap();
    let interpreter = Interpreter::new(Analysis::new(file.path(), &Options::default()).sound_model().unwrap().clone());
    let mut rng = SeedableRng::seed_from_u64(seed);
    for _ in 0..30 {
        let world = World::random(&ruleset, &mut rng);
        for (effect, expected) in interpreter.model().effect_ids().zip(naive::evaluate(&ruleset, &world)) {
            assert_eq!(interpreter.query(&world).amount(effect), expected.amount, "{effect:?} of seed {seed}");
        }
    }
}

/// For each target, the interpreter's amounts of the effects with these names.
pub fn interpret<const N: usize>(path: &Path, effects: [&str; N], targets: &[impl NamedFacts]) -> Vec<[i32; N]> {
    let interpreter = Interpreter::new(Analysis::new(path, &Options::default()).sound_model().unwrap().clone());
    let model = interpreter.model();
    let effects = effects.map(|name| model.effect_ids().find(|&effect| model[effect].name.rule_name == name).unwrap());
    let amounts = |facts| effects.map(|effect| interpreter.query(&ByName { model, facts }).amount(effect));
    targets.iter().map(amounts).collect()
}

fn check<R: effects_runtime::Ruleset>(rules: &R, target: &R::Target, outcomes: &[Outcome], case: &str) {
    let amounts = rules.amounts(target);
    assert_eq!(amounts.iter().len(), outcomes.len());
    for (effect, amount) in &amounts {
        let expected = &outcomes[effect.rule_name()[1..].parse::<usize>().unwrap()];
        let parts: Vec<_> = rules.explain(effect, target).collect();
        let context = || format!("{effect} of {case}\n{expected:?}\n{parts:#?}\n{target:?}");
        assert_eq!(amount, expected.amount, "{}", context());
        assert_eq!(rules.amount(effect, target), amount, "{}", context());
        assert_eq!(parts.iter().map(Part::applied).sum::<i64>(), i64::from(amount), "{}", context());

        let of_rules = || parts.iter().filter(|part| !matches!(part.op(), Op::Base | Op::Limit));
        let mut holding: Vec<_> =
            of_rules().map(|part| (part.source().parse().unwrap(), part.value().thousandths())).collect();
        holding.sort_unstable();
        assert_eq!(holding, expected.holding, "{}", context());
        let (counting, losing): (Vec<_>, Vec<_>) = of_rules().partition(|part| part.status() == Status::Applied);
        let mut counting: Vec<_> = counting.iter().map(|part: &&Part<'_>| part.value().thousandths()).collect();
        counting.sort_unstable();
        assert_eq!(counting, expected.counting, "{}", context());
        assert!(losing.iter().all(|part| part.applied() == 0), "{}", context());
        assert_eq!(parts.iter().any(|part| part.status() == Status::Limited), expected.is_limited, "{}", context());
    }
}
