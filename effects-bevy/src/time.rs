//! Advances clocks, and turns what happens into messages.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use effects_runtime::modifiers::{Ended, Event, ModifierRules, Pulse, Time};

use crate::messages::{Cause, ModifierEnded, ModifierPulsed};
use crate::modifiers::ActiveModifiers;
use crate::rules::ActiveRules;

/// A system parameter that advances a clock which the game counts itself, such as turns or hits taken.
///
/// ```
/// # mod rules { effects_macros::effects!("assets/hero.rules"); }
/// # use bevy_ecs::prelude::*;
/// # use effects_bevy::prelude::*;
/// # use rules::{Clock, Rules};
/// fn end_turn(mut timekeeper: Timekeeper<Rules>, mut actors: Query<(Entity, &mut ActiveModifiers<Rules>)>) {
///     for (entity, mut modifiers) in &mut actors {
///         timekeeper.advance(entity, &mut modifiers, Clock::Turn, 1);
///     }
/// }
/// # fn main() { bevy_ecs::system::assert_is_system(end_turn); }
/// ```
#[derive(SystemParam)]
pub struct Timekeeper<'w, R: ModifierRules> {
    rules: Res<'w, ActiveRules<R>>,
    pulses: MessageWriter<'w, ModifierPulsed<R>>,
    endings: MessageWriter<'w, ModifierEnded<R>>,
}

impl<R: ModifierRules> Timekeeper<'_, R> {
    /// Lets time pass for the `modifiers` of `entity`, and writes a message for each pulse and ending.
    pub fn advance(
        &mut self,
        entity: Entity,
        modifiers: &mut Mut<ActiveModifiers<R>>,
        clock: R::Clock,
        time: impl Into<Time>,
    ) {
        // Time only ever takes stacks away, so nothing else can change an answer.
        let losses_before = modifiers.store().losses();
        self.rules.advance(modifiers.bypass_change_detection(), clock, time, |event| match event {
            Event::Pulse(pulse @ Pulse { kind, count, handle, modifier, source, .. }) => {
                let (total, source) = (pulse.total(), Entity::try_from_bits(source));
                self.pulses.write(ModifierPulsed { entity, kind, total, count, handle, modifier, source });
            }
            Event::Ended(Ended { why, handle, modifier, source, .. }) => {
                let (cause, source) = (Cause::Time(why), Entity::try_from_bits(source));
                self.endings.write(ModifierEnded { entity, cause, handle, modifier, source });
            }
            _ => {}
        });
        if modifiers.store().losses() != losses_before {
            modifiers.set_changed();
        }
    }
}

impl<R: ModifierRules> std::fmt::Debug for Timekeeper<'_, R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Timekeeper").finish_non_exhaustive()
    }
}

/// Advances `clocks` by Bevy's time, which is the virtual time in a frame and the fixed time in a step.
///
/// Clocks keep nanoseconds, as a `Duration` does, so nothing is rounded.
pub(crate) fn follow_time<R: ModifierRules>(
    InMut(clocks): InMut<Vec<R::Clock>>,
    time: Res<bevy_time::Time>,
    mut timekeeper: Timekeeper<R>,
    mut actors: Query<(Entity, &mut ActiveModifiers<R>)>,
) {
    for (entity, mut modifiers) in &mut actors {
        for &clock in &*clocks {
            timekeeper.advance(entity, &mut modifiers, clock, time.delta());
        }
    }
}
