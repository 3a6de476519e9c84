use serde_json::{Value, json};

use crate::city_with;
use crate::rules::{Building, Effect, Government, State, Target, Tech};

mod reordered {
    effects_macros::effects!("tests/freeciv20/reordered/buildings.ruleset");
}

/// Games that were saved in this form must open in every release, so never edit it.
const VERSION_1: &str = include_str!("state-v1.json");

fn the_saved_game() -> State {
    let (mut game, player, ruin) = city_with(&[Building::SkyDial]);
    let (ally, city) = (game.add_player(), game.add_city_on(player, 3));
    game.destroy_city(ruin).unwrap();
    game.build(city, Building::Shrine).unwrap();
    game.build(city, Building::SeedVault).unwrap();
    game.set_government(player, Government::Crown);
    game.set_team(player, Some(4));
    game.set_allied(ally, player, true);
    game.learn(player, Tech::Stargazing);
    game.learn(ally, Tech::Iron);
    game.forget(ally, Tech::Iron);
    game
}

#[test]
fn version_1_opens_whole() {
    let (opened, played) = (serde_json::from_str::<State>(VERSION_1).unwrap(), the_saved_game());
    assert_eq!(opened, played);
    for city in played.cities() {
        assert_eq!(Target::of(&opened.city(city)), Target::of(&played.city(city)));
    }
    assert_eq!(serde_json::to_value(played).unwrap(), serde_json::from_str::<Value>(VERSION_1).unwrap());
}

#[test]
fn a_saved_game_opens_after_the_ruleset_is_reordered_and_extended() {
    let game: reordered::State = serde_json::from_str(VERSION_1).unwrap();
    let amounts = reordered::Effect::amounts(&game.city(game.cities().next().unwrap()));
    assert_eq!((amounts[reordered::Effect::MakeContent], amounts[reordered::Effect::EnableSpace]), (7, 1));
}

#[test]
fn a_damaged_file_is_refused_with_the_reason() {
    let second_vault = json!({ "owner": 0, "continent": 0, "buildings": ["Seed Vault"] });
    for (pointer, value, reason) in [
        ("/format_version", json!(2), "has format version 2"),
        ("/players/0/techs/0", json!("Flight"), "no Tech named \"Flight\""),
        ("/players/0/techs/0", json!("Steam"), "knows Steam, which was never discovered"),
        ("/cities/1/owner", json!(9), "there is no player 9"),
        ("/cities/1/owner", json!(1), "has Shrine, which they never had"),
        ("/cities/0", second_vault, "Seed Vault is a great wonder, and another city has it"),
        ("/alliances/0/1", json!(u64::MAX), "there is no player"),
        ("/alliances/0/1", json!(0), "their own ally"),
        ("/cities/1", json!({ "owner": 0 }), "missing field `continent`"),
    ] {
        let mut file: Value = serde_json::from_str(VERSION_1).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<State>(file).unwrap_err().to_string();
        assert!(error.contains(reason), "{pointer}: {error}");
    }
    assert!((0..VERSION_1.trim_end().len()).all(|length| serde_json::from_str::<State>(&VERSION_1[..length]).is_err()));
}

#[test]
fn enums_are_saved_by_rule_name() {
    assert_eq!(json!([Effect::MakeContent]), json!(["Make_Content"]));
    assert_eq!(serde_json::from_value::<Building>(json!("3rd Rome")).unwrap(), Building::_3rdRome);
}
