//! The tests that a build script writes. `cargo xtask consumers` also runs them.

use std::fmt::Write;
use std::fs;

use effects_compiler::Builder;

fn generated(rules: &str, options: impl FnOnce(Builder) -> Builder) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["game.rules", "game.rs"].map(|name| folder.path().join(name));
    fs::write(&input, rules).unwrap();
    options(Builder::new(input).allow("warnings").output(&output)).compile().unwrap();
    fs::read_to_string(output).unwrap()
}

const RULES: &str = include_str!("../../rulesets/testing/unwanted.rules");

#[test]
fn a_spreadsheet_is_left_to_the_test_that_reads_it() {
    let code = generated(RULES, |builder| builder);
    assert!(code.contains("fn this_would_fail()") && code.contains("fn this_has_no_spreadsheet()"), "{code}");
    assert!(code.contains("::effects_compiler::analysis::test_rows("), "{code}");
}

#[test]
fn tests_can_be_left_out() {
    assert!(!generated(RULES, |builder| builder.tests(false)).contains("cfg(test)"));
}

#[test]
fn tests_past_a_limit_fail_and_the_build_does_not() {
    let mut rules = "fact Level: 0..9\nlet Deep0(x: number) = x + Level\n".to_owned();
    for depth in 1..=17 {
        writeln!(rules, "let Deep{depth}(x: number) = Deep{0}(2 * x) + Deep{0}(2 * x + 1)", depth - 1).unwrap();
    }
    let code = generated(&(rules + "test \"deep\" { expect Deep17(1) > 0 }"), |builder| builder);
    assert!(code.contains("fn the_tests_can_be_compiled()") && code.contains("pass the limit"), "{code}");
}
