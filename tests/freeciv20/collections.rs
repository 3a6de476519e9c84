//! Sets and amounts, as collections of a kind's values.

use effects_runtime::{Kind, Set};

use crate::city_with;
use crate::rules::{Building, Effect, Tech};

#[test]
fn a_subset_has_no_value_that_the_other_set_lacks() {
    let [none, iron, steam, both] = [&[][..], &[Tech::Iron], &[Tech::Steam], &[Tech::Iron, Tech::Steam]]
        .map(|techs| techs.iter().copied().collect::<Set<_>>());
    assert_eq!([none, iron, steam, both].map(|set| set.is_subset(&iron)), [true, true, false, false]);
    assert!(steam.is_subset(&both));
}

#[test]
fn amounts_iterate_over_every_effect_in_order() {
    let (game, _, city) = city_with(&[Building::SeedVault]);
    let expected: Vec<_> = Effect::ALL.iter().map(|&effect| (effect, effect.amount(&game.city(city)))).collect();
    let amounts = Effect::amounts(&game.city(city));
    assert_eq!(Vec::from_iter(&amounts), expected);
    assert_eq!(amounts.iter().len(), Effect::ALL.len());
}

#[test]
fn generic_code_can_parse_any_kind() {
    fn parse<K: Kind>(name: &str) -> Option<K> {
        name.parse().ok()
    }
    assert_eq!([parse("Iron"), parse("Bronze Age")], [Some(Tech::Iron), None]);
}
