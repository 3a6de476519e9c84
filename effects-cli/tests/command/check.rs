use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::{HEADER, Run, Sandbox, rule};

fn quoted_value() -> String {
    HEADER.to_owned() + &rule("a", "\"2\"", &[])
}

#[test]
fn the_exit_status_tells_warnings_from_errors_and_from_wrong_commands() {
    let broken = quoted_value().replace("Content", "Contnet");
    let denied = format!("{}; effects: deny(default_value)\n", quoted_value());
    let sandbox = Sandbox::with(&[("effects.ruleset", &quoted_value()), ("broken", &broken), ("denied", &denied)]);
    sandbox.write("empty/notes.txt", b"");
    for (arguments, status, text) in [
        ("check", 0, "effects.ruleset:5:9"),
        ("check --deny-warnings", 1, "1 warning"),
        ("check --deny-warnings -A default-value", 0, "no mistakes"),
        ("check -A default_value -D default_value", 1, "1 error"),
        ("check -D warnings -W default_value", 0, "1 warning"),
        ("check denied -A default_value", 1, "1 error"),
        ("check . broken", 1, "did you mean `Make_Content`?"),
        ("list broken", 1, "did you mean `Make_Content`?"),
        ("check -A default_valeu", 2, "did you mean `default_value`?"),
        ("lints contradictoin", 2, "did you mean `contradiction`?"),
        ("check absent", 2, "cannot find `absent`"),
        ("check empty", 2, "the folder `empty` holds no ruleset"),
        ("list absent", 2, "cannot find `absent`"),
        ("check --data-dir absent", 2, "no such folder"),
        ("check --dialect 9", 2, "3.2"),
        ("completions bash", 0, "--deny-warnings"),
    ] {
        sandbox.run(arguments).gives(status, &[text]);
    }
}

#[test]
fn includes_come_from_the_data_folders_and_the_search_path() {
    let main = format!("{HEADER}*include \"common.ruleset\"\n");
    let sandbox = Sandbox::with(&[("mod/effects.ruleset", &main), ("data/common.ruleset", &rule("a", "1", &[]))]);
    sandbox.run("check mod").gives(1, &["cannot find `common.ruleset`"]);
    sandbox.run("check mod --data-dir mod --data-dir data").gives(0, &["in 1 rule"]);
    let search_path = std::env::join_paths(["absent", "data"]).unwrap();
    Run::of(sandbox.command("check mod").env("FREECIV_DATA_PATH", search_path)).gives(0, &["in 1 rule"]);
    let mut from_home = sandbox.command("check mod");
    from_home.env("FREECIV_DATA_PATH", " ~/data").envs(["HOME", "USERPROFILE"].map(|name| (name, sandbox.path(""))));
    Run::of(&mut from_home).gives(0, &["in 1 rule"]);
}

#[test]
fn the_files_of_one_ruleset_are_checked_once() {
    let main = format!("{HEADER}*include \"a.ruleset\"\n");
    let techs = format!("{HEADER}[advance_a]\nname = \"A\"\n");
    let sandbox = Sandbox::with(&[
        ("a.ruleset", &rule("a", "\"1\"", &[])),
        ("effects.ruleset", &main),
        ("techs.ruleset", &techs),
        ("mod/effects.ruleset", &main),
    ]);
    sandbox
        .run("check a.ruleset effects.ruleset techs.ruleset . -A refused_by_freeciv")
        .gives(0, &["Found 1 warning in 1 rule"]);
    sandbox.run("check . mod -A refused_by_freeciv").gives(0, &["Found 2 warnings in 2 rules"]);
}

