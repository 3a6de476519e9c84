//! Another crate's derive, on the generated enums.

use clap::ValueEnum;

mod rules {
    effects_macros::effects!("tests/derives.ruleset", derives = [clap::ValueEnum], allow = [warnings]);
}
use rules::{Effect, Item};

#[test]
fn the_kinds_and_the_effects_get_an_extra_derive() {
    assert_eq!(Item::from_str("oak-shield", false), Ok(Item::OakShield));
    assert_eq!(Effect::from_str("armor", false), Ok(Effect::Armor));
}
