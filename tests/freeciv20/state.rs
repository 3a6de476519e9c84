use effects_runtime::{Set, StateError, View};

use crate::city_with;
use crate::rules::{Building, Effect, Facts, State, Target, Tech};

#[test]
fn a_wonder_reaches_its_continent_its_player_or_the_world() {
    let (mut game, player, _) = city_with(&[Building::SeedVault, Building::SkyDial]);
    let rival = game.add_player();
    let cities = [game.add_city(player), game.add_city_on(player, 7), game.add_city(rival)];
    let amounts = |effect: Effect| cities.map(|city| effect.amount(&game.city(city)));
    assert_eq!(amounts(Effect::MakeHappy), [2, 0, 0]);
    assert_eq!(amounts(Effect::GrowthFood), [60, 60, 0]);
    assert_eq!(amounts(Effect::RevealMap), [1, 1, 1]);
}

#[test]
fn a_surviving_effect_outlasts_its_city() {
    let (mut game, player, city) = city_with(&[Building::SkyDial]);
    assert_eq!(game.destroy_city(city), Ok(Set::from([Building::SkyDial])));
    assert_eq!(
        (Effect::EnableSpace.amount(&game.player(player)), Effect::RevealMap.amount(&game.player(player))),
        (1, 0)
    );
    assert_eq!((game.cities().count(), game.owner(city), game.city(city).city_buildings()), (0, None, None));
    assert_ne!(game.add_city(player), city, "ids are never reused");
}

#[test]
fn a_refused_step_changes_nothing() {
    let (mut game, player, city) = city_with(&[Building::Shrine, Building::SeedVault, Building::SkyDial]);
    let (other, gone) = (game.add_city(player), game.add_city(player));
    game.destroy_city(gone).unwrap();
    game.sell(city, Building::SkyDial).unwrap();
    let stranger = game.clone().add_player();
    let before = game.clone();

    assert!(matches!(game.build(city, Building::Shrine), Err(StateError::AlreadyBuilt { building: "Shrine", .. })));
    assert!(matches!(
        game.build(other, Building::SeedVault),
        Err(StateError::WonderStands { building: "Seed Vault", .. })
    ));
    assert!(matches!(
        game.build(other, Building::SkyDial),
        Err(StateError::WonderDestroyed { building: "Sky Dial", .. })
    ));
    assert!(matches!(game.build(gone, Building::Shrine), Err(StateError::NoSuchCity { city, .. }) if city == gone));
    assert!(matches!(game.sell(other, Building::Shrine), Err(StateError::NotBuilt { building: "Shrine", .. })));
    assert!(matches!(game.destroy_city(gone), Err(StateError::NoSuchCity { city, .. }) if city == gone));
    assert!(
        matches!(game.transfer_city(city, stranger), Err(StateError::NoSuchPlayer { player, .. }) if player == stranger)
    );
    assert_eq!(game, before);
    assert_eq!(Target::of(&game.city(other)), Target::of(&before.city(other)));
}

#[test]
fn a_captured_city_loses_its_seat_and_takes_its_wonder_along() {
    let (mut game, player, city) = city_with(&[Building::Seat, Building::SeedVault]);
    let rival = game.add_player();
    let (left_behind, joined) = (game.add_city(player), game.add_city(rival));
    assert_eq!(game.transfer_city(city, rival), Ok(Set::from([Building::Seat])));
    assert_eq!([left_behind, joined].map(|city| Effect::MakeHappy.amount(&game.city(city))), [0, 2]);
    assert_eq!(game.cities_of(rival).collect::<Vec<_>>(), [city, joined]);
}

#[test]
fn a_set_keeps_a_value_until_its_last_holder_loses_it() {
    let (mut game, player, city) = city_with(&[Building::Shrine]);
    let (other, rival) = (game.add_city(player), game.add_player());
    game.build(other, Building::Shrine).unwrap();
    game.sell(city, Building::Shrine).unwrap();
    assert_eq!(game.player(player).player_buildings(), Some(Set::from([Building::Shrine])));
    game.sell(other, Building::Shrine).unwrap();
    assert_eq!(game.world().world_buildings(), Some(Set::new()));

    assert!(game.learn(player, Tech::Iron) && game.learn(rival, Tech::Iron) && !game.learn(rival, Tech::Iron));
    assert!(game.forget(player, Tech::Iron) && !game.forget(player, Tech::Iron));
    assert_eq!(game.world().world_techs(), Some(Set::from([Tech::Iron])));
}

#[test]
fn teams_and_alliances_pool_what_their_members_have() {
    let mut game = State::new();
    let [me, mate, ally, allys_ally] = [(); 4].map(|()| game.add_player());
    game.learn(mate, Tech::Iron);
    game.set_team(me, Some(1));
    game.set_team(mate, Some(1));
    game.set_allied(me, ally, true);
    game.set_allied(ally, allys_ally, true);
    game.learn(ally, Tech::Steam);
    game.learn(allys_ally, Tech::Stargazing);
    assert_eq!(View::team_techs(&game.player(me)), Some(Set::from([Tech::Iron])));
    assert_eq!(View::alliance_techs(&game.player(me)), Some(Set::from([Tech::Iron, Tech::Steam])));

    game.set_team(mate, None);
    game.set_allied(ally, me, false);
    assert_eq!(View::alliance_techs(&game.player(me)), Some(Set::new()));
}
