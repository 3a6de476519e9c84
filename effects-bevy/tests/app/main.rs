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

#[test]
fn the_manual_shows_the_rules_that_it_compiles() {
    for file in [include_str!("../../assets/hero.rules"), include_str!("../../assets/weapons.csv")] {
        assert!(include_str!("../../../docs/bevy.md").contains(&format!("\n{file}```")), "it does not show:\n{file}");
    }
}
