use std::fs;

use crate::{HEADER, Sandbox, rule};

const GOV: &str = r#""Gov", "Anarchy", "Player""#;
const TECH: &str = r#""Tech", "Pottery", "Player""#;

fn sound() -> String {
    HEADER.to_owned() + &rule("a_b", "2", &[TECH, &format!("{GOV}, FALSE")])
}

#[track_caller]
fn assert_becomes(before: &[u8], after: &[u8]) {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("effects.ruleset", before);
    for is_first in [true, false] {
        let printed = sandbox.run("check --fix").stdout;
        let bytes = fs::read(sandbox.path("effects.ruleset")).unwrap();
        assert!(bytes == after, "{printed}\n{}", String::from_utf8_lossy(&bytes));
        assert_eq!(printed.starts_with("fixed effects.ruleset:"), is_first && before != after, "{printed}");
    }
}

#[test]
fn each_certain_slip_is_mended() {
    for (right, wrong) in [
        ("= 2", "= \"2\""),
        ("value", "vaule"),
        ("reqs", "Reqs"),
        ("[effect_a_b]", "[effect_a_b ]"),
        ("[effect_a_b]", "[\"effect a_b\"]"),
        ("[effect_a_b]", "[Effect_a_b]"),
        ("[effect_a_b]", "  [effect_a_b]"),
        (", \"present\"", ""),
        (", FALSE", "; FALSE"),
        ("FALSE", "\"FALSE\""),
        ("FALSE", "0"),
        ("FALSE", "FALSE,"),
        ("\"Player\"\n", "\"Player\",\n"),
        ("\"Make_Content\"", "'Make_Content'"),
    ] {
        assert_becomes(sound().replace(right, wrong).as_bytes(), sound().as_bytes());
    }
}

#[test]
fn a_fix_that_uncovers_a_slip_is_followed_by_its_fix() {
    let before = sound().replace("a_b]", "a_b ]").replace("value = 2", "vaule = \"2\"");
    assert_becomes(before.as_bytes(), sound().as_bytes());
}

#[test]
fn what_may_be_meant_is_left_alone() {
    let name_is_taken = sound() + &rule("a_b ", "3", &[]);
    let may_survive = HEADER.to_owned() + &rule("a", "1", &[r#""Tech", "A", "World", TRUE"#, &format!("{GOV}, FALSE")]);
    let edits = [("[effect", "[xeffect"), ("reqs", "xreqs"), ("= 2", "= \"two\""), (", FALSE", " ; FALSE")];
    let others = edits.map(|(right, doubtful)| sound().replace(right, doubtful));
    for text in others.into_iter().chain([name_is_taken, may_survive.replace(", \"present\"", "")]) {
        assert_becomes(text.as_bytes(), text.as_bytes());
    }
}

#[test]
fn every_other_byte_stays() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replacen('\n', "\r", 2).replacen('\n', "\r\n", 2).into(),
        |text| [b"; caf\xe9 \xf0\x9f \xff\xfe\n", text.as_bytes()].concat(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let after = format!("; é 神 🏛\n{}", sound());
    let before = after.replace("= 2", "= \"2\"").replace(", \"present\"", "");
    for encode in encodings {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("effects.ruleset", &encode(&before));
        sandbox.run("check --fix -A byte_order_mark").gives(0, &["Found no mistakes"]);
        assert_eq!(fs::read(sandbox.path("effects.ruleset")).unwrap(), encode(&after));
    }
}

#[test]
fn a_byte_order_mark_goes_and_a_last_line_end_comes() {
    assert_becomes(format!("\u{feff}{}", sound().trim_end()).as_bytes(), sound().as_bytes());
}

#[test]
fn files_of_a_data_folder_are_not_changed() {
    let (main, common) = (format!("{HEADER}*include \"common.ruleset\"\n"), rule("a", "\"2\"", &[]));
    let sandbox = Sandbox::with(&[("mod/effects.ruleset", &main), ("data/common.ruleset", &common)]);
    sandbox.run("check mod --data-dir data --fix").gives(0, &["Found 1 warning in 1 rule."]);
    assert_eq!(fs::read_to_string(sandbox.path("data/common.ruleset")).unwrap(), common);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with(&[("real", &sound().replace("= 2", "= \"2\""))]);
    let (real, link) = (sandbox.path("real"), sandbox.path("effects.ruleset"));
    symlink(&real, &link).unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o444)).unwrap();
    sandbox.run("check --fix").gives(2, &["cannot fix `effects.ruleset`: it is read-only"]);
    fs::set_permissions(&real, PermissionsExt::from_mode(0o654)).unwrap();
    sandbox.run("check --fix").gives(0, &["no mistakes"]);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), sound());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o654);
}

#[test]
fn a_comma_that_joins_two_rows_of_a_games_own_dialect_is_the_only_error() {
    let sound = "[datafile]\noptions = \"+effects-1\"\n[kind_race]\nname = \"Race\"\nvalues = \"Undead\"\n\
                 [fact_race]\nname = \"Race\"\none = \"Race\"\n[fact_level]\nname = \"Level\"\nnumber = 1, 60\n\
                 [condition_old]\nname = \"Old\"\nreqs = { \"type\", \"name\", \"of\", \"at_least\"\n\
                 \"Race\", \"Undead\", \"Self\"\n\"Level\", \"\", \"\", 10\n\"Race\", \"Undead\"\n}\n";
    for (end, line) in [("\"Self\"", 15), ("10", 16)] {
        let slipped = sound.replace(&format!("{end}\n"), &format!("{end},\n"));
        let texts = ["error: this comma joins the next row", &format!("rules:{line}:"), "Found 1 error"];
        Sandbox::with(&[("rules", &slipped)]).run("check rules").gives(1, &texts);
        assert_becomes(slipped.as_bytes(), sound.as_bytes());
    }
}

#[cfg(unix)]
#[test]
fn the_owner_and_hard_links_stay() {
    use std::os::unix::fs::{MetadataExt, chown};

    for is_linked in [false, true] {
        let sandbox = Sandbox::with(&[("effects.ruleset", &sound().replace("= 2", "= \"2\""))]);
        let (main, twin) = (sandbox.path("effects.ruleset"), sandbox.path("twin"));
        if is_linked {
            fs::hard_link(&main, &twin).unwrap();
        }
        // Only root can give a file away.
        let _ = chown(&main, Some(1000), Some(1000));
        let owner = || fs::metadata(&main).map(|file| (file.uid(), file.gid())).unwrap();
        let before = owner();
        sandbox.run("check --fix").gives(0, &["no mistakes"]);
        assert_eq!(owner(), before);
        assert_eq!(fs::read_to_string(if is_linked { &twin } else { &main }).unwrap(), sound());
    }
}

#[cfg(unix)]
#[test]
fn a_fix_without_room_changes_nothing_and_leaves_nothing() {
    let text = sound().replace("= 2", "= \"2\"") + &"; Padding.\n".repeat(1000);
    for (setup, files) in [("ulimit -f 1", 1), ("trap '' XFSZ; ulimit -f 1", 1), ("ln *.ruleset twin; ulimit -f 1", 2)]
    {
        let sandbox = Sandbox::with(&[("effects.ruleset", &text)]);
        assert!(!sandbox.succeeds_after(setup, "check --fix"), "{setup}");
        assert!(fs::read_to_string(sandbox.path("effects.ruleset")).unwrap() == text, "{setup}");
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), files, "{setup}");
    }
}
