//! Edition 2021, a renamed runtime, and two rulesets in one crate.

#![forbid(missing_docs, unsafe_code)]
#![deny(warnings)]

/// The ruleset that is edited between builds.
pub mod rules {
    effects_macros::effects!("buildings.ruleset", runtime = ::renamed_runtime);
}

mod second {
    // The generated code must take nothing from the scope around it.
    #[allow(dead_code)]
    struct Option;

    effects_macros::effects!("../bare/own.ruleset", runtime = ::renamed_runtime);
}

fn main() {
    let target = rules::Target::default().with_city_buildings([rules::Building::Temple]);
    assert_eq!(second::Effect::Strength.amount(&second::Target::default()), 10);
    println!("{}", rules::Effect::MakeContent.amount(&target));
}
