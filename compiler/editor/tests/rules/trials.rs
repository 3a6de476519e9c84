use std::ops::ControlFlow;

use effects_editor::{Progress, Tests};

use crate::fixture::Fixture;

const ROWS: &str = "test \"rows\"(level: 1..60, want: number) from \"a.csv\" {\n  given Level = level\n  expect Strength = want\n}\n\
                    --- a.csv\nlevel,want\n1,11\n2,0\n3,0";

fn failures(fixture: &Fixture, which: Tests) -> Vec<String> {
    let problems = fixture.snapshot.run_tests(which, &mut |_| ControlFlow::Continue(()));
    let each = problems.iter().map(|problem| {
        [fixture.place(problem.span.unwrap()), problem.message.clone()]
            .iter()
            .chain(&problem.notes)
            .cloned()
            .collect::<Vec<_>>()
            .join(" / ")
    });
    each.collect()
}

#[track_caller]
fn check(text: &str, wanted: &[&str]) {
    assert_eq!(failures(&Fixture::in_game(text), Tests::WithoutSheets), wanted);
}

#[test]
fn a_failing_expect_says_what_it_got() {
    check(
        "test \"a\" { given Level = 5  expect Strength = 15, Strength > Level * 4 }",
        &[
            "main.rules:2:Strength > Level * 4 / expected `Strength > Level * 4`, but `Strength` is 15 and `Level * 4` is 20",
        ],
    );
    check("test \"a\" { expect 1 = 2 }", &["main.rules:2:1 = 2 / expected `1 = 2`, but that is false"]);
    check(ROWS, &[]);
}

#[test]
fn a_mistake_stops_only_the_tests_that_it_could_spoil() {
    let failing = "test \"a\" { expect Night }\n";
    check(
        &format!("{failing}test \"b\" {{ given Level = \n expect Night }}"),
        &["main.rules:2:Night / expected `Night`, but `Night` is false"],
    );
    check(&format!("{failing}let A = Oops"), &[]);
}

#[test]
fn rows_fail_at_the_expect_and_in_the_sheet() {
    assert_eq!(
        failures(&Fixture::in_game(ROWS), Tests::WithSheets),
        [
            "main.rules:4:Strength = want / row 3 of `a.csv`: expected `Strength = want`, but `Strength` is 12 and `want` is 0 / 2 of 3 rows failed",
            "a.csv:3:2,0 / expected `Strength = want`, but `Strength` is 12 and `want` is 0",
            "a.csv:4:3,0 / expected `Strength = want`, but `Strength` is 13 and `want` is 0",
        ]
    );
}

#[test]
fn a_run_can_be_cancelled() {
    let (fixture, mut seen) = (Fixture::in_game(ROWS), Vec::new());
    let problems = fixture.snapshot.run_tests(Tests::WithSheets, &mut |Progress { done, total }| {
        seen.push((done, total));
        if done == 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((seen, problems.len()), (vec![(0, 3), (1, 3)], 0));

    let quick = Fixture::in_game("test \"a\" { expect Night }");
    assert!(quick.snapshot.run_tests(Tests::WithoutSheets, &mut |_| ControlFlow::Break(())).is_empty());
    assert_eq!(failures(&quick, Tests::WithoutSheets).len(), 1);
}

#[test]
fn hints_show_values_and_explain_them() {
    let fixture = Fixture::in_game("test \"a\" { apply Rage(4)  expect Str$0ength = 15, Race = Race.Undead }");
    let hints = fixture.snapshot.inlay_hints(fixture.file("main.rules"));
    let mut text = fixture.draft().text.to_owned();
    hints.iter().rev().for_each(|hint| text.insert_str(hint.at.offset, &format!("<{}>", hint.label)));
    assert!(text.ends_with("expect Strength<→ 15> = 15, Race<→ Human> = Race.Undead }"), "{text}");

    let explanation = hints[0].tooltip.as_ref().unwrap();
    assert!(
        explanation.starts_with("```text\nStrength") && explanation.contains("Rage") && explanation.contains("+4"),
        "{explanation}"
    );
    let hover = fixture.snapshot.hover(fixture.cursor()).unwrap().markdown;
    assert!(hover.starts_with(explanation) && hover.contains("effect Strength"), "{hover}");
    assert!(fixture.snapshot.inlay_hints(fixture.file("game.rules")).is_empty());
}
