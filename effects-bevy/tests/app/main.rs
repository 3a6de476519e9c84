//! Runs the plugin in real apps. The tests share one program, since linking Bevy is slow.

mod rules {
    effects_macros::effects!("assets/hero.rules");
}

#[cfg(feature = "asset")]
mod files;
mod game;
mod sources;
mod time;
mod without_modifiers;
