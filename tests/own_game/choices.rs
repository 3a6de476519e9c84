//! Rules that choose by one fact, where a value without a rule, or an absent fact, must change nothing.

mod rules {
    effects_macros::effects!("tests/own_game/rulesets/choices.ruleset");
}

use rules::{Effect, Ground, Target};

#[test]
fn only_the_rule_of_the_facts_value_counts() {
    let on = |ground| Target::default().with_ground(ground);
    for (target, amounts, label) in [
        (on(Ground::Road), [14, 9, 11, 0], Some("Road")),
        (on(Ground::Sand), [8, 8, 12, 5], Some("Sand")),
        (on(Ground::Marsh), [3, 7, 13, 9], Some("Marsh")),
        (on(Ground::Grass), [10; 4], None),
        (Target::default(), [10; 4], None),
    ] {
        for (effect, amount) in [Effect::Sum, Effect::Best, Effect::Worst, Effect::Fixed].into_iter().zip(amounts) {
            assert_eq!(effect.amount(&target), amount, "{effect} on {label:?}");
            let after_the_base: Vec<_> = effect.explain(&target).skip(1).map(|part| part.source()).collect();
            assert_eq!(after_the_base, Vec::from_iter(label), "{effect}");
        }
    }
}
