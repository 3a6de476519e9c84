//! The tests that are written in rules, as `cargo test` runs them. Those of `duel.rules` are among this program's.

mod builder;
mod failures;

use std::env;
use std::process::Command;

mod duel {
    effects_macros::effects!("testing/duel.rules", allow = [warnings]);
}

mod unwanted {
    effects_macros::effects!("testing/unwanted.rules", tests = false);
}

#[test]
fn each_test_of_the_rules_is_one_for_cargo_unless_they_are_turned_off() {
    let listed = Command::new(env::current_exe().unwrap()).arg("--list").output().unwrap().stdout;
    let listed = String::from_utf8(listed).unwrap();
    let names = listed.lines().filter_map(|line| line.split_once("::effects_generated::tests::"));
    let names: Vec<_> = names.map(|(module, test)| format!("{module} {}", test.trim_end_matches(": test"))).collect();
    let expected = [
        "_2_ways_of_khram",
        "an_argument_that_is_none",
        "another_actor",
        "by_level",
        "by_level_2",
        "formulas_folds_and_private_effects",
        "modifiers",
        "r#type",
        "the_world_is_that_of_self_whoever_is_asked_about",
    ];
    assert_eq!(names, expected.map(|name| format!("duel {name}")));
}
