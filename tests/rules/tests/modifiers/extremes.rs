//! Huge and empty steps, very many instances, and allocation.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use effects_runtime::Fixed;
use effects_runtime::modifiers::{Ending, Event, Time};

use crate::basics::events;
use crate::reloading::reordered;
use crate::statuses::{Clock, Modifier, ModifierName, Modifiers, Rules, Target, effect};

const RULES: Rules = Rules::BUILT_IN;

fn with(modifier: Modifier) -> Modifiers {
    let mut modifiers = Modifiers::new();
    RULES.apply(&mut modifiers, modifier);
    modifiers
}

#[test]
fn no_time_changes_nothing() {
    let before = with(Modifier::Hum);
    for time in [Time::from(0), (-5).into(), i64::MIN.into(), Fixed::from_millionths(-1).into(), Duration::ZERO.into()]
    {
        let mut modifiers = before.clone();
        assert_eq!(events(&RULES, &mut modifiers, Clock::Second, time), []);
        assert_eq!(modifiers, before);
    }
}

#[test]
fn a_huge_step_is_one_event_with_a_count() {
    for time in [Time::from(u64::MAX), Duration::MAX.into(), Fixed::from_millionths(i64::MAX).into()] {
        let (mut modifiers, mut count) = (with(Modifier::Hum), 0);
        for _ in 0..5 {
            let [Event::Pulse(pulse)] = events(&RULES, &mut modifiers, Clock::Second, time)[..] else { panic!() };
            count += pulse.count;
        }
        assert_eq!(u128::from(count), (5_u128 << 62) / 1000);
    }
}

#[test]
fn the_longest_step_ends_the_longest_duration() {
    let mut modifiers = Modifiers::new();
    for _ in 0..10 {
        RULES.apply(&mut modifiers, Modifier::Haste { time: Fixed::from_millionths(i64::MAX) });
        assert_eq!(events(&RULES, &mut modifiers, Clock::Second, 1_000_000_000), []);
    }
    assert_eq!(events(&RULES, &mut modifiers, Clock::Second, Time::MAX).len(), 1);
}

#[test]
fn billions_of_stacks_decay_at_once() {
    let mut modifiers = with(Modifier::Heat { dose: i32::MAX });
    RULES.apply(&mut modifiers, Modifier::Heat { dose: i32::MAX });
    let [Event::Pulse(pulse), Event::Ended(ended)] = events(&RULES, &mut modifiers, Clock::Turn, Time::MAX)[..] else {
        panic!("other events came")
    };
    assert_eq!((pulse.total(), ended.why), (i32::MAX.into(), Ending::Decayed));
}

#[test]
fn stacks_that_a_pulse_reads_as_they_decay_have_a_limit() {
    let (mut modifiers, most, mut total) = (with(Modifier::Venom { dose: i32::MAX }), 1_i64 << 20, 0);
    assert_eq!(i64::from(modifiers.stacks(ModifierName::Venom)), most);
    RULES.advance(&mut modifiers, Clock::Second, Time::MAX, |event| {
        if let Event::Pulse(pulse) = event {
            total += pulse.total().millionths() / 1_000_000;
        }
    });
    // Two pulses for each number of stacks.
    assert_eq!(total, most * (most + 1));
}

/// With a scan for each application, this would take hours.
#[test]
fn a_million_applications() {
    let mut hero = Target::new();
    for round in 0..1_000_000_u64 {
        let modifier = if round % 2 == 0 { Modifier::Ring { roll: 1 } } else { Modifier::Banner { rank: 1 } };
        RULES.apply_from(&mut hero.modifiers, modifier, round * 7919 % 600_000);
    }
    assert_eq!(hero.modifiers.len(), 500_000 + 300_000);
    assert_eq!(RULES.get(&hero, effect::Might), 800_100);
    assert_eq!(hero.modifiers.remove_all(ModifierName::Ring), 500_000);
}

/// As would this.
#[test]
fn a_large_aura_and_many_brief_instances_beside_it() {
    let (mut modifiers, aura) = (Modifiers::new(), || std::iter::repeat_n(Modifier::Ring { roll: 1 }, 200_000));
    RULES.apply(&mut modifiers, Modifier::Banner { rank: 1 });
    assert!(RULES.set_aura(&mut modifiers, 1, aura()) && !RULES.set_aura(&mut modifiers, 1, aura()));
    for source in 1..50_000 {
        let banner = RULES.apply_from(&mut modifiers, Modifier::Banner { rank: 1 }, source);
        assert!(modifiers.remove(banner));
    }
    assert_eq!(modifiers.len(), 200_001);
}

