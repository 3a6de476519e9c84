//! One small ruleset of each family, whose generated items `cargo xtask surface` compares.

/// Freeciv 2.0.
pub mod freeciv20 {
    effects_macros::effects!("freeciv20/buildings.ruleset");
}

/// The newest Freeciv.
pub mod modern {
    effects_macros::effects!("modern/effects.ruleset");
}

/// A game's own vocabulary.
pub mod own {
    effects_macros::effects!("own.ruleset");
}

/// The `.rules` language.
pub mod language {
    effects_macros::effects!("hero.rules");
}

/// The same, where the kinds that modifiers may have are missing.
pub mod charms {
    effects_macros::effects!("charms.rules");
}
