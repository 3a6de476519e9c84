//! What the plugin tells a game.

use bevy_ecs::prelude::*;
use effects_runtime::Fixed;
use effects_runtime::modifiers::{Ending, Handle, ModifierRules};

/// An `every` of a modifier came round, once or several times.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ModifierPulsed<R: ModifierRules> {
    /// The entity that the modifier is on.
    pub entity: Entity,
    /// What the rules call the pulse: the `Hurt` of `every 1 Second: Hurt 5`.
    pub kind: R::Pulse,
    /// The amounts of all `count` pulses together.
    pub total: Fixed,
    /// How many pulses there were. It is above 1 if the step of time was longer than their period.
    pub count: u64,
    /// The instance.
    pub handle: Handle,
    /// Its modifier and arguments.
    pub modifier: R::Modifier,
    /// The entity that applied it, which may have been despawned since.
    pub source: Option<Entity>,
}

/// An instance ended by itself. There is no message for one that the game removes.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ModifierEnded<R: ModifierRules> {
    /// The entity that it was on.
    pub entity: Entity,
    /// What ended it.
    pub cause: Cause,
    /// The handle that it had.
    pub handle: Handle,
    /// Its modifier and arguments.
    pub modifier: R::Modifier,
    /// The entity that applied it, which may have been despawned since.
    pub source: Option<Entity>,
}

/// What ended an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A clock did.
    Time(Ending),
    /// Its source was a [`Sustainer`](crate::Sustainer), and was despawned.
    SourceDespawned,
}
