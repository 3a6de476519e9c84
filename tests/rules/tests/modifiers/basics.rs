//! Applying, listing, advancing and removing.

use std::time::Duration;

use effects_runtime::modifiers::{Ending, Event, Time};
use effects_runtime::{Fixed, Set};

use crate::statuses::{self, Clock, Element, Modifier, ModifierName, Modifiers, Rules, Sort, Target, effect};

const RULES: Rules = Rules::BUILT_IN;

pub fn events(
    rules: &Rules,
    modifiers: &mut Modifiers,
    clock: Clock,
    time: impl Into<Time>,
) -> Vec<Event<Modifier, statuses::Event>> {
    let mut events = Vec::new();
    rules.advance(modifiers, clock, time, |event| events.push(event));
    events
}

#[test]
fn lines_apply_until_the_instance_is_removed() {
    let mut hero = Target::new();
    let ring = RULES.apply(&mut hero.modifiers, Modifier::Ring { roll: 9 });
    RULES.apply(&mut hero.modifiers, Modifier::Ring { roll: 500 });
    assert_eq!(RULES.get(&hero, effect::Might), 129);
    assert!(hero.modifiers.remove(ring));
    assert_eq!(RULES.get(&hero, effect::Might), 120);
}

#[test]
fn a_handle_that_is_gone_removes_nothing() {
    let mut modifiers = Modifiers::new();
    let gone = RULES.apply(&mut modifiers, Modifier::Ring { roll: 1 });
    modifiers.clear();
    for mut modifiers in [modifiers.clone(), modifiers] {
        assert_ne!(RULES.apply(&mut modifiers, Modifier::Ring { roll: 1 }), gone);
        assert!(!modifiers.remove(gone));
        assert_eq!(modifiers.len(), 1);
    }
}

#[test]
fn the_listing_has_what_a_status_bar_shows() {
    let mut modifiers = Modifiers::new();
    let charm = |weight: &str| Modifier::Charm {
        element: Element::Frost,
        also: Set::from_iter([Element::Flame, Element::Spark]),
        spare: None,
        weight: weight.parse().ok(),
        cursed: true,
    };
    RULES.apply(&mut modifiers, charm("7"));
    RULES.apply(&mut modifiers, Modifier::Ring { roll: 3 });
    let burn = RULES.apply_from(&mut modifiers, Modifier::Burn { damage: 4 }, 7);
    assert_eq!(RULES.apply_from(&mut modifiers, Modifier::Burn { damage: 5 }, 8), burn);
    RULES.advance(&mut modifiers, Clock::Second, Duration::from_millis(250), |_| {});

    assert_eq!(modifiers.iter().map(|instance| instance.label()).collect::<Vec<_>>(), ["Charm", "of Might", "Burn"]);
    assert_eq!(modifiers.iter().next().unwrap().modifier(), charm("2.5"));
    let burn = modifiers.get(burn.unwrap()).unwrap();
    assert_eq!(burn.modifier(), Modifier::Burn { damage: 5 });
    assert_eq!((burn.stacks(), burn.most_stacks(), burn.source()), (2, 5, 7));
    let durations: Vec<_> = burn.durations().map(|timer| (timer.clock, timer.left, timer.total)).collect();
    assert_eq!(durations, [(Clock::Second, Fixed::from_f64(2.75), Fixed::from(3))]);
}

#[test]
fn instances_are_removed_by_source_modifier_and_tag() {
    let mut all = Modifiers::new();
    RULES.apply_from(&mut all, Modifier::Ring { roll: 1 }, 1);
    RULES.apply_from(&mut all, Modifier::Ring { roll: 2 }, 2);
    RULES.apply_from(&mut all, Modifier::Banner { rank: 1 }, 3);
    RULES.apply_from(&mut all, Modifier::Shield, 1);
    let left = |remove: fn(&mut Modifiers) -> usize| {
        let mut modifiers = all.clone();
        assert_eq!(remove(&mut modifiers), 4 - modifiers.len());
        modifiers.iter().map(|instance| instance.source()).collect::<Vec<_>>()
    };
    assert_eq!(left(|modifiers| modifiers.remove_from(1)), [2, 3]);
    assert_eq!(left(|modifiers| modifiers.remove_all(ModifierName::Ring)), [3, 1]);
    assert_eq!(left(|modifiers| RULES.remove_tagged(modifiers, Sort::Boon)), [1]);
}

