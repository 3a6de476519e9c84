//! A fighter's components, and what the rules read of them.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use effects_bevy::prelude::*;
use effects_runtime::Fixed;
use serde::{Deserialize, Serialize};

use crate::rules::{Facts, Modifiers, Rules, Weapon};

/// What stays the same through a fight. Fighters act in this type's order, since a query's order changes with a load.
#[derive(Component, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[require(ActiveModifiers<Rules>)]
pub struct Fighter {
    pub name: String,
    pub crew: Crew,
    pub level: i32,
    pub weapon: Weapon,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Crew {
    Gulls,
    Crabs,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Body {
    /// In paces along the pier.
    pub place: i16,
    /// Health is not stored, so tuning `MaxHealth` takes effect in the middle of a fight.
    pub wounds: Fixed,
    /// The seconds until the next move.
    pub rest: Fixed,
}

/// Sings a shanty to the crew. It ends with the singer, who is a [`Sustainer`].
#[derive(Component)]
#[require(Sustainer)]
pub struct Bosun;

#[derive(QueryData)]
pub struct Actor {
    pub entity: Entity,
    pub fighter: &'static Fighter,
    pub body: &'static Body,
    pub modifiers: &'static ActiveModifiers<Rules>,
    pub is_bosun: Has<Bosun>,
}

impl Facts for ActorItem<'_, '_> {
    fn level(&self) -> i32 {
        self.fighter.level
    }

    fn held(&self) -> Weapon {
        self.fighter.weapon
    }

    fn modifiers(&self) -> &Modifiers {
        self.modifiers
    }
}

impl ActorItem<'_, '_> {
    pub fn paces_to(&self, other: &Self) -> i32 {
        self.body.place.abs_diff(other.body.place).into()
    }
}

pub fn in_order<'a, 's>(actors: &'a Query<'_, 's, Actor>) -> Vec<ActorItem<'a, 's>> {
    let mut actors: Vec<_> = actors.iter().collect();
    actors.sort_by_key(|actor| actor.fighter);
    actors
}

pub fn spawn_crews(world: &mut World) {
    let mut spawn = |name: &str, crew, level, weapon, place| {
        let fighter = Fighter { name: name.to_owned(), crew, level, weapon };
        world.spawn((fighter, Body { place, ..Body::default() })).id()
    };
    spawn("Ada", Crew::Gulls, 4, Weapon::GuttingKnife, 1);
    spawn("Bram", Crew::Crabs, 4, Weapon::Oar, 8);
    spawn("Edda", Crew::Gulls, 3, Weapon::Oar, 2);
    spawn("Finn", Crew::Crabs, 4, Weapon::StingrayBarb, 9);
    let bosuns =
        [spawn("Cora", Crew::Gulls, 5, Weapon::BoatHook, 0), spawn("Dov", Crew::Crabs, 5, Weapon::BoatHook, 10)];
    for bosun in bosuns {
        world.entity_mut(bosun).insert(Bosun);
    }
}
