//! `build.rs` keeps the ruleset clean by denying "warnings".

use std::fs;

use effects_compiler::Builder;

#[test]
fn denying_warnings_denies_every_lint_that_is_not_allowed_later() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("buildings.ruleset");
    let hull = "[building_hull]\nname = \"Hull\"\neffect =\n  { \"name\"\n    \"SS_Structural\"\n  }\n";
    fs::write(&path, hull).unwrap();
    let strict = Builder::new(&path).output(folder.path().join("rules.rs")).deny("warnings");

    let error = strict.clone().compile().unwrap_err().to_string();
    assert!(error.contains("error[spaceship_part]"), "{error}");
    strict.allow("spaceship_part").compile().unwrap();
}
