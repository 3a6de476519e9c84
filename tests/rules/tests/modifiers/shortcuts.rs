//! A plan's shortcuts change no answer. Explanations take none, so they are the reference.

use effects_runtime::explain::Value;
use effects_runtime::{Fixed, Question};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::rules::{Modifier, Ore, Rules, Shaft, Target, effect};

mod rules {
    effects_macros::effects!("rulesets/shortcuts.rules");
}

#[test]
fn compiled_and_loaded_rules_agree_with_their_explanations() {
    let loaded: Rules = effects_compiler::load("rulesets/shortcuts.rules").unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..300 {
        let (miner, foe) = (miner(&mut rng), miner(&mut rng));
        check(&loaded, &miner, effect::Harvest);
        check(&loaded, &miner, effect::Hoard);
        check(&loaded, &miner, effect::Pit);
        check(&loaded, &miner, effect::Share);
        check(&loaded, &miner, effect::Trade { foe: &foe });
        check(&loaded, &miner, effect::Haul);
        check(&loaded, &miner, effect::Load);
    }
}

fn check<Q: Question<Target, Rules = Rules, Answer: Into<Fixed>>>(loaded: &Rules, miner: &Target, question: Q) {
    let tree = Rules::BUILT_IN.explain(miner, question);
    for rules in [&Rules::BUILT_IN, loaded] {
        assert_eq!(Value::Number(rules.get(miner, question).into()), *tree.tooltip().value(), "{tree:#}");
    }
}

fn miner(rng: &mut Xoshiro256PlusPlus) -> Target {
    let ore = |rng: &mut Xoshiro256PlusPlus| Ore::ALL[rng.random_range(0..3)];
    let mut miner = Target::new().with_luck(rng.random_range(0..=9)).with_known([ore(rng), ore(rng)]);
    for &shaft in Shaft::ALL {
        miner = miner.with_vein(shaft, ore(rng));
    }
    for _ in 0..rng.random_range(0..4) {
        let pick = Modifier::Pick { best: ore(rng), bonus: rng.random_range(1..=9) };
        let modifiers = [pick, Modifier::Drill { best: ore(rng) }, Modifier::Pan];
        Rules::BUILT_IN.apply(&mut miner.modifiers, modifiers[rng.random_range(0..3)]);
    }
    miner
}
