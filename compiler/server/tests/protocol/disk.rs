//! Files that change on disk, and those that must not be read.

use std::fs;

use serde_json::json;

use crate::editor::Editor;
use crate::samples::{HERO, PEOPLES, REALM, TECHS};

#[test]
fn a_file_that_changes_vanishes_or_comes_back_is_noticed() {
    let mut editor = Editor::new(HERO);
    editor.open("hero.rules");
    editor.wait_for("hero.rules", "");
    for _ in 0..2 {
        editor.write("weapons.csv", "name,power\nAxe,12\nSword,many\n");
        editor.wait_for("weapons.csv", "many");
        fs::remove_file(editor.path("weapons.csv")).unwrap();
        editor.wait_for("gear.rules", "cannot find `weapons.csv`");
        editor.wait_for("weapons.csv", "");
        editor.write("saving", HERO[2].1);
        fs::rename(editor.path("saving"), editor.path("weapons.csv")).unwrap();
        editor.wait_for("gear.rules", "");
    }
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    let mut editor = Editor::new(&[("main.rules", "use \"deep/down/part.rules\"\n")]);
    editor.open("main.rules");
    for name in ["First", "Second"] {
        editor.wait_for("main.rules", "cannot find");
        editor.write("deep/down/part.rules", "effect A = 1\n");
        editor.wait_for("main.rules", "");
        editor.write("deep/down/part.rules", format!("effect A = {name}\n"));
        editor.wait_for("deep/down/part.rules", name);
        fs::remove_dir_all(editor.path("deep")).unwrap();
    }
}

#[test]
fn an_open_file_counts_whatever_the_disk_has() {
    let mut editor = Editor::new(HERO);
    editor.open("hero.rules");
    editor.open("weapons.csv");
    fs::remove_file(editor.path("weapons.csv")).unwrap();
    editor.replace("hero.rules", "1..60", "1..61");
    assert_eq!(editor.diagnostics(), [""; 0]);
    editor.close("weapons.csv");
    editor.wait_for("gear.rules", "cannot find");
}

#[test]
fn the_parent_of_a_ruleset_is_read_only_as_a_data_folder() {
    let mut editor = Editor::prepare(&[REALM, PEOPLES].concat());
    editor.settings = json!({ "dataDirs": [] });
    let params = json!({ "rootUri": editor.uri("realm"), "capabilities": { "workspace": { "configuration": true } } });
    let mut editor = editor.start(&params);
    assert_eq!(editor.locations("references", TECHS, "\"So|ng").len(), 2);
    editor.wait_for("realm/nations.ruleset", "`effects.dataDirs`");

    editor.settings = json!({ "dataDirs": [editor.path("")] });
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    editor.wait_until(|editor| !editor.published().concat().contains("effects.dataDirs"));
    assert_eq!(editor.locations("references", TECHS, "\"So|ng").len(), 3);

    editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "effects": { "dataDirs": [] } } }));
    assert_eq!(editor.locations("references", TECHS, "\"So|ng").len(), 2);
    let event = json!({ "added": [{ "uri": editor.uri("nation"), "name": "" }], "removed": [] });
    editor.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(editor.locations("references", TECHS, "\"So|ng").len(), 3);
}

#[test]
fn a_file_outside_the_workspace_brings_no_others_in() {
    let mut editor =
        Editor::new(&[("../else/a.rules", "use \"b.rules\"\n"), ("../else/b.rules", "effect B = Secret\n")]);
    editor.open("../else/a.rules");
    assert_eq!(editor.diagnostics(), ["../else/a.rules:1 \"b.rules\": cannot find `b.rules`"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_is_neither_read_nor_changed() {
    let mut editor = Editor::new(&[REALM[1], REALM[2], REALM[3], ("../else/techs.ruleset", REALM[0].1)]);
    std::os::unix::fs::symlink(editor.path("../else/techs.ruleset"), editor.path(TECHS)).unwrap();
    assert_eq!(editor.locations("definition", "realm/rows.ruleset", "So|ng"), [""; 0]);

    editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "dataDirs": ["../else"] } }));
    assert_eq!(editor.locations("definition", "realm/rows.ruleset", "So|ng"), ["../else/techs.ruleset:16 Song"]);
    assert!(editor.ask_to_rename(TECHS, "\"So|ng", "Chant").unwrap_err().contains("outside the workspace"));
}

#[cfg(unix)]
#[test]
fn a_workspace_behind_a_link_keeps_the_editors_paths() {
    let editor = Editor::prepare(&[]);
    for (name, text) in HERO {
        editor.write(&format!("../real/{name}"), text);
    }
    fs::remove_dir(editor.path("")).unwrap();
    std::os::unix::fs::symlink(editor.path("../real"), editor.path("../my game")).unwrap();
    assert_eq!(editor.start(&json!({})).locations("definition", "hero.rules", "= A|xe"), ["weapons.csv:2 Axe"]);
}

#[test]
fn references_follow_a_mod_that_is_not_open() {
    let mut editor = Editor::new(HERO);
    for (blanks, line) in [("", 2), ("\n\n", 4)] {
        editor.write("mods/keen/keen.rules", format!("use \"../../hero.rules\"\n{blanks}rule Keen: Damage +1\n"));
        let found = editor.locations("references", "hero.rules", "effect Da|mage");
        assert_eq!(found.last().unwrap(), &format!("mods/keen/keen.rules:{line} Damage"));
    }
}

#[test]
fn a_change_that_keeps_the_length_and_the_time_is_noticed() {
    let mut editor = Editor::new(HERO);
    editor.write("weapons.csv", "name,power\nAxe,12\nSword,many\n");
    editor.open("hero.rules");
    editor.wait_for("weapons.csv", "many");
    let time = fs::metadata(editor.path("weapons.csv")).unwrap().modified().unwrap();
    editor.write("saving", "name,power\nAxe,12\nSword,lots\n");
    fs::File::options().write(true).open(editor.path("saving")).unwrap().set_modified(time).unwrap();
    fs::rename(editor.path("saving"), editor.path("weapons.csv")).unwrap();
    editor.wait_for("weapons.csv", "lots");
}
