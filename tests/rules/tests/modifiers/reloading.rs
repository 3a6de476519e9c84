//! Live instances under rules that were edited.

use effects_compiler::{Error, Loader};
use effects_runtime::modifiers::Event;
use effects_runtime::{Fixed, Set};

use crate::basics::events;
use crate::statuses::{Clock, Element, Modifier, Modifiers, Rules, Sort, Target, effect};

const TEXT: &str = include_str!("../../rulesets/statuses.rules");

fn load(edits: &[(&str, &str)]) -> Result<Rules, Error> {
    let edit = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    let loader = Loader::new("statuses.rules").file("statuses.rules", edits.iter().fold(TEXT.to_owned(), edit));
    loader.without_disk().load().map(|loaded| loaded.rules)
}

/// The same rules, with every list in another order.
pub fn reordered() -> Rules {
    let hum = "modifier Hum { every 0.000001 Second: Heal 0.5 }";
    load(&[
        ("Flame, Frost, Spark", "Spark, Flame, Frost"),
        ("Boon, Bane", "Bane, Boon"),
        ("Hurt, Heal", "Heal, Hurt"),
        ("Second, Turn", "Turn, Second"),
        (hum, ""),
        ("modifier Ring", &format!("{hum} modifier Ring")),
    ])
    .unwrap()
}

fn hurt(rules: &Rules, modifiers: &mut Modifiers, clock: Clock, time: f64) -> Fixed {
    let total = |event| if let Event::Pulse(pulse) = event { pulse.total() } else { Fixed::ZERO };
    events(rules, modifiers, clock, Fixed::from_f64(time))
        .into_iter()
        .map(total)
        .fold(Fixed::ZERO, |sum, more| sum + more)
}

fn burning_for_half_a_second() -> Modifiers {
    let mut modifiers = Modifiers::new();
    Rules::BUILT_IN.apply(&mut modifiers, Modifier::Burn { damage: 4 });
    for _ in 0..2 {
        assert_eq!(hurt(&Rules::BUILT_IN, &mut modifiers, Clock::Second, 0.25), 0);
    }
    modifiers
}

#[test]
fn instances_take_the_new_lines_at_once() {
    let mut hero = Target::new();
    Rules::BUILT_IN.apply(&mut hero.modifiers, Modifier::Ring { roll: 9 });
    assert_eq!(load(&[("Might +roll", "Might +2 * roll")]).unwrap().get(&hero, effect::Might), 118);
}

#[test]
fn arguments_keep_their_meaning_in_another_order() {
    let (mut hero, rules) = (Target::new(), reordered());
    let charm = Modifier::Charm { element: Element::Frost, also: Set::new(), spare: None, weight: None, cursed: true };
    rules.apply(&mut hero.modifiers, charm);
    assert_eq!(
        rules.get_many(&hero, [Element::Flame, Element::Frost].map(|element| effect::Resist { element })),
        [0, 10]
    );
    assert_eq!(rules.get(&hero, effect::Might), 99);

    let lasts = "Resist(element) +10  again separate  lasts (if element = Frost and also has Spark then 7 else 1) Turn";
    let rules = load(&[("Flame, Frost, Spark", "Spark, Flame, Frost"), ("Resist(element) +10", lasts)]).unwrap();
    let also = Set::from_iter([Element::Spark]);
    let charm = Modifier::Charm { element: Element::Frost, also, spare: None, weight: None, cursed: true };
    let handle = rules.apply(&mut hero.modifiers, charm).unwrap();
    assert_eq!(hero.modifiers.get(handle).unwrap().durations().next().unwrap().left, 7);
}

#[test]
fn timers_run_on_and_a_new_period_follows_the_one_under_way() {
    let rules = load(&[
        ("lasts 3 Second  stacks 5", "lasts 60 Second  stacks 5"),
        ("0.75 Second: Hurt damage", "2 Second: Hurt 10"),
    ]);
    let (rules, mut modifiers) = (rules.unwrap(), burning_for_half_a_second());
    assert_eq!([0.25, 1.75, 0.25, 0.25].map(|time| hurt(&rules, &mut modifiers, Clock::Second, time)), [10, 0, 10, 0]);
    assert!(modifiers.is_empty());
}

#[test]
fn a_timer_that_is_lost_is_dropped() {
    let mut modifiers = burning_for_half_a_second();
    let rules =
        load(&[("every 0.75 Second: Hurt damage * stacks", ""), ("lasts 3 Second  stacks 5", "stacks 5")]).unwrap();
    assert_eq!(events(&rules, &mut modifiers, Clock::Second, 100), []);
    assert_eq!(modifiers.iter().next().unwrap().durations().count(), 0);
}

#[test]
fn a_timer_that_is_gained_starts_in_full() {
    let mut modifiers = burning_for_half_a_second();
    let more = "every 0.1 Second: Heal 100  decays every 2 Turn  lasts 3 Second  stacks 5";
    let rules = load(&[("lasts 3 Second  stacks 5", more)]).unwrap();
    assert_eq!([0.09, 0.01, 0.15].map(|time| hurt(&rules, &mut modifiers, Clock::Second, time)), [0, 100, 104]);
    assert_eq!([1, 1].map(|turns| events(&rules, &mut modifiers, Clock::Turn, turns).len()), [0, 1]);
}

#[test]
fn tags_and_ways_of_stacking_are_the_loaded_ones() {
    let mut modifiers = Modifiers::new();
    let oldest = Rules::BUILT_IN.apply(&mut modifiers, Modifier::Ring { roll: 1 });
    Rules::BUILT_IN.apply(&mut modifiers, Modifier::Ring { roll: 2 });
    let rules = load(&[("tags Boon  Might +roll", "tags Bane  stacks 3")]).unwrap();
    assert_eq!(rules.apply(&mut modifiers, Modifier::Ring { roll: 3 }), oldest);
    assert_eq!(modifiers.iter().map(|instance| instance.stacks()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!([Sort::Boon, Sort::Bane].map(|tag| rules.remove_tagged(&mut modifiers, tag)), [0, 2]);
}

#[test]
fn what_the_game_can_see_needs_a_rebuild() {
    let refusal = |edits: &[(&str, &str)]| load(edits).unwrap_err().to_string();
    for (edits, expected) in [
        (
            &[("roll: 1..20", "roll: 1..30")][..],
            "`Ring(roll: 1..30)` has changed: this build of the game has `Ring(roll: 1..20)`",
        ),
        (&[("modifier Shield", "modifier Aegis")], "the modifier `Aegis` is new"),
        (&[("clock Second, Turn", "clock Second, Turn, Day")], "the clock `Day` is new"),
        (&[("tags Boon", "tags Flame"), ("tags Bane", "tags Frost")], "the tags are of the kind `Element`"),
        (&[(": Hurt", ": Flame"), (": Heal", ": Frost")], "the pulses are of the kind `Element`"),
    ] {
        assert!(refusal(edits).contains(expected), "{}", refusal(edits));
    }
    load(&[("modifier Shield", "modifier Aegis was \"Shield\"")]).unwrap();
}

#[test]
fn no_fact_takes_the_name_of_the_instances() {
    let error = load(&[("effect Might", "fact Modifiers: flag  effect Might")]).unwrap_err().to_string();
    assert!(error.contains("a fact cannot be called `Modifiers`"), "{error}");
}
