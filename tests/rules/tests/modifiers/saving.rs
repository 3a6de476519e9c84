//! Saved games.

use std::time::Duration;

use effects_runtime::{Fixed, Set};
use serde_json::{Value, json};

use crate::statuses::{Clock, Element, Modifier, Modifiers, Rules, Target, effect};

/// What an earlier release saved. Never write these again: add new ones for a new version.
const TEXT: &str = include_str!("saved-v1.json");
const BYTES: &[u8] = include_bytes!("saved-v1.postcard");

mod later {
    effects_macros::effects!("rulesets/statuses_later.rules");
}

fn charm() -> Modifier {
    let (also, weight) = (Set::from_iter([Element::Flame, Element::Spark]), Some(Fixed::from_f64(1.25)));
    Modifier::Charm { element: Element::Frost, also, spare: None, weight, cursed: true }
}

fn played() -> Modifiers {
    let (rules, mut modifiers) = (Rules::BUILT_IN, Modifiers::new());
    rules.apply(&mut modifiers, Modifier::Ring { roll: 9 });
    rules.apply(&mut modifiers, charm());
    rules.apply_from(&mut modifiers, Modifier::Venom { dose: 3 }, 7);
    rules.apply(&mut modifiers, Modifier::Shield);
    rules.set_aura(&mut modifiers, 8, [Modifier::Banner { rank: 2 }]);
    rules.apply(&mut modifiers, Modifier::Haste { time: Fixed::from_f64(0.1) });
    rules.advance(&mut modifiers, Clock::Second, Duration::from_nanos(616_666_667), |_| {});
    modifiers
}

#[test]
fn the_same_steps_give_the_same_bytes() {
    assert_eq!(serde_json::to_string_pretty(&played()).unwrap() + "\n", TEXT.replace('\r', ""));
    assert_eq!(postcard::to_allocvec(&played()).unwrap(), BYTES);
    assert_eq!(serde_json::from_str::<Modifiers>(TEXT).unwrap(), played());
    assert_eq!(postcard::from_bytes::<Modifiers>(BYTES).unwrap(), played());
}

#[test]
fn a_handle_that_is_gone_stays_gone() {
    let mut modifiers = Modifiers::new();
    let gone = Rules::BUILT_IN.apply(&mut modifiers, Modifier::Shield);
    modifiers.remove(gone);
    let saved = serde_json::to_string(&(modifiers, gone)).unwrap();
    let (mut modifiers, loaded): (Modifiers, Option<_>) = serde_json::from_str(&saved).unwrap();
    Rules::BUILT_IN.apply(&mut modifiers, Modifier::Shield);
    assert_eq!(loaded, gone);
    assert!(!modifiers.remove(loaded));
}

#[test]
fn a_modifier_is_saved_on_its_own() {
    assert_eq!(postcard::from_bytes::<Modifier>(&postcard::to_allocvec(&charm()).unwrap()).unwrap(), charm());
    let ring = |roll| json!({ "version": 1, "modifier": "Ring", "arguments": [["roll", { "whole": roll }]] });
    assert_eq!(serde_json::to_value(Modifier::Ring { roll: 9 }).unwrap(), ring(9));
    assert_eq!(postcard::to_allocvec(&Modifier::Ring { roll: 9 }).unwrap(), b"\x01\x04Ring\x01\x04roll\x01\x12");
    assert!(serde_json::from_value::<Modifier>(ring(21)).unwrap_err().to_string().contains("`roll` is 21"));
}

#[test]
fn a_save_survives_a_later_ruleset() {
    use later::{Clock, Element, Modifier, Modifiers, Rules};

    let mut modifiers: Modifiers = serde_json::from_str(TEXT).unwrap();
    assert_eq!(postcard::from_bytes::<Modifiers>(BYTES).unwrap(), modifiers);
    let (also, weight) = (Set::from_iter([Element::Flame, Element::Spark]), Some(Fixed::from_f64(1.25)));
    assert_eq!(
        modifiers.iter().map(|instance| instance.modifier()).collect::<Vec<_>>(),
        [
            Modifier::Band { roll: 9.into(), socket: None },
            Modifier::Charm { element: Element::Ice, also, spare: None, weight, cursed: true },
            Modifier::Venom { dose: 3 },
            Modifier::Shield,
            Modifier::Banner { rank: 2 },
        ]
    );
    // The shield runs on, and the ring has gained a duration.
    Rules::BUILT_IN.advance(&mut modifiers, Clock::Second, Duration::from_nanos(2_383_333_332), |_| {});
    assert_eq!(
        modifiers.iter().map(|instance| instance.label()).collect::<Vec<_>>(),
        ["Band", "Charm", "Shield", "Banner"]
    );
    Rules::BUILT_IN.advance(&mut modifiers, Clock::Second, Duration::from_nanos(1), |_| {});
    Rules::BUILT_IN.advance(&mut modifiers, Clock::Day, 1, |_| {});
    assert!(Rules::BUILT_IN.set_aura(&mut modifiers, 8, None));
    assert_eq!(modifiers.iter().map(|instance| instance.label()).collect::<Vec<_>>(), ["Charm"]);
}

