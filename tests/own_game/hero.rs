//! A small role-playing ruleset, with `Facts` on the game's own struct.

pub mod rules {
    effects_macros::effects!("tests/own_game/rulesets/hero.ruleset");
}
use rules::{Effect, Facts, Item, Race, Target};

pub struct Hero {
    pub rings: u32,
    pub foe: Option<Race>,
}

impl Facts for Hero {
    fn equipped(&self, item: Item) -> Option<u32> {
        Some(match item {
            Item::OakShield => 1,
            Item::TowerShield => 0,
            Item::RingOfMight => self.rings,
        })
    }

    fn race(&self) -> Option<Race> {
        Some(Race::Human)
    }

    fn foe_race(&self) -> Option<Race> {
        self.foe
    }
}

#[test]
fn rings_feed_strength_which_feeds_damage() {
    let amounts =
        |rings, foe| Effect::amounts(&Hero { rings, foe }).iter().map(|(_, amount)| amount).collect::<Vec<_>>();
    assert_eq!(amounts(0, None), [10, 10, 15]);
    assert_eq!(amounts(2, Some(Race::Human)), [14, 10, 21]);
    // 14 * 1.5 * 150% is 31.5.
    assert_eq!(amounts(2, Some(Race::Demon)), [14, 10, 31]);
    assert_eq!(amounts(u32::MAX, Some(Race::Undead)), [i32::MAX, 10, i32::MAX]);
}

#[test]
fn a_role_is_a_fact_of_its_own() {
    assert_eq!(Effect::Damage.amount(&Target::default().with_race(Race::Undead)), 15);
    assert_eq!(Effect::Damage.amount(&Target::default().with_foe_race(Race::Undead)), 22);
}

#[test]
fn an_explanation_is_worded_for_players() {
    let hero = Hero { rings: 2, foe: Some(Race::Demon) };
    let lines = |effect: Effect| effect.explain(&hero).map(|part| part.to_string()).collect::<Vec<_>>();
    assert_eq!(lines(Effect::Strength), ["+10 base", "+4 Ring of Might"]);
    assert_eq!(lines(Effect::Armor), ["+10 Oak Shield"]);
    assert_eq!(lines(Effect::Damage), ["+21 Strength", "+50% Holy wrath"]);
}
