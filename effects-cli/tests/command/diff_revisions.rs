//! `diff` with a revision of git in place of a second checkout.

use std::fs;
use std::process::Command;

use crate::{HEADER, Run, Sandbox, rule};

fn commit(sandbox: &Sandbox) {
    for arguments in ["init", "add --all", "-c user.name=a -c user.email=a@example.com commit --no-gpg-sign -m a"] {
        let mut git = Command::new("git");
        git.current_dir(sandbox.path("repo")).args(arguments.split(' '));
        // A commit hook that runs these tests names its own repository in these.
        for variable in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            git.env_remove(variable);
        }
        Run::of(&mut git).gives(0, &[]);
    }
}

fn run_in(sandbox: &Sandbox, folder: &str, arguments: &str) -> Run {
    Run::of(sandbox.command(arguments).current_dir(sandbox.path(folder)))
}

#[test]
fn a_freeciv_ruleset_is_read_as_it_was_with_all_its_includes() {
    let main = format!("{HEADER}*include \"default/more.ruleset\"\n*include \"outside.ruleset\"\n");
    let sandbox = Sandbox::with(&[
        ("repo/data/town/effects.ruleset", &main),
        ("repo/data/default/more.ruleset", &rule("a", "1", &[])),
        ("stock/outside.ruleset", &rule("b", "5", &[r#""MinSize", "3", "City""#])),
    ]);
    commit(&sandbox);
    let diff = |folder, operands| {
        let stock = sandbox.path("stock");
        Run::of(sandbox.command(operands).current_dir(sandbox.path(folder)).arg("--data-dir").arg(stock))
    };
    diff("repo", "diff HEAD data/town").gives(0, &["No change in meaning."]);

    sandbox.write("repo/data/default/more.ruleset", rule("a", "2", &[]).as_bytes());
    sandbox.write("repo/data/town/units.ruleset", b"[unit_a]\nname = \"Pike\"\n");
    let changes = ["+1 -> +2", "added    Pike", "2 changes."];
    diff("repo", "diff HEAD data/town").gives(1, &changes);
    diff("repo/data/town", "diff HEAD .").gives(1, &changes);
    diff("repo/data", "diff HEAD:data/town town").gives(1, &changes);
    diff("repo/data", "diff HEAD:./town/effects.ruleset town").gives(1, &changes);
    diff("", "diff HEAD repo/data/town").gives(1, &changes);

    commit(&sandbox);
    fs::remove_dir_all(sandbox.path("repo/data")).unwrap();
    diff("repo", "diff HEAD~1 HEAD:data/town").gives(1, &changes);
    diff("repo", "diff HEAD:data/town HEAD~1:data/town")
        .gives(1, &["removed  Pike  (HEAD:data/town/units.ruleset:1:1)"]);
}

#[test]
fn a_rules_folder_is_read_as_it_was_with_its_spreadsheets() {
    let sandbox = Sandbox::with(&[
        (
            "repo/game/hero.rules",
            "kind Weapon(power: number) from \"weapons.csv\"\nfact Held: Weapon\neffect Harm = Held.power\n",
        ),
        ("repo/game/weapons.csv", "name,power\nAxe,12\n"),
    ]);
    commit(&sandbox);
    sandbox.write("repo/game/weapons.csv", b"name,power\nAxe,9\n");
    for operands in ["HEAD game/hero.rules", "HEAD game"] {
        run_in(&sandbox, "repo", &format!("diff {operands}")).gives(1, &["Axe.power: 12 -> 9", "1 change."]);
    }
}

#[test]
fn what_is_neither_a_path_nor_a_revision_is_refused() {
    let sandbox = Sandbox::with(&[("repo/old", "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n[effect_a]\n")]);
    commit(&sandbox);
    sandbox.write("repo/old", HEADER.as_bytes());
    sandbox.write("repo/new", HEADER.as_bytes());
    for (operands, message) in [
        ("nowhere new", "cannot find `nowhere`: git knows no revision `nowhere`"),
        ("-- --all new", "git knows no revision `--all`"),
        ("HEAD new", "cannot find `new`"),
        ("HEAD old", "cannot read the ruleset as it is in `HEAD`"),
    ] {
        run_in(&sandbox, "repo", &format!("diff {operands}")).gives(2, &[message]);
    }
    // A file wins over a revision of the same name.
    sandbox.write("repo/HEAD", HEADER.as_bytes());
    run_in(&sandbox, "repo", "diff HEAD new").gives(0, &["No change in meaning."]);
}