#[test]
fn what_does_not_fit_is_an_error() {
    for (place, wrong, expected) in [
        ("/version", json!(2), "saved as version 2"),
        ("/next_handle", json!(2), "`Venom` does not fit the ruleset: its handle is out of order"),
        ("/instances/1/handle", json!(0), "its handle is out of order"),
        ("/instances/0/modifier", json!("Crown"), "no modifier named \"Crown\""),
        ("/instances/0/arguments", json!([]), "`roll` is missing"),
        ("/instances/0/arguments/0/0", json!("rank"), "no parameter named \"rank\""),
        ("/instances/0/arguments/0/1", json!({ "whole": 21 }), "`roll` is 21, which is outside 1..20"),
        ("/instances/0/arguments/0/1", json!({ "decimal": "2.5" }), "`roll` must be a whole number"),
        ("/instances/1/arguments/1/0", json!("element"), "`element` is given twice"),
        ("/instances/1/arguments/0/1", json!({ "one": "Mud" }), "is \"Mud\", and the ruleset has no Element"),
        ("/instances/1/arguments/1/1", json!({ "set": ["Mud"] }), "is \"Mud\", and the ruleset has no Element"),
        ("/instances/1/arguments/3/1", json!({ "decimal": "2.6" }), "`weight` is 2.6, which is outside 0..2.5"),
        ("/instances/1/arguments/3/1", json!({ "whole": i64::MAX }), "outside its range"),
        ("/instances/0/stacks", json!(2), "stacks is 2, which is outside 1..1"),
        ("/instances/2/stacks", json!(0), "stacks is 0"),
        ("/instances/2/most_stacks", json!(1_u64 << 31), "its most stacks is 2147483648"),
        ("/instances/2/timers/0/clock", json!("Moon"), "no clock named \"Moon\""),
        ("/instances/2/pulses/0/kind", json!("Sneeze"), "no pulse named \"Sneeze\""),
        ("/instances/2/pulses/0/left", json!(0), "the time left is 0"),
        ("/instances/2/timers/0/left", json!(0), "the time left is 0"),
        ("/instances/2/timers/0/total", json!(u64::MAX), "a timer's total is"),
    ] {
        let mut saved: Value = serde_json::from_str(TEXT).unwrap();
        *saved.pointer_mut(place).unwrap() = wrong;
        let error = serde_json::from_value::<Modifiers>(saved).unwrap_err().to_string();
        assert!(error.contains(expected), "{place}: {error}");
    }
}

#[test]
fn a_damaged_save_is_refused_or_is_sound() {
    let (rules, mut sound) = (Rules::BUILT_IN, 0);
    for place in 0..BYTES.len() {
        assert!(postcard::from_bytes::<Modifiers>(&BYTES[..place]).is_err());
        for damage in [&[0][..], &[1], &[2], &[0x7f], &[], &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x3f]] {
            let (bytes, mut loaded) = ([&BYTES[..place], damage, &BYTES[place + 1..]].concat(), None);
            let counted = allocation_counter::measure(|| loaded = postcard::from_bytes::<Modifiers>(&bytes).ok());
            assert!(counted.bytes_max < 4 << 20);
            let Some(modifiers) = loaded else { continue };
            let mut hero = Target::new();
            hero.modifiers = modifiers;
            assert!(rules.get(&hero, effect::Might) >= 99);
            rules.apply(&mut hero.modifiers, Modifier::Venom { dose: 1 });
            rules.advance(&mut hero.modifiers, Clock::Second, 1000, |_| {});
            let saved_again = postcard::to_allocvec(&hero.modifiers).unwrap();
            assert_eq!(postcard::from_bytes::<Modifiers>(&saved_again).unwrap(), hero.modifiers);
            sound += 1;
        }
    }
    assert!(sound > 0);
}