#[test]
fn events_say_which_instance_and_why() {
    let mut modifiers = Modifiers::new();
    let burn = RULES.apply_from(&mut modifiers, Modifier::Burn { damage: 4 }, 7).unwrap();
    RULES.apply(&mut modifiers, Modifier::Dread { value: 2 });
    let [Event::Pulse(pulse), Event::Ended(burnt), Event::Ended(calmed)] =
        events(&RULES, &mut modifiers, Clock::Second, 60)[..]
    else {
        panic!("other events came")
    };
    assert_eq!((pulse.kind, pulse.amount, pulse.count, pulse.total()), (statuses::Event::Hurt, 4.into(), 4, 16.into()));
    assert_eq!((pulse.handle, pulse.source, pulse.modifier), (burn, 7, Modifier::Burn { damage: 4 }));
    assert_eq!((burnt.handle, burnt.why, calmed.why), (burn, Ending::Expired, Ending::Decayed));
    assert!(modifiers.is_empty());
}

#[test]
fn frames_add_up_to_the_nanosecond() {
    let mut modifiers = Modifiers::new();
    RULES.apply(&mut modifiers, Modifier::Haste { time: 1.into() });
    for _ in 0..60 {
        assert_eq!(events(&RULES, &mut modifiers, Clock::Second, Duration::from_nanos(16_666_666)), []);
    }
    assert_eq!(events(&RULES, &mut modifiers, Clock::Second, Duration::from_nanos(39)), []);
    assert_eq!(events(&RULES, &mut modifiers, Clock::Second, Duration::from_nanos(1)).len(), 1);
}

#[test]
fn an_aura_changes_only_what_differs() {
    let (mut modifiers, banner) = (Modifiers::new(), |rank| Modifier::Banner { rank });
    let ring = Modifier::Ring { roll: 2 };
    RULES.apply_from(&mut modifiers, ring, 7);
    assert!(RULES.set_aura(&mut modifiers, 7, [banner(9), ring, ring]));
    RULES.advance(&mut modifiers, Clock::Second, Fixed::from_f64(0.5), |_| {});
    let before = modifiers.clone();
    assert!(!RULES.set_aura(&mut modifiers, 7, [ring, banner(50), ring]));
    assert!(!RULES.set_aura(&mut modifiers, 8, None));
    assert_eq!(modifiers, before);

    assert!(RULES.set_aura(&mut modifiers, 7, [banner(3)]));
    assert_eq!(modifiers.iter().map(|instance| instance.modifier()).collect::<Vec<_>>(), [ring, banner(3)]);
    let [Event::Pulse(pulse)] = events(&RULES, &mut modifiers, Clock::Second, Fixed::from_f64(0.5))[..] else {
        panic!("the pulse that was on its way did not come")
    };
    assert_eq!(pulse.amount, 3);
    assert!(RULES.set_aura(&mut modifiers, 7, None));
    assert_eq!(modifiers.iter().map(|instance| instance.modifier()).collect::<Vec<_>>(), [ring]);
}

#[test]
fn two_auras_share_a_modifier_that_has_one_instance() {
    let (mut modifiers, burn) = (Modifiers::new(), |damage| [Modifier::Burn { damage }]);
    let mut frame = |first: &[Modifier]| {
        let changes = [RULES.set_aura(&mut modifiers, 1, first.to_vec()), RULES.set_aura(&mut modifiers, 2, burn(2))];
        (changes, modifiers.iter().map(|instance| (instance.source(), instance.stacks())).collect::<Vec<_>>())
    };
    assert_eq!(frame(&burn(1)), ([true, false], vec![(1, 1)]));
    assert_eq!(frame(&burn(1)), ([false, false], vec![(1, 1)]));
    assert_eq!(frame(&[]), ([true, true], vec![(2, 1)]));
}
