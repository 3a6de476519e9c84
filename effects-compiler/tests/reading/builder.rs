//! The builder's options and its output.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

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

/// Cargo reads a build script's output, so this test runs itself again as one.
#[test]
fn two_builders_that_write_one_file_get_a_warning() {
    if let Some(folder) = env::var_os("EFFECTS_TEST_BUILD_SCRIPT").map(PathBuf::from) {
        let [a, b] = ["a", "b"].map(|name| Builder::new(folder.join(name).join("rules.ruleset")));
        for builder in
            [a.clone(), a.clone(), b.clone().output("b.rs"), b.output("./rules.rs"), a.dialect("2.0").output("b.rs")]
        {
            builder.compile().unwrap();
        }
        return;
    }
    let other = BUILDING.replace("\"A\"", "\"Belfry\"");
    let folder = crate::folder(&[("a/rules.ruleset", BUILDING), ("b/rules.ruleset", &other)]);
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["--nocapture", "two_builders_that_write_one_file"]);
    let output = script.env("EFFECTS_TEST_BUILD_SCRIPT", folder.path()).env("OUT_DIR", folder.path()).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let clashes: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("cargo::warning=warning: ")).collect();
    assert_eq!(clashes, ["two builders write `./rules.rs`", "two builders write `b.rs`"], "{printed}");
    assert!(output.status.success() && printed.contains("with `output`"), "{printed}");
    assert!(fs::read_to_string(folder.path().join("rules.rs")).unwrap().contains("Belfry"));
}
