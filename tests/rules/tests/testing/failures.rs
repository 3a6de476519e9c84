//! What the generated tests say when they fail. They are made to, by running them against changed rules.

use effects_compiler::Loader;
use effects_runtime::support::testing::{Counts, Subject, run};

use crate::duel::Rules;

/// The counts and the report of one test, with a mod.
fn with_mod(change: &str, name: &str) -> (Counts, String) {
    let loader = Loader::new("rulesets/testing/mod.rules");
    let loaded = loader.file("rulesets/testing/mod.rules", format!("use \"duel.rules\"\n{change}")).load().unwrap();
    let (test, mut report) = (Rules::tests().iter().find(|test| test.name == name).unwrap(), String::new());
    let counts = run::<Rules>(&loaded.rules, None, test, test.rows.unwrap(), &mut report).unwrap();
    (counts, report)
}

#[track_caller]
fn assert_says(report: &str, texts: &[&str]) {
    for text in texts {
        assert!(report.contains(text), "`{text}` is not in:\n{report}");
    }
}

#[test]
fn loaded_rules_pass_if_nothing_changed() {
    for test in Rules::tests() {
        let (counts, report) = with_mod("", test.name);
        assert_eq!((counts.failed, &*report), (0, ""));
        assert!(counts.expectations > 0);
    }
}

#[test]
fn a_failure_has_its_place_its_value_and_its_explanation() {
    let (counts, report) = with_mod("rule Frostbite: Damage(Ice) +1 when foe != none", "another actor");
    assert_eq!(counts, Counts { runs: 1, failed: 1, expectations: 4 });
    assert_says(&report, &["FAILED \"another actor\"\n", "  expect Damage(Ice, foe) = 11  (duel.rules:28:10)\n"]);
    assert_says(&report, &["    Damage(Ice, foe) is 12\n", "Frostbite", "foe.Damage(Ice, self) is 12"]);
    assert!(!report.contains("Damage(Fire, foe)"), "{report}");
}

#[test]
fn a_spreadsheet_shows_its_first_failing_rows() {
    let (counts, report) = with_mod("rule Growth: Strength +1 when Level > 1", "by level");
    assert_eq!(counts, Counts { runs: 5, failed: 4, expectations: 5 });
    assert_says(&report, &["\"by level\", row 5 of levels.csv", "otherwise Strength is 17", "want is 16", "row 7 of"]);
    assert!(report.ends_with("\n4 of 5 rows failed\n") && !report.contains("row 8"), "{report}");
}

#[test]
fn each_type_is_shown_as_it_is_written() {
    let (_, report) =
        with_mod("remove Dusk\nrule Cold: Immune +[Fire, Ice]", "the world is that of self, whoever is asked about");
    assert_says(&report, &["foe.Favourite is none", "Immune is [Fire, Ice]"]);

    let (_, report) = with_mod("replace Glaive.weight = none\nreplace Dirk.weight = 0.25", "an argument that is none");
    assert_says(&report, &["Held.weight is none", "Dirk.weight is 0.25"]);

    let (_, report) = with_mod("replace effect Speed: decimal = 1", "formulas, folds and private effects");
    assert_says(&report, &["Speed * Third is about 1.333333\n"]);
}

#[test]
fn modifiers_and_pulses_are_those_of_the_rules_in_use() {
    let (_, report) =
        with_mod("replace modifier Poison { lasts 1 Turn  tags Curse  every 1 Turn: Hurt 4 }", "modifiers");
    assert_says(&report, &["pulsed(Hurt) is 4\n", "expect foe.Poison"]);
}
