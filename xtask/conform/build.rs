//! Compiles the ruleset that the environment names, or else the example game's.

use std::env;

use effects_compiler::{Builder, Error, lints};

fn main() -> Result<(), Error> {
    let ruleset = setting("CONFORM_RULESET", concat!(env!("CARGO_MANIFEST_DIR"), "/../../rulesets"));
    let data_dirs = setting("CONFORM_DATA_DIRS", "");
    let dialect = setting("CONFORM_DIALECT", "2.0");
    println!("cargo::rustc-check-cfg=cfg(dialect, values(any()))");
    println!("cargo::rustc-cfg=dialect=\"{dialect}\"");

    let builder = env::split_paths(&data_dirs)
        .filter(|folder| folder.is_absolute())
        .fold(Builder::new(ruleset), Builder::data_dir);
    // The recorded rulesets are full of oddities on purpose.
    lints::LINTS.iter().map(|lint| lint.name).fold(builder, Builder::allow).output("rules.rs").compile()
}

/// Reads a variable, and passes it on to the program.
fn setting(name: &str, default: &str) -> String {
    let value = env::var(name).unwrap_or_else(|_| default.to_owned());
    println!("cargo::rerun-if-env-changed={name}");
    println!("cargo::rustc-env={name}={value}");
    value
}
