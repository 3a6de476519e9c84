//! A fight as data. Modifiers are saved by name, so a save outlives changes to the rules.

use bevy_ecs::entity::{EntityHashMap, MapEntities, SceneEntityMapper};
use bevy_ecs::prelude::*;
use effects_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bout::Bout;
use crate::fighter::{Actor, Body, Bosun, Fighter};
use crate::rules::Rules;

#[derive(Serialize, Deserialize)]
pub struct Save {
    bout: Bout,
    fighters: Vec<SavedFighter>,
}

#[derive(Serialize, Deserialize)]
struct SavedFighter {
    /// The bits of its entity, by which modifiers know their source.
    id: u64,
    fighter: Fighter,
    body: Body,
    modifiers: ActiveModifiers<Rules>,
    is_bosun: bool,
}

impl Save {
    pub fn of(world: &mut World) -> Self {
        let mut actors = world.query::<Actor>();
        let fighters = actors.iter(world).map(|actor| SavedFighter {
            id: actor.entity.to_bits(),
            fighter: actor.fighter.clone(),
            body: actor.body.clone(),
            modifiers: actor.modifiers.clone(),
            is_bosun: actor.is_bosun,
        });
        Self { bout: world.resource::<Bout>().clone(), fighters: fighters.collect() }
    }

    pub fn spawn(self, world: &mut World) {
        world.insert_resource(self.bout);
        let entities: Vec<_> = self.fighters.iter().map(|_| world.spawn_empty().id()).collect();
        let ids = self.fighters.iter().zip(&entities);
        let mut new_ids: EntityHashMap<_> =
            ids.filter_map(|(saved, &new)| Some((Entity::try_from_bits(saved.id)?, new))).collect();
        // This mapper gives a poisoner who has since fallen an id that no entity will have.
        SceneEntityMapper::world_scope(&mut new_ids, world, |world, mapper| {
            for (mut saved, entity) in self.fighters.into_iter().zip(entities) {
                saved.modifiers.map_entities(mapper);
                let mut entity = world.entity_mut(entity);
                entity.insert((saved.fighter, saved.body, saved.modifiers));
                if saved.is_bosun {
                    entity.insert(Bosun);
                }
            }
        });
    }
}
