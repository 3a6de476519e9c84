//! The orders in which the specification applies effects.

use example_game::mechanics::output::tile_output;
use example_game::rules::{Building, Government, Tech, Terrain};
use example_game::unit::UnitKind;

use crate::scene::Scene;

#[test]
fn add_comes_before_inc() {
    let mut scene = Scene::new();
    scene.on(Terrain::Ocean, &[]).sized(1);
    let bare = scene.ledger().shields.base;
    assert_eq!(scene.with(Building::Toolmaker).ledger().shields.base, bare, "Inc needs a shield to build on");
    assert_eq!(scene.with(Building::TideMill).ledger().shields.base, bare + 2, "Add has given it one");
}

#[test]
fn per_comes_after_add_and_inc() {
    assert_eq!(tile_output(1, 1, 2, 50), 6);
}

/// Four content citizens, two of whom a unit in the field then upsets.
fn city_at_war() -> Scene {
    let mut scene = Scene::new();
    scene.under(Government::Federation).sized(4).away(1);
    assert_eq!(scene.unhappy(), 2);
    scene
}

#[test]
fn make_content_comes_before_military_unhappiness() {
    assert_eq!(city_at_war().knowing(&[Tech::Stargazing]).with(Building::Shrine).unhappy(), 2);
}

#[test]
fn force_content_comes_after_military_unhappiness() {
    assert_eq!(city_at_war().with(Building::Carillon).unhappy(), 0);
}

#[test]
fn martial_law_comes_before_military_unhappiness() {
    let mut scene = Scene::new();
    scene.under(Government::Kingdom).train(UnitKind::Militia);
    assert_eq!(scene.unhappy(), 4 - 1, "it calms a citizen who was born unhappy");
    assert_eq!(scene.sized(4).away(1).unhappy(), 1, "but not one whom the war upsets");
}
