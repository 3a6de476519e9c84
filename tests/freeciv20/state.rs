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

#[test]
fn after_any_steps_the_pools_are_the_unions_of_their_members() {
    let mut game = State::new();
    let players = [(); 6].map(|()| game.add_player());
    let cities = players.map(|player| game.add_city(player));
    let mut seed = 1_u32;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % bound
    };
    for _ in 0..3000 {
        let (player, city) = (players[below(6)], cities[below(6)]);
        let (tech, building) = (Tech::ALL[below(Tech::ALL.len())], Building::ALL[below(Building::ALL.len())]);
        match below(10) {
            0 => game.set_team(player, [None, Some(1), Some(2)][below(3)]),
            1 => game.set_allied(player, players[below(6)], below(3) == 0),
            2 => _ = game.learn(player, tech),
            3..=5 => _ = game.forget(player, tech),
            6 => _ = game.build(city, building),
            7 => _ = game.transfer_city(city, player),
            _ => _ = game.sell(city, building),
        }
        for me in players {
            let union = |is_member: &dyn Fn(_) -> bool| {
                let members = players.into_iter().filter(|&other| is_member(other)).map(|other| game.player(other));
                members.fold((Set::new(), Set::new(), Set::new()), |(techs, buildings, ever), view| {
                    (
                        techs | View::player_techs(&view).unwrap(),
                        buildings | View::player_buildings(&view).unwrap(),
                        ever | View::player_buildings_ever(&view).unwrap(),
                    )
                })
            };
            let view = &game.player(me);
            let team = union(&|other| other == me || (game.team(me).is_some() && game.team(other) == game.team(me)));
            assert_eq!(View::team_techs(view), Some(team.0));
            assert_eq!((View::team_buildings(view), View::team_buildings_ever(view)), (Some(team.1), Some(team.2)));
            let all = union(&|other| game.are_allied(me, other));
            assert_eq!(View::alliance_techs(view), Some(all.0));
            assert_eq!(
                (View::alliance_buildings(view), View::alliance_buildings_ever(view)),
                (Some(all.1), Some(all.2))
            );
        }
    }
}

#[test]
fn a_team_of_hundreds_shares_what_one_member_learns() {
    let mut game = State::new();
    let players: Vec<_> = (0..512).map(|_| game.add_player()).collect();
    for &player in &players {
        game.set_team(player, Some(1));
    }
    game.learn(players[7], Tech::Iron);
    assert!(players.iter().all(|&player| View::team_techs(&game.player(player)) == Some(Set::from([Tech::Iron]))));
}
