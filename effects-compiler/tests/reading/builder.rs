//! The builder's options and its output.

use std::fs;

use effects_compiler::{Builder, Error};

const BUILDING: &str = "[building_a]\nname = \"A\"\n";

fn compile_with_derive(derive: &str) -> Result<String, Error> {
    let folder = crate::folder(&[("buildings.ruleset", BUILDING)]);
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

#[test]
fn the_output_has_the_permissions_of_any_new_file() {
    let folder = crate::folder(&[("buildings.ruleset", BUILDING)]);
    Builder::new(folder.path()).output(folder.path().join("rules.rs")).compile().unwrap();
    let permissions = |name| fs::metadata(folder.path().join(name)).unwrap().permissions();
    assert_eq!(permissions("rules.rs"), permissions("buildings.ruleset"));
}
