use effects_runtime::{Ruleset, Set, Status};

use crate::city_with;
use crate::rules::{Building, Effect, Fact, Government, Rules, Special, Target, Tech, Terrain};

#[test]
fn amounts_add_up_and_explain_themselves() {
    let (mut game, player, city) = city_with(&[Building::Shrine]);
    assert_eq!(Effect::MakeContent.amount(&game.city(city)), 1);
    game.learn(player, Tech::Stargazing);
    assert_eq!(Effect::amounts(&game.city(city))[Effect::MakeContent], 2);
    assert_eq!(Effect::MakeContent.amount(&game.player(player)), 0);

    let parts: Vec<_> = Effect::MakeContent.explain(&game.city(city)).collect();
    assert_eq!(parts.iter().map(ToString::to_string).collect::<Vec<_>>(), ["+1 Shrine", "+1 Shrine, with Stargazing"]);
    assert_eq!((parts[1].source(), parts[1].applied(), parts[1].status()), ("Shrine", 1, Status::Applied));
    assert_eq!(parts[1].value(), 1);
    assert_eq!(parts[1].place().to_string(), "buildings.ruleset:46:5");
}

#[test]
fn each_requirement_type_gates_its_row() {
    let (mut game, player, city) =
        city_with(&[Building::Seat, Building::Shrine, Building::OldWall, Building::_3rdRome]);
    assert_eq!(Effect::CorruptPct.amount(&game.city(city)), 0);
    game.set_government(player, Government::Senate);
    assert_eq!(Effect::CorruptPct.amount(&game.city(city)), 40);
    assert_eq!(Effect::MakeContent.amount(&game.city(city)), 5);

    let tile = Target::of(&game.city(city)).with_terrain(Terrain::Sea).with_specials([Special::Road]);
    assert_eq!((Effect::FoodAddTile.amount(&tile), Effect::TradeIncTile.amount(&tile)), (1, -32767));
    assert_eq!(Effect::FoodAddTile.amount(&tile.with_terrain(Terrain::Hill)), 0);
}

#[test]
fn a_local_row_needs_its_building_as_the_target() {
    let (game, _, city) = city_with(&[Building::Self_]);
    assert_eq!(Effect::SsStructural.amount(&game.city(city)), 0);
    assert_eq!(Effect::SsStructural.amount(&Target::of(&game.city(city)).with_building(Building::Self_)), 1);
}

#[test]
fn anyone_makes_a_wonder_obsolete_but_only_its_owner_a_building() {
    let (mut game, player, city) = city_with(&[Building::SeedVault, Building::OldWall]);
    let rival = game.add_player();
    game.learn(rival, Tech::Steam);
    assert_eq!((Effect::GrowthFood.amount(&game.city(city)), Effect::LandDefend.amount(&game.city(city))), (0, 100));
    assert!(Building::SeedVault.is_obsolete(&game.city(city)) && !Building::OldWall.is_obsolete(&game.city(city)));
    game.learn(player, Tech::Steam);
    assert_eq!(Effect::LandDefend.amount(&game.city(city)), 0);
}

#[test]
fn a_building_that_needs_a_removed_tech_never_counts() {
    let (game, _, city) = city_with(&[Building::Still]);
    assert_eq!(Effect::TaxBonus.amount(&game.city(city)), 0);
    assert!(Building::Still.is_removed() && Tech::Alchemy.is_removed());
    assert_eq!(Building::Still.obsolete_by(), None);
}

#[test]
fn an_earlier_building_of_a_group_makes_a_later_one_redundant() {
    let (mut game, _, city) = city_with(&[]);
    assert_eq!(Building::GrainLoft.would_give(&game.city(city))[Effect::GrowthFood], 50);
    assert!(!Building::GrainLoft.is_redundant(&game.city(city)));

    game.build(city, Building::SeedVault).unwrap();
    assert_eq!(Building::GrainLoft.would_give(&game.city(city))[Effect::GrowthFood], 0);
    assert!(Building::GrainLoft.is_redundant(&game.city(city)));
    assert!(!Building::Khram.is_redundant(&game.city(city)), "it has no rules");
    assert_eq!(Effect::GrowthFood.amount(&game.city_with(city, Building::GrainLoft)), 60);
}

#[test]
fn missing_facts_are_named() {
    let (game, _, city) = city_with(&[]);
    assert_eq!(Effect::FoodAddTile.missing_facts(&game.city(city)), Set::from([Fact::Terrain]));
    assert_eq!(Effect::FoodAddTile.missing_facts(&Target::default()), Effect::FoodAddTile.facts());
    assert!(Effect::Airlift.missing_facts(&Target::default()).is_empty());
}

#[test]
fn tables_describe_the_ruleset() {
    assert_eq!(Effect::ALL.len(), 67);
    assert_eq!((Building::Shrine.cost(), Building::Shrine.upkeep(), Building::Seat.cost()), (30, 1, 0));
    assert_eq!(Building::OldWall.required_tech(), Some(Tech::Stargazing));
    assert_eq!(Building::OldWall.required_building(), Some(Building::Shrine));
    assert_eq!(Tech::Steam.required_techs(), Set::from([Tech::Iron]));
    assert_eq!(Government::Crown.required_tech(), Some(Tech::Iron));
    assert_eq!(Effect::CorruptPct.rules()[1].to_string(), "+20 Seat, under Crown");
    assert_eq!(Tech::Stargazing.effects(), Set::from([Effect::MakeContent]));
    assert_eq!(Fact::Specials.effects(), Set::from([Effect::TradeIncTile]));
}

#[test]
fn names_go_both_ways() {
    assert_eq!(format!("{0} {0:?}", Building::ASmithsTradingCo), "A.Smith's Trading Co. ASmithsTradingCo");
    assert_eq!((Building::Khram.rule_name(), Building::Cafe.label()), ("Храм", "Café"));
    assert_eq!("make_content".parse(), Ok(Effect::MakeContent));
    assert_eq!("Moon".parse::<Terrain>().unwrap_err().to_string(), "the ruleset has no Terrain of that name");
}

#[test]
fn code_can_be_generic_over_rulesets() {
    fn total<R: Ruleset>(target: &R::Target) -> i32 {
        R::BUILT_IN.amounts(target).iter().map(|(_, amount)| amount).sum()
    }
    assert_eq!(total::<Rules>(&Target::default().with_city_buildings([Building::OldWall, Building::Seat])), 101);
}

#[test]
fn lookups_allocate_nothing() {
    let (game, _, city) = city_with(Building::ALL);
    let mut total = 0;
    let used = allocation_counter::measure(|| {
        let target = Target::of(&game.city(city)).with_terrain(Terrain::Sea);
        for &effect in Effect::ALL {
            total += i64::from(effect.amount(&game.city(city)) + Effect::amounts(&target)[effect]);
            total += effect.explain(&target).map(|part| part.applied()).sum::<i64>();
        }
    });
    assert!(total > 0);
    assert_eq!(used.count_total, 0);
    assert_eq!(allocation_counter::measure(|| drop(game.clone())).count_total.min(1), 1, "the counter counts");
}
