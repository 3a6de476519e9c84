//! What a game orders its systems against.

use bevy_ecs::schedule::SystemSet;

/// The plugin's systems. Where a schedule has several of these sets, they run in the order of this list.
///
/// Systems in `Update` and `FixedUpdate` need no ordering: they see the outcome of the same frame or step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectsSystems {
    /// Replaces the [`ActiveRules`](crate::ActiveRules) once their files have changed. It is in `PreUpdate`.
    Load,
    /// Ends what a despawned [`Sustainer`](crate::Sustainer) applied.
    ///
    /// It is in `PreUpdate`, `PostUpdate`, `FixedPreUpdate` and `FixedPostUpdate`.
    Release,
    /// Advances the clocks, and writes the messages. It is in `PreUpdate`, and for fixed clocks in `FixedPreUpdate`.
    ///
    /// A run condition on it stops those clocks, and leaves Bevy's time running.
    Advance,
}