#[test]
fn it_says_which_names_it_could_not_check() {
    let rules = HEADER.to_owned() + &rule("a", "1", &[r#""Tech", "A", "Player""#]);
    let sandbox = Sandbox::with(&[("effects.ruleset", &rules)]);
    sandbox.run("check --deny-warnings").gives(0, &["their files were not found: Tech.\n"]);
    sandbox.write("techs.ruleset", b"[advance_a]\nname = \"A\"\n");
    let absent = "actions, buildings, cities, game, governments, nations, styles, terrain, units";
    assert_eq!(
        sandbox.run("check").stdout,
        format!("Found no mistakes in 1 rule.\nNot checked in this fragment: {absent}.\n")
    );
}

#[test]
fn the_help_fits_the_slip() {
    let row = |present| rule("a", "1", &[&format!(r#""Gov", "Anarchy", "Player", {present}"#)]);
    for (rule, status, help) in [
        (row("FASLE"), 0, "did you mean `FALSE`?"),
        (row("yes"), 0, "did you mean `TRUE`?"),
        (row("Temple"), 0, "help: write `\"Temple\"`"),
        (row("FALSE") + "vaule = 8\n", 0, "`value`, which is here too"),
        (row("FALSE").replace("type =", "name ="), 1, "Freeciv 3.2 calls this key `type`"),
    ] {
        Sandbox::with(&[("effects.ruleset", &(HEADER.to_owned() + &rule))]).run("check").gives(status, &[help]);
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let sandbox = Sandbox::with(&[("effects.ruleset", &quoted_value())]);
    let is_coloured = |variables: &[&str]| {
        Run::of(sandbox.command("check").envs(variables.iter().map(|name| (name, "1")))).stdout.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn control_characters_stay_text_in_every_output() {
    let name = "A\x1b]0;title\x07\u{9b}2J\u{202e}\\n::error::100%0A";
    let row = format!("\"Tech\", \"{name}\", \"Player\"");
    let text = HEADER.to_owned() + &rule("a", "\"1\"", &[&row, &row]).replace("\"1\"", "\"1\" ; \x1b]0;title\x07");
    let sandbox = Sandbox::with(&[("a,b/effects.ruleset", &text), ("empty", HEADER)]);
    let commands = ["check a,b", "check a,b --format json", "check a,b --format github", "list a,b Make_Content"];
    for arguments in commands.into_iter().chain(["explain a,b Make_Content", "diff empty a,b", "check a,b --fix"]) {
        let printed = Run::of(sandbox.command(arguments).env("CLICOLOR_FORCE", "1")).stdout;
        assert!(printed.contains("title") && !printed.contains(['\x07', '\u{9b}', '\u{202e}']), "{printed}");
        assert!(!printed.contains("\x1b]") && !printed.contains("\n::error::"), "{printed}");
    }
    sandbox
        .run("check a,b --format github")
        .gives(0, &["::warning file=a%2Cb/effects.ruleset,line=8,col=1,", "100%250A"]);
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let sandbox = Sandbox::with(&[("effects.ruleset", &quoted_value())]);
    for (arguments, status) in
        [("expand .", 0), ("check --deny-warnings", 1), ("check --watch", 0), ("completions zsh", 0)]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let run = Run::of(sandbox.command(arguments).stdout(writer));
        assert_eq!((run.status, &*run.stderr), (status, ""), "{arguments}");
    }
}

#[test]
fn watching_notices_an_edited_include_and_a_replaced_file_or_folder() {
    let main = format!("{HEADER}*include \"parts/more.inc\"\n");
    let sandbox = Sandbox::with(&[("effects.ruleset", &main), ("parts/more.inc", "")]);
    let watch = Watch::start(&sandbox, "check --watch");
    let prints = |text| watch.prints(text);

    let started = prints("Found no mistakes in 0 rules.");
    sandbox.write("parts/more.inc", rule("a", "1", &[]).as_bytes());
    let saw_include = prints("Found no mistakes in 1 rule.");
    sandbox.write("saving.tmp", (main + &rule("b", "2", &[])).as_bytes());
    fs::rename(sandbox.path("saving.tmp"), sandbox.path("effects.ruleset")).unwrap();
    let saw_replacement = prints("Found no mistakes in 2 rules.");
    fs::remove_dir_all(sandbox.path("parts")).unwrap();
    let saw_removal = prints("error: cannot find `parts/more.inc`");
    sandbox.write("parts/more.inc", (rule("a", "1", &[]) + &rule("c", "3", &[])).as_bytes());
    let saw_return = prints("Found no mistakes in 3 rules.");
    sandbox.write("parts/more.inc", b"");
    let saw_edit = prints("Found no mistakes in 1 rule.");
    assert_eq!([started, saw_include, saw_replacement, saw_removal, saw_return, saw_edit], [true; 6]);
}

#[test]
fn watching_notices_a_missing_include_wherever_it_appears() {
    for (name, path) in
        [("sub/deep/more", "rules/sub/deep/more"), ("more.inc", "rules/more.inc"), ("sub/more", "data/sub/more")]
    {
        let main = format!("{HEADER}*include \"{name}\"\n");
        let sandbox = Sandbox::with(&[("rules/effects.ruleset", &main), ("data/other", "")]);
        let watch = Watch::start(&sandbox, "check rules --data-dir data --watch -A refused_by_freeciv");
        assert!(watch.prints(&format!("error: cannot find `{name}`")), "{path}");
        sandbox.write(path, rule("a", "1", &[]).as_bytes());
        assert!(watch.prints("Found no mistakes in 1 rule."), "{path}");
    }
}

/// A command that runs until this is dropped.
struct Watch {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut child = sandbox.command(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    fn prints(&self, text: &str) -> bool {
        // The limit only turns a hang into a failure.
        std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(60)).ok()).any(|line| line == text)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn watching_notices_a_spreadsheet_and_a_used_file() {
    let kind = "kind Weapon(power: 1..9) from \"data/weapons.csv\"\neffect Damage\n";
    let files = [
        ("main.rules", "use \"parts/a.rules\"\n"),
        ("parts/a.rules", kind),
        ("parts/data/weapons.csv", "name,power\nAxe,1\n"),
    ];
    let sandbox = Sandbox::with(&files);
    let watch = Watch::start(&sandbox, "check --watch");
    assert!(watch.prints("Found no mistakes in 0 lines."));
    sandbox.write("parts/a.rules", format!("{kind}rule Sharp: Damage +1\n").as_bytes());
    assert!(watch.prints("Found no mistakes in 1 line."));
    sandbox.write("parts/data/weapons.csv", b"name,power\nAxe,10\n");
    assert!(watch.prints("Found 1 error."));
}
