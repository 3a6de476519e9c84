//! Amounts count each instance once, however the instances come and go.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::rules::{Clock, Metal, Modifier, ModifierName, Modifiers, Rules, Target};

mod rules {
    effects_macros::effects!("rulesets/crowded.rules");
}

#[test]
fn amounts_follow_the_instances() {
    let (rules, mut rng) = (Rules::BUILT_IN, Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut actor, mut handles) = (Target::new(), Vec::new());
    for _ in 0..5000 {
        let modifiers = &mut actor.modifiers;
        match rng.random_range(0..20) {
            0..12 => handles.extend(rules.apply_from(modifiers, modifier(&mut rng), rng.random_range(0..3))),
            12..15 => rules.advance(modifiers, Clock::Turn, 1, |_| {}),
            15 => _ = modifiers.remove_from(rng.random_range(0..3)),
            _ if handles.is_empty() => {}
            _ => {
                let handle = handles[rng.random_range(handles.len().saturating_sub(12)..handles.len())];
                let (was_there, count) = (modifiers.get(handle).is_some(), modifiers.len());
                assert_eq!(modifiers.remove(handle), was_there);
                assert!(modifiers.get(handle).is_none() && modifiers.len() == count - usize::from(was_there));
            }
        }
        assert!(modifiers.iter().filter(|instance| instance.name() == ModifierName::Savings).count() <= 1);
        let (expected, sheet) = (wealth_and_renown(modifiers), rules.sheet(&actor));
        assert_eq!((sheet.wealth, sheet.renown), expected, "{:?}", actor.modifiers);
    }
}

fn modifier(rng: &mut Xoshiro256PlusPlus) -> Modifier {
    match rng.random_range(0..7) {
        0 => Modifier::Purse { coins: rng.random_range(100..=900) },
        1 => Modifier::Loan { coins: rng.random_range(100..=900) },
        2 => Modifier::Savings,
        3 => Modifier::Medal7,
        4 => Modifier::Bar { metal: if rng.random() { Metal::Tin } else { Metal::Gold } },
        5 => Modifier::Rumour,
        _ => Modifier::Tithe { parts: rng.random_range(2..=6) },
    }
}

fn wealth_and_renown(modifiers: &Modifiers) -> (i32, i32) {
    modifiers.iter().fold((0, 0), |(wealth, renown), instance| match instance.modifier() {
        Modifier::Purse { coins } => (wealth + coins, renown),
        Modifier::Loan { coins } => (wealth - coins, renown),
        Modifier::Savings => (wealth + 5 * instance.stacks(), renown),
        Modifier::Medal7 => (wealth, renown + 7),
        Modifier::Bar { metal } => (wealth + if metal == Metal::Gold { 9 } else { 1 }, renown),
        Modifier::Rumour => (wealth, renown + 100),
        Modifier::Tithe { parts } => (wealth + 60 / parts, renown),
        other => panic!("{other:?} was never applied"),
    })
}