#[test]
#[ignore = "it takes a gigabyte"]
fn past_the_limit_on_instances_nothing_is_applied() {
    let mut hero = Target::new();
    let burn = RULES.apply(&mut hero.modifiers, Modifier::Burn { damage: 1 });
    while RULES.apply(&mut hero.modifiers, Modifier::Ring { roll: 20 }).is_some() {}
    assert_eq!(hero.modifiers.len(), 1 << 24);
    assert_eq!(RULES.apply(&mut hero.modifiers, Modifier::Burn { damage: 1 }), burn);
    assert_eq!(RULES.get(&hero, effect::Might), 80 + (20 << 24));
}

#[test]
fn asking_and_advancing_allocate_nothing() {
    for rules in [RULES, reordered()] {
        let mut hero = Target::new();
        for modifier in [Modifier::Ring { roll: 3 }, Modifier::Venom { dose: 9 }, Modifier::Bleed { gap: 1 }] {
            RULES.apply(&mut hero.modifiers, modifier);
        }
        let counted = allocation_counter::measure(|| {
            for clock in [Clock::Second, Clock::Turn].into_iter().cycle().take(40) {
                black_box((rules.get(&hero, effect::Might), rules.sheet(&hero)));
                rules.advance(&mut hero.modifiers, clock, Duration::from_millis(300), |event| _ = black_box(event));
            }
        });
        assert_eq!((counted.count_total, hero.modifiers.len()), (0, 1));
    }
}

#[test]
fn a_clone_allocates_once_for_each_list_in_use() {
    fn allocations(modifiers: &(impl Clone + Send + Sync)) -> u64 {
        allocation_counter::measure(|| _ = black_box(modifiers.clone())).count_total
    }
    let mut modifiers = with(Modifier::Ring { roll: 1 });
    assert_eq!(allocations(&modifiers), 1);
    for source in 0..200 {
        RULES.apply_from(&mut modifiers, Modifier::Banner { rank: 1 }, source);
    }
    RULES.apply(&mut modifiers, Modifier::Venom { dose: 3 });
    assert_eq!(allocations(&modifiers), 4);
    let mut copy = modifiers.clone();
    copy.clear();
    assert_eq!(allocations(&copy), 0);
    assert_eq!(allocation_counter::measure(|| copy.clone_from(&modifiers)).count_total, 0);
    assert_eq!(copy, modifiers);
}

#[test]
fn hundreds_of_pulses_in_one_step_come_oldest_first() {
    let mut modifiers = Modifiers::new();
    let handles: Vec<_> = (0..200).filter_map(|_| RULES.apply(&mut modifiers, Modifier::Bleed { gap: 2 })).collect();
    assert_eq!(events(&RULES, &mut modifiers, Clock::Second, Duration::from_millis(1)), []);
    let pulsed = events(&RULES, &mut modifiers, Clock::Second, 1).into_iter().map(|event| match event {
        Event::Pulse(pulse) => (pulse.handle, pulse.count),
        other => panic!("{other:?} is no pulse"),
    });
    assert_eq!(pulsed.collect::<Vec<_>>(), handles.into_iter().map(|handle| (handle, 1)).collect::<Vec<_>>());
    assert_eq!(modifiers.len(), 200);
}

#[test]
fn a_panic_in_the_games_code_leaves_sound_instances() {
    for (step, fatal_event) in
        [Time::from(1), Time::from(1000), Time::MAX].into_iter().flat_map(|step| (0..4).map(move |event| (step, event)))
    {
        let mut modifiers = with(Modifier::Ring { roll: 1 });
        for modifier in [Modifier::Bleed { gap: 1 }, Modifier::Venom { dose: 9 }, Modifier::Hum, Modifier::Shield] {
            RULES.apply(&mut modifiers, modifier);
        }
        let (mut count, mut unbroken) = (0.., modifiers.clone());
        let advance =
            || RULES.advance(&mut modifiers, Clock::Second, step, |_| assert_ne!(count.next(), Some(fatal_event)));
        assert!(catch_unwind(AssertUnwindSafe(advance)).is_err());

        assert_eq!(serde_json::from_str::<Modifiers>(&serde_json::to_string(&modifiers).unwrap()).unwrap(), modifiers);
        for modifiers in [&mut modifiers, &mut unbroken] {
            RULES.advance(modifiers, Clock::Second, Time::MAX, |_| {});
        }
        assert_eq!(modifiers, unbroken);
    }
}
