//! `cargo run`, as a user sees it.

use std::process::{Command, Output};

fn run(flags: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_example-game")).args(flags.split_whitespace()).output().unwrap()
}

fn report(flags: &str) -> String {
    let output = run(flags);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_default_match_is_won_and_explained() {
    let report = report("");
    for piece in
        ["Chronicle", "reaches the stars", "Standings", "+1 Shrine, with Stargazing", "+1 Fishing Wharf, on Ocean"]
    {
        assert!(report.contains(piece), "no `{piece}` in:\n{report}");
    }
}

#[test]
fn the_flags_choose_the_match() {
    let first = report("--seed 7 --turns 30");
    assert!(first.contains("Standings after turn 30\n"), "{first}");
    assert_eq!(first, report("--turns=30 --seed=7"));
    assert_ne!(first, report("--seed 8 --turns 30"));
    assert!(report("--turns 0").contains("Standings after turn 0\n"));
}

#[test]
fn a_bad_flag_gets_the_usage() {
    for flags in ["--sed 1", "--seed", "--seed x", "--turns=-1", "--turns 99999999999", "extra"] {
        let output = run(flags);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{flags}");
        assert!(output.stdout.is_empty() && message.contains("Usage:"), "{flags}: {message}");
    }
}

#[test]
fn a_reader_that_has_left_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(env!("CARGO_BIN_EXE_example-game")).arg("--turns=0").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
