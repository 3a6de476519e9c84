//! The plugin and its options.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use bevy_app::{App, FixedPostUpdate, FixedPreUpdate, Plugin, PostUpdate, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use effects_runtime::modifiers::ModifierRules;
use effects_runtime::{Kind, Load};

#[cfg(feature = "asset")]
use crate::files::{self, RulesFiles};
use crate::messages::{ModifierEnded, ModifierPulsed};
use crate::rules::ActiveRules;
use crate::sets::EffectsSystems;
use crate::sustainer::{Despawned, note_despawn, release};
use crate::time::follow_time;

/// The schedule that advances each clock, by the clock's position.
type Clocks = BTreeMap<usize, InternedScheduleLabel>;

/// Brings `R`, the generated `Rules`, into an app. An app may have one for each of its rulesets.
///
/// Clocks need Bevy's `TimePlugin`, which `MinimalPlugins` and `DefaultPlugins` have.
#[derive(Debug)]
#[must_use]
pub struct EffectsPlugin<R: Send + Sync + 'static> {
    /// Only a constructor knows whether `R` has modifiers.
    add_modifiers: Option<fn(&mut App, &Clocks)>,
    clocks: Clocks,
    #[cfg(feature = "asset")]
    files: Option<RulesFiles<R>>,
    rules: PhantomData<R>,
}

impl<R: ModifierRules> EffectsPlugin<R> {
    /// The plugin for rules that have modifiers. For others, use [`without_modifiers`](Self::without_modifiers).
    pub fn new() -> Self {
        Self { add_modifiers: Some(add_modifiers::<R>), ..Self::without_modifiers() }
    }

    /// Advances `clock` in each frame, by 1 for each second of virtual time. Pausing or slowing that does the same to it.
    pub fn with_clock(mut self, clock: R::Clock) -> Self {
        self.clocks.insert(clock.index(), PreUpdate.intern());
        self
    }

    /// As [`with_clock`](Self::with_clock), but in each fixed step, so that the frame rate changes nothing.
    pub fn with_fixed_clock(mut self, clock: R::Clock) -> Self {
        self.clocks.insert(clock.index(), FixedPreUpdate.intern());
        self
    }
}

impl<R: Send + Sync + 'static> EffectsPlugin<R> {
    /// The plugin for rules that have no modifiers.
    pub fn without_modifiers() -> Self {
        Self {
            add_modifiers: None,
            clocks: Clocks::new(),
            #[cfg(feature = "asset")]
            files: None,
            rules: PhantomData,
        }
    }

    /// Loads the rules from assets, and again whenever one of those changes.
    ///
    /// # Panics
    /// When the plugin is added, unless Bevy's `AssetPlugin` was added before it.
    #[cfg(feature = "asset")]
    pub fn with_files(mut self, files: RulesFiles<R>) -> Self {
        self.files = Some(files);
        self
    }
}

impl<R: ModifierRules> Default for EffectsPlugin<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Load> Plugin for EffectsPlugin<R> {
    fn build(&self, app: &mut App) {
        app.init_resource::<ActiveRules<R>>();
        for schedule in [PreUpdate.intern(), FixedPreUpdate.intern()] {
            app.configure_sets(
                schedule,
                (EffectsSystems::Load, EffectsSystems::Release, EffectsSystems::Advance).chain(),
            );
        }
        if let Some(add_modifiers) = self.add_modifiers {
            add_modifiers(app, &self.clocks);
        }
        #[cfg(feature = "asset")]
        if let Some(files) = &self.files {
            files::add(app, files.clone());
        }
    }
}

fn add_modifiers<R: ModifierRules>(app: &mut App, clocks: &Clocks) {
    app.add_message::<ModifierPulsed<R>>().add_message::<ModifierEnded<R>>();
    app.init_resource::<Despawned<R>>().add_observer(note_despawn::<R>);
    for schedule in [PreUpdate.intern(), PostUpdate.intern(), FixedPreUpdate.intern(), FixedPostUpdate.intern()] {
        app.add_systems(schedule, release::<R>.in_set(EffectsSystems::Release));
    }
    for schedule in [PreUpdate.intern(), FixedPreUpdate.intern()] {
        let own = clocks.iter().filter(|&(_, &chosen)| chosen == schedule);
        let own: Vec<_> = own.map(|(&position, _)| R::Clock::ALL[position]).collect();
        if !own.is_empty() {
            app.add_systems(schedule, follow_time::<R>.with_input(own).in_set(EffectsSystems::Advance));
        }
    }
}
