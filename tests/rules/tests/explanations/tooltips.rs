//! What players read.

use effects_runtime::Fixed;

use crate::explained::{Clock, Element, Modifier, Modifiers, Race, Rules, Spell, Target, effect};

const RULES: Rules = Rules::BUILT_IN;

#[track_caller]
fn check(shown: impl std::fmt::Display, lines: &[&str]) {
    let shown = shown.to_string();
    assert_eq!(shown.lines().collect::<Vec<_>>(), lines, "\n{shown}");
}

#[test]
fn scaffolding_is_looked_through_and_idle_lines_are_left_out() {
    let mage = Target::new().with_known([Element::Frost]).with_luck(Some(Fixed::from_f64(0.25)));
    let troll = Target::new().with_race(Race::Troll).with_level(3);
    check(
        RULES.explain(&mage, effect::Damage { spell: Spell::Sleet, foe: Some(&troll), lucky: true }),
        &[
            "Damage (Sleet, lucky): 13",
            "  Base: 10.75",
            "    Power (Sleet): 25",
            "    +10% Study",
            "    Affinity: 0.5",
            "      Chart (Bitter cold, Troll): 0.5",
            "    Ward (Bitter cold) of foe: 3",
            "      +3 Hide",
            "        Level: 3",
            "  x1.25 Fortune (+2.69)",
            "    Luck: 0.25",
            "  -0.438 Rounding",
        ],
    );
}

#[test]
fn an_override_of_something_private_does_not_seem_to_set_the_amount() {
    let mage = Target::new().with_level(51).with_night(true);
    let tree = RULES.explain(&mage, effect::Damage { spell: Spell::Spark, foe: None, lucky: false });
    check(tree, &["Damage (Spark): 30", "  Power (Spark): 10", "  Moonless", "  Affinity: 1"]);
}

#[test]
fn lines_that_lost_or_were_cut_say_so() {
    check(
        RULES.explain(&Target::new().with_night(true), effect::Aim),
        &[
            "Aim: 12",
            "  Base: 10",
            "  +2 Banner (does not stack)",
            "  +5 Banner",
            "  +30% Lens (+4.5)",
            "  +10% Lens (+1.5, rank 2)",
            "  +10% Lens (does not stack, rank 3)",
            "  Dark: at most 12 (-9)",
        ],
    );
    let blind = RULES.explain(&Target::new().with_level(13), effect::Aim).to_string();
    assert!(blind.starts_with("Aim: 0\n  Base: 10 (overridden)\n") && blind.ends_with("Blind: set to 0"), "{blind}");
    let troll = Target::new().with_race(Race::Troll).with_level(20);
    check(
        format!("{:.1}", RULES.explain(&troll, effect::Ward { element: Element::Fire })),
        &["Ward (Fire): 12", "  +20 Hide", "  Limit: at most 12 (-8)"],
    );
}

#[test]
fn sets_and_kinds_have_steps_too() {
    let troll = Target::new().with_race(Race::Troll).with_known([Element::Fire]).with_night(true);
    check(
        RULES.explain(&troll, effect::Immune),
        &["Immune: Venom", "  Base: Venom", "  Scales: +Fire", "    Known: Fire", "  Scales: -Fire"],
    );
    check(RULES.explain(&troll, effect::Shape), &["Shape: none", "  Base: Troll (overridden)", "  Mist: none"]);
}

#[test]
fn each_instance_has_a_line_with_its_stacks_time_and_source() {
    let mut modifiers = Modifiers::new();
    for modifier in [Modifier::Haste, Modifier::Haste, Modifier::Focus { roll: 5 }, Modifier::Focus { roll: 5 }] {
        RULES.apply_from(&mut modifiers, modifier, 7);
    }
    RULES.advance(&mut modifiers, Clock::Turn, 1, |_| {});
    let mut hero = Target::new();
    hero.modifiers = modifiers;
    let aim = RULES.explain(&hero, effect::Aim).to_string();
    assert!(aim.contains("\n  +2 Haste (2 stacks, 2 Turn left, 1.5 Second left, from 7)\n"), "{aim}");
    check(RULES.explain(&hero, effect::Hurry), &["Hurry: 4", "  Haste: 2"]);

    let tree = RULES.explain(&hero, effect::Damage { spell: Spell::Spark, foe: None, lucky: false });
    let words = [("source.7", "Mira"), ("word.from", "von {}"), ("value.Spell.Spark", "Fun\nke")];
    check(
        tree.translated(|key| words.iter().find(|word| word.0 == key).map(|word| word.1)),
        &[
            "Damage (Fun\\nke): 11",
            "  Power (Fun\\nke): 10",
            "  +5% of Focus (von Mira)",
            "  +5% of Focus (von Mira)",
            "  Affinity: 1",
        ],
    );
}

#[test]
fn designers_see_conditions_and_places() {
    let troll = Target::new().with_race(Race::Troll);
    check(
        format!("{:#}", RULES.explain(&troll, effect::Ward { element: Element::Fire })),
        &[
            "Ward (element = Fire): 1  [explained.rules:17:8]",
            "  Base: 0",
            "    Charms (element = Fire): 0  [explained.rules:12:6]",
            "  +1 Hide  [explained.rules:18:12]",
            "    Level: 1  [explained.rules:10:6]",
            "    When",
            "      Race: Troll  [explained.rules:11:6]",
        ],
    );
}
