//! A `.rules` file through the macro, through a build script and loaded, with modifiers that are saved in between.

#![forbid(missing_docs, unsafe_code)]
#![deny(warnings)]

/// The rules that the modifiers are saved under.
pub mod expanded {
    effects_macros::effects!("hero.rules");
}

/// The rules that they are opened under.
pub mod built {
    include!(concat!(env!("OUT_DIR"), "/hero.rs"));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rules, mut hero) = (expanded::Rules::BUILT_IN, expanded::Target::new());
    rules.apply(&mut hero.modifiers, expanded::Modifier::Rage { heat: 4 });
    rules.advance(&mut hero.modifiers, expanded::Clock::Turn, 2, |_| {});
    let by_macro = rules.get(&hero, expanded::effect::Damage);
    let saved = serde_json::to_string(&hero.modifiers)?;

    let mut hero = built::Target::new();
    hero.modifiers = serde_json::from_str(&saved)?;
    let savage = effects_compiler::load("with-language/rulesets/savage.rules")?;
    let [by_builder, loaded] = [built::Rules::BUILT_IN, savage].map(|rules| rules.get(&hero, built::effect::Damage));
    println!("macro {by_macro}, builder {by_builder}, loaded {loaded}");
    Ok(())
}
