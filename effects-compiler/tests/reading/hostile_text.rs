//! A ruleset's text stays text, wherever it is written.

use std::process::Command;
use std::{env, fs};

use effects_compiler::Builder;
use effects_compiler::text::is_control;

use crate::code;
use crate::consumer::Consumer;
use crate::sample::Sample;

/// As a ruleset spells it.
const HOSTILE: &str = concat!(
    r##"Z\"#; */ /* \n\n```\npanic!()\n```\n\n    panic!()\ncargo::rustc-cfg=x\n"##,
    "<script>x</script> [a] http://a {0} \u{202e}\u{2066}\u{1b}[2J\u{9b}\u{2028}\tZ"
);

fn hostile(sample: &Sample) -> Sample {
    // A raw string has no escapes.
    let help = if sample.name == "freeciv25" { HOSTILE.replace("\\n", "\n") } else { HOSTILE.to_owned() };
    sample.replacing("Old Wall", HOSTILE).replacing("Keeps them out.", help)
}

#[track_caller]
fn assert_inert(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_control(c)), "{text:?}");
    assert!(!text.lines().any(|line| line.trim_start().starts_with("cargo:")), "{text}");
}

#[test]
fn names_and_help_do_not_alter_the_code_the_docs_or_what_players_see() {
    const CHECKS: &str = r#"
        #[test]
        fn a_name_is_kept_exactly_and_shown_safely() {
            let is_safe = |shown: String| shown.contains(r"\u{1b}[2J") && !shown.contains(['\n', '\u{1b}', '\u{202e}']);
            let wall = m0::Building::ALL[0];
            assert!(wall.rule_name().starts_with("Z\"\u{23}; */ /* \n") && wall.rule_name().contains('\u{202e}'));
            assert!(is_safe(wall.to_string()));
            let city = m0::Target::default().with_city_buildings([wall]);
            assert!(is_safe(m0::Effect::LandDefend.explain(&city).into_iter().next().unwrap().to_string()));
            assert!(is_safe(m1::Effect::DefendBonus.rules()[0].to_string()));
            assert!(is_safe(m2::Effect::Armor.rules()[0].to_string()));
        }"#;
    let modules = ["freeciv20", "freeciv25", "own"].map(|name| code(&hostile(&Sample::named(name)).analyse()));
    for code in &modules {
        assert_inert(code);
    }
    let consumer = Consumer::new(&modules, CHECKS);
    let printed = consumer.cargo(&["test"]);
    let (unit_tests, doctests) = printed.split_once("test result").unwrap();
    assert!(unit_tests.contains("running 1 test") && doctests.contains("running 0 tests"), "{printed}");
    consumer.cargo(&["doc", "--no-deps"]);
    let page = fs::read_to_string(consumer.path().join("target/doc/consumer/m0/enum.Building.html")).unwrap();
    assert!(page.contains("&lt;script&gt;x") && !page.contains("<script>x") && !page.contains("href=\"http://a"));
}

#[test]
fn a_message_is_inert() {
    for sample in Sample::all() {
        for broken in [
            hostile(&sample).replacing("Z\"", "Z\" x").analyse_in("a\ncargo::b\u{1b}\u{202e}"),
            sample.replacing("  { \"", format!("{{ \"{HOSTILE}")).analyse(),
        ] {
            let diagnostics = broken.diagnostics();
            assert!(!diagnostics.is_empty(), "{}", sample.name);
            for diagnostic in diagnostics {
                assert_inert(&diagnostic.to_string());
                assert_inert(diagnostic.message());
            }
        }
    }
}

/// The builder prints to standard output, so this test runs itself again as the build script.
#[cfg(unix)]
#[test]
fn a_build_script_gives_cargo_only_its_own_directives() {
    const FOLDER: &str = "mine\ncargo::rustc-cfg=x";
    if env::var_os("IS_BUILD_SCRIPT").is_some() {
        return Builder::new(FOLDER).output("rules.rs").compile().unwrap();
    }
    let sample =
        Sample::named("freeciv20").replacing("\"survives\", \"value\"", format!("\"survives\", \"{HOSTILE}\""));
    let root = sample.write_to(FOLDER);
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["--nocapture", "--quiet", "a_build_script_gives_cargo_only"]).env("IS_BUILD_SCRIPT", "1");
    let output =
        script.env("CARGO_MANIFEST_DIR", root.path()).env("OUT_DIR", root.path().join("out")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && printed.contains("rustc-cfg=x"), "{printed}");
    let is_ours = |line: &&str| line.starts_with("cargo::warning=") || line.starts_with("cargo::rerun-if-changed=");
    assert_inert(&printed.lines().filter(|line| !is_ours(line)).collect::<Vec<_>>().join("\n"));
}
