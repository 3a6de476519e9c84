//! The rules as a resource.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use effects_runtime::modifiers::ModifierRules;

use crate::modifiers::ActiveModifiers;

/// The rules in use. It dereferences to `R`, the generated `Rules`.
///
/// They are the built-in ones until others are loaded or assigned. `resource_changed` tells when that happens.
#[derive(Resource, Clone, Debug, Default)]
pub struct ActiveRules<R: Send + Sync + 'static>(pub R);

impl<R: ModifierRules> ActiveRules<R> {
    /// As [`set_aura`](ModifierRules::set_aura), but it marks the component as changed only if it changed.
    ///
    /// It says whether it did.
    pub fn update_aura(
        &self,
        modifiers: &mut Mut<ActiveModifiers<R>>,
        source: Entity,
        aura: impl IntoIterator<Item = R::Modifier>,
    ) -> bool {
        let has_changed = self.0.set_aura(modifiers.bypass_change_detection(), source.to_bits(), aura);
        if has_changed {
            modifiers.set_changed();
        }
        has_changed
    }
}

impl<R: Send + Sync + 'static> Deref for ActiveRules<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.0
    }
}

impl<R: Send + Sync + 'static> DerefMut for ActiveRules<R> {
    fn deref_mut(&mut self) -> &mut R {
        &mut self.0
    }
}
