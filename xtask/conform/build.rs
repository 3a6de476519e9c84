//! Compiles the ruleset that the environment names, or else a small one, so that the program can be linted.

use std::env;

use effects_compiler::{Builder, Error};

fn main() -> Result<(), Error> {
    let ruleset = setting("CONFORM_RULESET", concat!(env!("CARGO_MANIFEST_DIR"), "/stand-in.ruleset"));
    let data_dirs = setting("CONFORM_DATA_DIRS", "");
    let dialect = setting("CONFORM_DIALECT", "2.0");
    println!("cargo::rustc-check-cfg=cfg(dialect, values(any()))");
    println!("cargo::rustc-cfg=dialect=\"{dialect}\"");

    let builder = env::split_paths(&data_dirs)
        .filter(|folder| folder.is_absolute())
        .fold(Builder::new(ruleset), Builder::data_dir);
    // The recorded rulesets are full of oddities on purpose.
    builder.allow("warnings").output("rules.rs").compile()
}

/// Reads a variable, and passes it on to the program.
fn setting(name: &str, default: &str) -> String {
    let value = env::var(name).unwrap_or_else(|_| default.to_owned());
    println!("cargo::rerun-if-env-changed={name}");
    println!("cargo::rustc-env={name}={value}");
    value
}
