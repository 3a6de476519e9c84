//! With neither `std` nor an allocator.

#![no_std]
#![forbid(missing_docs, unsafe_code)]
#![deny(warnings)]

/// Freeciv's vocabulary.
pub mod freeciv {
    effects_macros::effects!("../with-macro/rulesets/buildings.ruleset");
}

/// A game's own, from the build script.
pub mod own {
    include!(concat!(env!("OUT_DIR"), "/own.rs"));
}

/// With tests, which do have `std`.
pub mod hero {
    effects_macros::effects!("hero.rules");
}

/// Uses each kind of query, so that it is compiled.
pub fn total(city: &freeciv::Target, hero: &own::Target) -> i64 {
    let explained: i64 = own::Effect::Strength.explain(hero).map(|part| part.applied()).sum();
    explained + i64::from(freeciv::Rules::BUILT_IN.amounts(city)[freeciv::Effect::MakeContent])
}

// This clashes with the one in `std`, should anything link that.
#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
