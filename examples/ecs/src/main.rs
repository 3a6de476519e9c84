//! The rules of the `fight` example in an ECS: `Facts` reads a query's components, and copies nothing.

mod rules {
    effects_macros::effects!("../rulesets");
}

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use rules::{Effect, Facts, Item, Race, Rules};

#[derive(Component)]
struct Ancestry(Race);

#[derive(Component)]
struct Equipment(Vec<Item>);

#[derive(Component)]
struct Wounds(i32);

#[derive(Component)]
struct Foe(Entity);

#[derive(Component)]
struct Fallen;

/// A game that reloads its rules replaces this.
#[derive(Resource)]
struct RulesInUse(Rules);

/// Who is hit, and how hard.
#[derive(Resource, Default)]
struct Blows(Vec<(Entity, i32)>);

/// All that the rules read of one entity.
#[derive(QueryData)]
struct Fighter {
    ancestry: &'static Ancestry,
    equipment: Option<&'static Equipment>,
    wounds: &'static Wounds,
}

/// A fighter, and its foe if it has one.
struct Facing<'a, 'w, 's>(&'a FighterItem<'w, 's>, Option<&'a FighterItem<'w, 's>>);

impl Facts for Facing<'_, '_, '_> {
    fn equipped(&self, item: Item) -> Option<u32> {
        let worn = self.0.equipment.iter().flat_map(|equipment| &equipment.0);
        Some(worn.map(|&worn| u32::from(worn == item)).sum())
    }

    fn race(&self) -> Option<Race> {
        Some(self.0.ancestry.0)
    }

    fn foe_race(&self) -> Option<Race> {
        self.1.map(|foe| foe.ancestry.0)
    }

    fn wounds(&self) -> Option<i32> {
        Some(self.0.wounds.0)
    }
}

#[expect(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]
fn strike(
    rules: Res<RulesInUse>,
    attackers: Query<(Fighter, &Foe)>,
    fighters: Query<Fighter>,
    mut blows: ResMut<Blows>,
) {
    for (attacker, foe) in &attackers {
        let Ok(defender) = fighters.get(foe.0) else { continue };
        let damage = rules.0.amount(Effect::Damage, &Facing(&attacker, Some(&defender)));
        let armor = rules.0.amount(Effect::Armor, &Facing(&defender, Some(&attacker)));
        blows.0.push((foe.0, damage * (100 - armor) / 100));
    }
}

fn wound(mut blows: ResMut<Blows>, mut wounds: Query<&mut Wounds>) {
    for (entity, blow) in blows.0.drain(..) {
        if let Ok(mut wounds) = wounds.get_mut(entity) {
            wounds.0 += blow;
        }
    }
}

#[expect(clippy::needless_pass_by_value, reason = "systems take their parameters by value")]
fn fall(rules: Res<RulesInUse>, fighters: Query<(Entity, Fighter)>, mut commands: Commands) {
    for (entity, fighter) in &fighters {
        if fighter.wounds.0 >= rules.0.amount(Effect::Health, &Facing(&fighter, None)) {
            commands.entity(entity).insert(Fallen);
        }
    }
}

/// Fights until someone falls, and gives each fighter's race, wounds and whether it fell.
fn fight() -> Vec<(Race, i32, bool)> {
    let mut world = World::new();
    world.insert_resource(RulesInUse(Rules::BUILT_IN));
    world.init_resource::<Blows>();
    let items = vec![Item::OakShield, Item::TowerShield, Item::RingOfMight, Item::RingOfMight, Item::HolySymbol];
    let knight = world.spawn((Ancestry(Race::Human), Equipment(items), Wounds(0))).id();
    let demon = world.spawn((Ancestry(Race::Demon), Wounds(0), Foe(knight))).id();
    world.entity_mut(knight).insert(Foe(demon));

    let mut round = Schedule::default();
    round.add_systems((strike, wound, fall).chain());
    while world.query::<&Fallen>().iter(&world).next().is_none() {
        round.run(&mut world);
    }
    let mut fighters = world.query::<(&Ancestry, &Wounds, Has<Fallen>)>();
    let outcomes = fighters.iter_many(&world, [knight, demon]);
    outcomes.map(|(ancestry, wounds, has_fallen)| (ancestry.0, wounds.0, has_fallen)).collect()
}

fn main() {
    for (race, wounds, has_fallen) in fight() {
        println!("The {race} {} with {wounds} wounds.", if has_fallen { "falls" } else { "stands" });
    }
}

#[test]
fn the_demon_falls_in_the_fourth_round() {
    // The knight deals 31 a round. The demon deals 18, and 22 once it has 50 wounds.
    assert_eq!(fight(), [(Race::Human, 80, false), (Race::Demon, 124, true)]);
}
