//! Loads any bytes as saved `Modifiers`, in JSON and in postcard. What loads must behave like any others.

#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use effects_compiler::Loader;
use effects_fuzz::messages::assert_fit_for_players;
use effects_runtime::explain::Value;
use effects_runtime::modifiers::{Event, Time};
use statuses::{Clock, Modifier, Modifiers, Rules, Sort, Target, effect};

mod statuses {
    effects_macros::effects!("../tests/rules/rulesets/statuses.rules");
}

static LOADED: LazyLock<Rules> = LazyLock::new(|| {
    let text = include_str!("../../../tests/rules/rulesets/statuses.rules");
    Loader::new("statuses.rules").without_disk().file("statuses.rules", text).load().unwrap().rules
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for modifiers in [serde_json::from_slice(bytes).ok(), postcard::from_bytes(bytes).ok()].into_iter().flatten() {
        check(&modifiers);
        check_time(&modifiers);
        assert_eq!(played(&Rules::BUILT_IN, &modifiers), played(&LOADED, &modifiers), "loaded rules differ");
    }
});

/// It is saved as it is, and its answer is the same however it is reached.
fn check(modifiers: &Modifiers) {
    let (text, bytes) = (serde_json::to_string(modifiers).unwrap(), postcard::to_allocvec(modifiers).unwrap());
    assert_eq!(serde_json::from_str::<Modifiers>(&text).unwrap(), *modifiers);
    assert_eq!(postcard::from_bytes::<Modifiers>(&bytes).unwrap(), *modifiers);
    for instance in modifiers.iter() {
        assert_eq!(modifiers.get(instance.handle()).unwrap().modifier(), instance.modifier());
        assert!((1..=instance.most_stacks()).contains(&instance.stacks()), "stacks: {text}");
        assert!(instance.durations().chain(instance.decay()).all(|timer| timer.left <= timer.total), "timers: {text}");
    }
    let mut actor = Target::new();
    actor.modifiers = modifiers.clone();
    let (might, tree) = (Rules::BUILT_IN.get(&actor, effect::Might), Rules::BUILT_IN.explain(&actor, effect::Might));
    assert_eq!(LOADED.get(&actor, effect::Might), might);
    assert_eq!(*tree.tooltip().value(), Value::Number(might.into()));
    assert_fit_for_players(&tree.to_string());
}

/// Advancing by `a + b` is advancing by `a` and then `b`.
fn check_time(modifiers: &Modifiers) {
    let advanced = |steps: &[u64]| {
        let (mut modifiers, mut totals) = (modifiers.clone(), BTreeMap::<_, i128>::new());
        for &step in steps {
            Rules::BUILT_IN.advance(&mut modifiers, Clock::Second, Duration::from_millis(step), |event| match event {
                Event::Pulse(pulse) => {
                    let total = i128::from(pulse.amount.millionths()) * i128::from(pulse.count);
                    *totals.entry((pulse.handle, Some(pulse.kind))).or_default() += total;
                }
                Event::Ended(ended) => assert!(totals.insert((ended.handle, None), 0).is_none(), "it ends twice"),
                _ => {}
            });
        }
        (modifiers, totals)
    };
    assert_eq!(advanced(&[16, 700, 2000]), advanced(&[2716]), "steps do not add up");
}

/// The modifiers after some of everything that a game does.
fn played(rules: &Rules, loaded: &Modifiers) -> Modifiers {
    let mut modifiers = loaded.clone();
    for instance in loaded.iter() {
        rules.apply_from(&mut modifiers, instance.modifier(), instance.source());
    }
    let ring = rules.apply(&mut modifiers, Modifier::Ring { roll: 1 });
    assert!(ring.is_none_or(|ring| loaded.get(ring).is_none()), "a handle is given twice");
    rules.set_aura(&mut modifiers, 8, [Modifier::Banner { rank: 3 }, Modifier::Shield]);
    rules.advance(&mut modifiers, Clock::Turn, 1, |_| {});
    check(&modifiers);
    // A bane gives an event for each stack that it loses, which can take long.
    rules.advance(&mut modifiers, Clock::Second, 5, |_| {});
    rules.remove_tagged(&mut modifiers, Sort::Bane);
    rules.advance(&mut modifiers, Clock::Second, Time::MAX, |_| {});
    modifiers
}
