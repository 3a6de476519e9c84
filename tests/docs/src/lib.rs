//! Runs the Rust examples of the README and the manual, and checks that the rulesets which they
//! show are the ones in `rulesets/`, which those examples compile.

#[cfg(test)]
mod language;

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    compiling: "docs/compiling.md",
    explanations: "docs/explanations.md",
    loading: "docs/loading.md",
    modifiers: "docs/modifiers.md",
    rust: "docs/rust.md",
    ruleset_api: "docs/ruleset-api.md",
    freeciv_2_0: "docs/freeciv-2.0.md",
    tutorial: "docs/tutorial.md",
    effects_1: "docs/effects-1.md",
    freeciv_modern: "docs/freeciv-modern.md",
}

#[test]
fn the_pages_show_the_rulesets_that_are_compiled() {
    let pages = [
        (include_str!("../../../README.md"), include_str!("../rulesets/game.rules")),
        (include_str!("../../../docs/designers.md"), include_str!("../../../effects-cli/starter/main.rules")),
        (include_str!("../../../docs/designers.md"), include_str!("../../../effects-cli/starter/weapons.csv")),
        (include_str!("../../../docs/explanations.md"), include_str!("../rulesets/duel.rules")),
        (include_str!("../../../docs/loading.md"), include_str!("../rulesets/gentle.rules")),
        (include_str!("../../../docs/tutorial.md"), include_str!("../rulesets/weapons.csv")),
        (include_str!("../../../docs/ruleset-api.md"), include_str!("../rulesets/buildings.ruleset")),
        (include_str!("../../../docs/freeciv-2.0.md"), include_str!("../rulesets/harbour.ruleset")),
        (include_str!("../../../docs/tutorial.md"), include_str!("../rulesets/hero.rules")),
        (include_str!("../../../docs/modifiers.md"), include_str!("../rulesets/buffs.rules")),
        (include_str!("../../../docs/effects-1.md"), include_str!("../rulesets/arena.ruleset")),
        (include_str!("../../../docs/effects-1.md"), include_str!("../rulesets/gentle.ruleset")),
        (include_str!("../../../docs/freeciv-modern.md"), include_str!("../rulesets/modern/effects.ruleset")),
    ];
    for (page, ruleset) in pages {
        assert!(page.contains(&format!("\n{ruleset}```")), "no page shows:\n{ruleset}");
    }
}

#[cfg(test)]
mod game {
    effects_macros::effects!("game.rules");
}

#[test]
fn the_readme_shows_what_its_example_prints() {
    use game::{Race, Rules, Target, effect};

    let (hero, ghoul) = (Target::new().with_level(12), Target::new().with_race(Race::Undead));
    let tooltip = Rules::BUILT_IN.explain(&hero, effect::Damage { foe: &ghoul });
    assert!(include_str!("../../../README.md").contains(&format!("```text\n{tooltip}\n```")), "{tooltip}");
}
