//! An actor's instances as a component.

use std::ops::{Deref, DerefMut};

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use effects_runtime::modifiers::{ModifierRules, Modifiers};

/// The buffs, affixes and auras that are on an entity. It dereferences to the generated `Modifiers`.
///
/// A source is an entity's [`to_bits`](Entity::to_bits), or 0 for none. [`MapEntities`] renames those after a load.
///
/// Time marks it as changed only when an instance ends or loses a stack, since only then can an answer change.
/// Timers that merely run do not.
#[derive(Component, Clone, Debug, Default)]
#[component(map_entities)]
pub struct ActiveModifiers<R: ModifierRules>(pub Modifiers<R>);

impl<R: ModifierRules> MapEntities for ActiveModifiers<R> {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.0
            .map_sources(|source| Entity::try_from_bits(source).map_or(source, |old| mapper.get_mapped(old).to_bits()));
    }
}

impl<R: ModifierRules> From<Modifiers<R>> for ActiveModifiers<R> {
    fn from(modifiers: Modifiers<R>) -> Self {
        Self(modifiers)
    }
}

impl<R: ModifierRules> Deref for ActiveModifiers<R> {
    type Target = Modifiers<R>;

    fn deref(&self) -> &Modifiers<R> {
        &self.0
    }
}

impl<R: ModifierRules> DerefMut for ActiveModifiers<R> {
    fn deref_mut(&mut self) -> &mut Modifiers<R> {
        &mut self.0
    }
}

// A derive would ask the same of `R`.
impl<R: ModifierRules> PartialEq for ActiveModifiers<R> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R: ModifierRules> Eq for ActiveModifiers<R> {}

#[cfg(feature = "serde")]
impl<R: ModifierRules> serde::Serialize for ActiveModifiers<R> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, R: ModifierRules> serde::Deserialize<'de> for ActiveModifiers<R> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Modifiers::deserialize(deserializer).map(Self)
    }
}
