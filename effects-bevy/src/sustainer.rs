//! Ends modifiers together with their source.

use std::marker::PhantomData;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use effects_runtime::modifiers::ModifierRules;

use crate::messages::{Cause, ModifierEnded};
use crate::modifiers::ActiveModifiers;

/// Marks an entity, such as a totem or a worn ring, whose modifiers end when it is despawned.
///
/// Its modifiers are those whose source is its [`to_bits`](Entity::to_bits), on any actor. They end in the next
/// [`EffectsSystems::Release`](crate::EffectsSystems::Release). Those of an entity without this outlive it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sustainer;

/// The sustainers whose modifiers have yet to end. They are gathered, so that any number cost one pass over the actors.
#[derive(Resource, Default)]
pub(crate) struct Despawned<R: ModifierRules>(EntityHashSet, PhantomData<R>);

pub(crate) fn note_despawn<R: ModifierRules>(despawn: On<Despawn, Sustainer>, mut despawned: ResMut<Despawned<R>>) {
    despawned.0.insert(despawn.entity);
}

pub(crate) fn release<R: ModifierRules>(
    mut despawned: ResMut<Despawned<R>>,
    mut actors: Query<(Entity, &mut ActiveModifiers<R>), Allow<Disabled>>,
    mut endings: MessageWriter<ModifierEnded<R>>,
) {
    if despawned.0.is_empty() {
        return;
    }
    for (entity, mut modifiers) in &mut actors {
        let removed = modifiers.bypass_change_detection().remove_if(|instance| {
            let source = Entity::try_from_bits(instance.source());
            let ends = source.is_some_and(|source| despawned.0.contains(&source));
            if ends {
                let (handle, modifier) = (instance.handle(), instance.modifier());
                endings.write(ModifierEnded { entity, cause: Cause::SourceDespawned, handle, modifier, source });
            }
            ends
        });
        if removed > 0 {
            modifiers.set_changed();
        }
    }
    despawned.0.clear();
}
