//! A Bevy plugin for rules that the `effects` compiler has built.
//!
//! ```
//! mod rules {
//!     effects_macros::effects!("assets/hero.rules");
//! }
//! use bevy_app::App;
//! use bevy_time::TimePlugin;
//! use effects_bevy::EffectsPlugin;
//! use rules::{Clock, Rules};
//!
//! # fn main() {
//! App::new().add_plugins((TimePlugin, EffectsPlugin::<Rules>::new().with_clock(Clock::Second))).update();
//! # }
//! ```
//!
//! [`EffectsPlugin`] keeps the rules in the resource [`ActiveRules`]. An actor keeps its buffs in the component
//! [`ActiveModifiers`]. As time passes, the plugin writes [`ModifierPulsed`] and [`ModifierEnded`].
//!
//! # Features
//!
//! - `asset`: `RulesFiles`, which loads the rules through the asset server, for mods and live tuning.
//! - `serde`: serialises [`ActiveModifiers`].

#[cfg(feature = "asset")]
mod files;
mod messages;
mod modifiers;
mod plugin;
mod rules;
mod sets;
mod sustainer;
mod time;

#[cfg(feature = "asset")]
pub use files::RulesFiles;
pub use messages::{Cause, ModifierEnded, ModifierPulsed};
pub use modifiers::ActiveModifiers;
pub use plugin::EffectsPlugin;
pub use rules::ActiveRules;
pub use sets::EffectsSystems;
pub use sustainer::Sustainer;
pub use time::Timekeeper;

/// What most games need: `use effects_bevy::prelude::*`.
pub mod prelude {
    #[cfg(feature = "asset")]
    pub use crate::RulesFiles;
    pub use crate::{
        ActiveModifiers, ActiveRules, EffectsPlugin, EffectsSystems, ModifierEnded, ModifierPulsed, Sustainer,
        Timekeeper,
    };
}

#[cfg(all(doctest, feature = "asset"))]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
