//! `effects fmt`. The layout itself is tested in `effects-language`.

use std::fs::{self, File};

use crate::{Run, Sandbox};

const UNTIDY: &str = "# é 神\neffect A=1 effect B\n\n\nrule R{\nA+1 # why\n}";
const TIDY: &str = "# é 神\neffect A = 1\neffect B\n\nrule R {\n  A +1  # why\n}\n";

fn text(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

fn piped(sandbox: &Sandbox, arguments: &str, name: &str) -> std::process::Command {
    let mut command = sandbox.command(arguments);
    command.stdin(File::open(sandbox.path(name)).unwrap());
    command
}

#[test]
fn a_folder_is_searched_but_for_what_is_hidden_or_built() {
    let (ours, others) = (["a.rules", "mods/b.RULES"], [".git/c.rules", "target/d.rules", "e.ruleset"]);
    let sandbox = Sandbox::with(&[("target/CACHEDIR.TAG", ""), ("tidy.rules", TIDY)]);
    for name in ours.iter().chain(&others) {
        sandbox.write(name, UNTIDY.as_bytes());
    }
    sandbox.run("fmt --check").gives(1, &["a.rules:2:9: not formatted", "mods/b.RULES:2:9"]);
    assert_eq!(text(&sandbox, "a.rules"), UNTIDY);
    assert_eq!(sandbox.run("fmt . a.rules").stdout, "Formatted a.rules.\nFormatted mods/b.RULES.\n3 files are tidy.\n");
    assert_eq!(ours.map(|name| text(&sandbox, name)), [TIDY; 2]);
    assert_eq!(others.map(|name| text(&sandbox, name)), [UNTIDY; 3]);
    sandbox.run("fmt --check").gives(0, &["3 files are tidy."]);
}

#[test]
fn a_mistake_of_syntax_leaves_only_its_own_file_alone() {
    let broken = "effect  A = (1 +\n";
    let sandbox = Sandbox::with(&[("a.rules", broken), ("b.rules", "rule R:Unknown+1")]);
    sandbox.run("fmt").gives(1, &["a.rules:1:", "Left a.rules as it is.", "Formatted b.rules."]);
    assert_eq!([text(&sandbox, "a.rules"), text(&sandbox, "b.rules")], [broken, "rule R: Unknown +1\n"]);
    let run = Run::of(&mut piped(&sandbox, "fmt -", "a.rules"));
    run.gives(1, &["<stdin>:1:"]);
    assert_eq!(run.stdout, "");
}

#[test]
fn line_ends_and_encodings_stay() {
    let encodings: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| [b"# caf\xe9 \x1b[0m \xff\n", text.as_bytes()].concat(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("a.rules", &encode(UNTIDY));
        assert_eq!(piped(&sandbox, "fmt -", "a.rules").output().unwrap().stdout, encode(TIDY));
        Run::of(&mut piped(&sandbox, "fmt - --check", "a.rules")).gives(1, &["<stdin>:"]);
        sandbox.run("fmt a.rules").gives(0, &["Formatted a.rules."]);
        assert_eq!(fs::read(sandbox.path("a.rules")).unwrap(), encode(TIDY));
        Run::of(&mut piped(&sandbox, "fmt - --check", "a.rules")).gives(0, &[]);
    }
}

#[test]
fn the_example_of_the_manual_is_true() {
    let blocks = include_str!("../../../docs/editor.md").split("```rules\n").skip(1);
    let blocks: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let sandbox = Sandbox::with(&[("a.rules", blocks[0])]);
    sandbox.run("fmt").gives(0, &["Formatted"]);
    assert_eq!(text(&sandbox, "a.rules"), blocks[1]);
}

#[test]
fn a_wrong_path_changes_nothing() {
    let sandbox = Sandbox::with(&[("a.rules", UNTIDY), ("old/effects.ruleset", ""), ("zero.rules", "\0")]);
    sandbox.run("fmt a.rules b.rules").gives(2, &["cannot find `b.rules`"]);
    sandbox.run("fmt a.rules old").gives(2, &["holds no `.rules` file"]);
    sandbox.run("fmt a.rules old/effects.ruleset").gives(2, &["is not a `.rules` file"]);
    sandbox.run("fmt a.rules -").gives(2, &["goes with no other path"]);
    sandbox.run("fmt zero.rules").gives(2, &["is not UTF-8 text"]);
    assert_eq!(text(&sandbox, "a.rules"), UNTIDY);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_if_it_is_named() {
    let sandbox = Sandbox::with(&[("mod/a.rules", TIDY), ("game.rules", UNTIDY)]);
    std::os::unix::fs::symlink("../game.rules", sandbox.path("mod/link.rules")).unwrap();
    sandbox.run("fmt mod").gives(0, &["1 file is tidy."]);
    assert_eq!(text(&sandbox, "game.rules"), UNTIDY);
    sandbox.run("fmt mod/link.rules").gives(0, &["Formatted"]);
    assert_eq!(text(&sandbox, "game.rules"), TIDY);
    assert!(sandbox.path("mod/link.rules").is_symlink());
}
