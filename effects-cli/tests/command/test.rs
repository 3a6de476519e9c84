//! `effects test`.

use crate::Sandbox;

const RULES: &str = "\
kind Race { Human, Undead }
fact Level: 1..60
fact Race: Race
effect Strength = 10 + Level
effect Damage(foe: Actor?) = Strength / 2 rounds floor
rule Zeal: Damage +20% when foe.Race = Undead
";

fn with_tests(tests: &str, rows: &str) -> Sandbox {
    Sandbox::with(&[("hero.rules", &format!("{RULES}{tests}")), ("levels.csv", rows)])
}

const BY_LEVEL: &str = "\
test \"levels\"(level: 1..60, want: number) from \"levels.csv\" {
  given Level = level
  expect Strength = want
}
";

#[test]
fn tests_that_pass_are_only_counted() {
    let tests = format!("{BY_LEVEL}test \"zeal\" {{ given Level = 10, foe.Race = Undead  expect Damage(foe) = 12 }}");
    let run = with_tests(&tests, "level,want\n1,11\n60,70\n").run("test hero.rules");
    assert_eq!((run.status, &*run.stdout), (0, "2 passed, 0 failed\n"));
}

#[test]
fn a_failure_shows_its_place_and_both_sides() {
    let tests = "test \"weak\" {\n  given Level = 4\n  expect Strength = 14, Strength < Level * 2, Race != Human\n}";
    let run = with_tests(tests, "").run("test hero.rules");
    run.gives(1, &["FAILED \"weak\"", "expect Strength < Level * 2  (hero.rules:9:25)", "Strength is 14"]);
    run.gives(1, &["Level * 2 is 8", "Race is Human", "Level: 4"]);
    assert!(!run.stdout.contains("expect Strength = 14"), "{}", run.stdout);
    assert!(run.stdout.ends_with("\n0 passed, 1 failed\n"), "{}", run.stdout);
}

#[test]
fn a_value_is_spelt_as_it_is_declared() {
    let rules = "kind Stat { HP, AC }\nfact Best: Stat\neffect Pick: Stat = if Best = AC then AC else HP\n\
                 test \"pick\" { given Best = HP  expect Pick = AC }";
    let sandbox = Sandbox::with(&[("stats.rules", rules)]);
    sandbox.run("test stats.rules").gives(1, &["Pick is HP"]);
    sandbox.run("list stats.rules Pick").gives(0, &["if Best = AC then AC else HP"]);
}

#[test]
fn a_long_test_shows_its_first_failing_rows() {
    let run = with_tests(BY_LEVEL, "Levels\n\nlevel,want\n1,11\n2,0\n3,0\n4,0\n5,0\n6,0\n").run("test hero.rules");
    run.gives(1, &["row 5 of levels.csv", "want is 0", "row 7 of", "5 of 6 rows failed", "0 passed, 1 failed"]);
    assert!(!run.stdout.contains("row 8"), "{}", run.stdout);
}

#[test]
fn modifiers_are_applied_removed_and_run_out() {
    let tests = "
        clock Turn
        kind Happening { Hurt }
        kind Tag { Curse }
        modifier Brute(roll: 8..12) { Strength +roll }
        modifier Poison { lasts 3 Turn  tags Curse  every 1 Turn: Hurt 2.5 }
        test \"all the steps\" {
          apply Brute(9) from 7, Brute(Level + 20), Poison, foe.Poison
          remove Brute from 7
          wait 2 Turn
          remove tagged Curse
          expect Strength = 23, not Poison, foe.Poison
          wait 1 Turn
          expect pulsed(Hurt) = 5, not foe.Poison
          expect Strength = 0
        }";
    let run = with_tests(tests, "").run("test hero.rules");
    run.gives(1, &["expect Strength = 0", "Strength is 23", "Brute"]);
    assert_eq!(run.stdout.matches("  expect ").count(), 1, "{}", run.stdout);
}

#[test]
fn a_broken_ruleset_fails_and_the_others_still_run() {
    let sandbox = with_tests(BY_LEVEL, "level,want\n61,71\n");
    sandbox.write("other.rules", b"effect One = 1\ntest \"one\" { expect One = 1 }");
    sandbox.run("test hero.rules other.rules").gives(1, &["levels.csv:2:1", "did not run", "1 passed, 0 failed"]);
    sandbox.run("test missing.rules").gives(2, &["missing.rules"]);
}

#[test]
fn tests_are_chosen_by_name() {
    let sandbox = with_tests("test \"Good\" { expect Strength = 11 }\ntest \"bad\" { expect Strength = 0 }", "");
    sandbox.run("test hero.rules --only good").gives(0, &["1 passed, 0 failed"]);
    sandbox.run("test hero.rules --only ugly").gives(2, &["no test has `ugly`"]);
}

#[test]
fn without_a_path_the_ruleset_is_the_one_in_this_folder() {
    with_tests(BY_LEVEL, "level,want\n1,11\n").run("test").gives(0, &["1 passed, 0 failed"]);
}
