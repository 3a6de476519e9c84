//! `effects new`.

use std::fs;

use crate::{Run, Sandbox};

#[test]
fn the_new_ruleset_works_as_the_command_says() {
    let sandbox = Sandbox::with(&[]);
    let made = sandbox.run("new games/first");
    made.gives(0, &["effects test games/first"]);
    sandbox.run("check games/first --deny-warnings").gives(0, &["Found no mistakes"]);
    sandbox.run("fmt games/first --check").gives(0, &["1 file is tidy"]);
    let commands = made.stdout.lines().filter_map(|line| line.strip_prefix("  effects "));
    let printed: Vec<_> = commands.map(|command| sandbox.run(command.trim_end_matches(" --watch"))).collect();
    printed[0].gives(0, &["2 passed, 0 failed"]);
    printed[1].gives(0, &["Damage (foe = none): 13"]);
    printed[2].gives(0, &["Found no mistakes"]);
}

#[test]
fn it_joins_other_files_but_no_other_rules() {
    let sandbox = Sandbox::with(&[("notes.txt", "mine")]);
    sandbox.run("new .").gives(0, &["Wrote"]);
    sandbox.run("new notes.txt").gives(2, &["it is a file"]);
    assert_eq!(fs::read_to_string(sandbox.path("notes.txt")).unwrap(), "mine");
    for name in ["main.rules", "weapons.csv", "Weapons.CSV", "hero.rules", "effects.ruleset"] {
        let sandbox = Sandbox::with(&[(name, "mine")]);
        sandbox.run("new .").gives(2, &[&format!("it already has `{name}`")]);
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(sandbox.path(name)).unwrap(), "mine");
    }
}

#[test]
fn a_folder_with_a_space_is_quoted() {
    let sandbox = Sandbox::with(&[]);
    Run::of(sandbox.command("new").arg("my game")).gives(0, &["effects test \"my game\""]);
}
