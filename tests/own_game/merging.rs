//! Loaded files whose names are not where the build has them: moved, dropped, or merged by an alias.

use crate::loading::load_text;
use rules::{Effect, Race, Rules, Target};

mod rules {
    effects_macros::effects!("tests/own_game/rulesets/merging.ruleset", allow = [warnings]);
}

const BUILT: &str = include_str!("rulesets/merging.ruleset");

/// The ruleset with these rows as its races.
fn with_races(rows: &str) -> Rules {
    let races = "\"Human\"\n    \"Undead\"\n    \"Zombie\"";
    assert!(BUILT.contains(races));
    load_text(BUILT.replace(races, rows)).unwrap()
}

/// The ruleset in which the section `dropped` has become an alias in the section `kept`.
fn merging(kept: &str, dropped: &str, alias: &str) -> Rules {
    let sections: Vec<_> = BUILT.split("\n\n").filter(|section| !section.starts_with(dropped)).collect();
    load_text(sections.join("\n\n").replace(kept, &format!("{kept}\naliases = \"{alias}\""))).unwrap()
}

/// All the ways to ask must agree.
#[track_caller]
fn damage(rules: &Rules, target: Target) -> i32 {
    let amount = rules.amount(Effect::Damage, &target);
    assert_eq!(rules.amounts(&target)[Effect::Damage], amount);
    assert_eq!(rules.explain(Effect::Damage, &target).map(|part| part.applied()).sum::<i64>(), i64::from(amount));
    amount
}

#[test]
fn moved_added_and_dropped_values_change_nothing() {
    let many = (0..62).map(|number| format!("\"Elf {number}\"\n")).collect::<Vec<_>>().concat();
    for rows in ["\"Undead\"", "\"Zombie\"\n\"Human\"\n\"Undead\"", &format!("{many}\"Human\"\n\"Undead\"")] {
        let (rules, nobody) = (with_races(rows), Target::default());
        assert_eq!(damage(&rules, nobody), 0);
        for &race in Race::ALL {
            let target = nobody.with_race(race).with_allies([race]).with_slain(race, 3);
            assert_eq!(damage(&rules, target), if race == Race::Undead { 305 } else { 2 }, "{race} among {rows}");
        }
    }
}

#[test]
fn a_value_that_has_become_an_alias_counts_as_the_other() {
    let (rules, nobody) = (with_races("\"Human\"\n\"Undead\", \"Zombie\""), Target::default());
    assert_eq!(Race::ALL.iter().map(|&race| damage(&rules, nobody.with_race(race))).collect::<Vec<_>>(), [2, 1, 1]);
    assert_eq!(damage(&rules, nobody.with_allies([Race::Zombie])), 4);
    assert_eq!(damage(&rules, nobody.with_allies([Race::Undead, Race::Zombie])), 4);
    assert_eq!(damage(&rules, nobody.with_allies([Race::Human])), 0);
    assert_eq!(damage(&rules, nobody.with_slain(Race::Zombie, 2).with_slain(Race::Undead, 3)), 500);
    let most = nobody.with_slain(Race::Zombie, u32::MAX).with_slain(Race::Undead, u32::MAX);
    assert_eq!(damage(&rules, most), i32::MAX);
}

#[test]
fn a_fact_that_has_become_an_alias_counts_as_the_other() {
    let nobody = Target::default();
    let rules = merging("[fact_race]", "[fact_disguise]", "Disguise");
    assert_eq!(damage(&rules, nobody.with_disguise(Race::Undead)), 1);
    assert_eq!(damage(&rules, nobody.with_disguise(Race::Undead).with_race(Race::Human)), 2);

    let rules = merging("[fact_allies]", "[fact_friends]", "Friends");
    assert_eq!(damage(&rules, nobody.with_allies([Race::Human]).with_friends([Race::Undead])), 4);

    let rules = merging("[fact_slain]", "[fact_beaten]", "Beaten");
    assert_eq!(damage(&rules, nobody.with_slain(Race::Undead, 2).with_beaten(Race::Undead, 3)), 500);

    let rules = merging("[fact_level]", "[fact_rank]", "Rank");
    assert_eq!([nobody.with_rank(2), nobody.with_rank(2).with_level(3)].map(|each| damage(&rules, each)), [2000, 3000]);

    let rules = merging("[fact_mounted]", "[fact_riding]", "Riding");
    assert_eq!(damage(&rules, nobody.with_mounted(false).with_riding(true)), 8);
}

#[test]
fn an_effect_that_has_become_an_alias_has_the_amount_of_the_other() {
    let (rules, target) = (merging("[effect_damage]", "[effect_harm]", "Harm"), Target::default().with_level(2));
    assert_eq!(rules.amounts(&target).iter().collect::<Vec<_>>(), [(Effect::Damage, 2000), (Effect::Harm, 2000)]);
    assert_eq!(rules.explain(Effect::Harm, &target).count(), 1);
}
