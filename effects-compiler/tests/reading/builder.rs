//! The builder's options that shape the generated code.

use std::fs;

use effects_compiler::{Builder, Error};

fn compile_with_derive(derive: &str) -> Result<String, Error> {
    let folder = crate::folder(&[("buildings.ruleset", "[building_a]\nname = \"A\"\n")]);
    let output = folder.path().join("rules.rs");
    Builder::new(folder.path()).derive(derive).output(&output).compile()?;
    Ok(fs::read_to_string(output).unwrap())
}

#[test]
fn an_extra_derive_reaches_the_code() {
    assert!(compile_with_derive("mirror::Reflect").unwrap().contains("mirror::Reflect"));
}

#[test]
fn a_derive_that_cannot_work_is_refused() {
    for (derive, help) in [
        ("serde::Serialize", "turn on the feature `serde`"),
        ("::serde_derive::Deserialize", "turn on the feature `serde`"),
        ("Reflect, Component", "write it like `my_crate::Item`"),
    ] {
        let error = compile_with_derive(derive).unwrap_err().to_string();
        assert!(error.contains(help), "{error}");
    }
}
