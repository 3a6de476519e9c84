//! A rename in a Freeciv ruleset changes every mention, and nothing else.

use serde_json::json;

use crate::editor::Editor;
use crate::samples::{BUILDINGS, EFFECTS, PEOPLES, REALM, TECHS};

#[test]
fn a_tech_is_renamed_in_any_case_and_keeps_its_qualifier() {
    let mut editor = Editor::new(REALM);
    let [techs, buildings, effects] = [TECHS, BUILDINGS, EFFECTS].map(|name| editor.text(name));
    assert_eq!(editor.ask("prepareRename", EFFECTS, "RIT|UAL")["placeholder"], "Ritual");
    editor.rename(EFFECTS, "RIT|UAL", "Old Rite");
    assert_eq!(editor.text(TECHS), techs.replace(":Ritual", ":Old Rite").replace("\"ritual", "\"Old Rite"));
    assert_eq!(editor.text(BUILDINGS), buildings.replace("\"Tech\", \"Ritual", "\"Tech\", \"Old Rite"));
    assert_eq!(editor.text(EFFECTS), effects.replace("RITUAL", "Old Rite"));
    assert_eq!((editor.diagnostics(), editor.messages()), (vec![], String::new()));
}

#[test]
fn the_name_that_players_see_follows_only_if_it_was_the_rule_name() {
    let mut editor = Editor::new(REALM);
    editor.rename(EFFECTS, "\"Building\", \"R|itual", "Shrine");
    assert!(editor.text(BUILDINGS).contains("name = _(\"Shrine\")\nrule_name = \"Shrine\""));
    editor.rename(TECHS, "\"So|ng", "Chant");
    assert!(editor.text(TECHS).contains("name = _(\"Singing\")\nrule_name = \"Chant\""));
    editor.rename(TECHS, "\"Sa|cred", "Holy");
    assert_eq!(editor.text(TECHS).matches("\"Holy\"").count(), 2);
    assert_eq!(editor.diagnostics(), [""; 0]);
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let mut editor = Editor::new(REALM);
    for (place, new_name, reason) in [
        ("\"So|ng", "RITUAL", "The tech `Ritual` has that name."),
        ("\"So|ng", "never", "`Never` already has a meaning"),
        ("\"So|ng", "A \"B\"", "cannot be written with"),
        ("\"So|ng", "?a:B", "cannot be written with"),
        ("\"So|ng", " ", "from 1 to 47 bytes"),
        ("\"So|ng", &"x".repeat(48), "from 1 to 47 bytes"),
        ("\"Sa|cred", "Bridge", "`Bridge` already has a meaning"),
        ("\"No|ne", "Any", "`None` is built in"),
        ("Sin|ging", "Any", "Only players see this name"),
        ("re|q1", "Any", "no name here"),
    ] {
        let refusal = editor.ask_to_rename(TECHS, place, new_name).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    editor.rename(TECHS, "\"So|ng", "SONG");
    editor.replace(TECHS, "\"SONG\"", "\"Ritual\"");
    assert!(editor.ask_to_rename(TECHS, ":Ri|tual", "Any").unwrap_err().contains("declared twice"));
}

#[test]
fn what_a_rename_cannot_change_is_said() {
    let mut editor = Editor::new(REALM);
    editor.write("realm/script.lua", "-- Song\nlocal tech = find.tech_type('Song')\n");
    editor.open(TECHS);
    editor.replace(TECHS, "flags = \"Sacred\"", "reqq = \"Song\"\n*include \"gone.ruleset\"");
    editor.rename(TECHS, "rule_name = \"So|ng", "Chant");
    for words in ["have `Song`: script.lua:2.", "not changed: techs.ruleset:12.", "may have `Song`: gone.ruleset."] {
        assert!(editor.messages().contains(words), "{}", editor.messages());
    }
}

#[test]
fn a_terrain_is_renamed_in_the_hints_of_cities() {
    let mut editor = Editor::new(&[REALM, PEOPLES].concat());
    assert!(editor.ask_to_rename("realm/terrain.ruleset", "\"Mo|or", "Wet, cold").unwrap_err().contains("`,`"));
    editor.rename("realm/terrain.ruleset", "\"Mo|or", "Heath");
    assert!(editor.text("nation/reed.ruleset").contains("cities = \"Moor\", \"Fen (!Heaths)\""));
    assert!(editor.messages().contains("other rulesets may read them: nation/reed.ruleset."));
}

#[test]
fn nothing_in_a_data_folder_is_renamed() {
    let nation = [("../data/nation/reed.ruleset", PEOPLES[2].1)];
    let editor = Editor::prepare(&[REALM, &PEOPLES[..2], &nation].concat());
    let mut editor = editor.start(&json!({ "initializationOptions": { "dataDirs": ["../data"] } }));
    let refusal = editor.ask_to_rename(TECHS, "\"So|ng", "Chant").unwrap_err();
    assert!(refusal.contains("reed.ruleset` has this name too, and it is outside the workspace"), "{refusal}");
    assert!(editor.ask_to_rename(TECHS, ":Ri|tual", "Rite").is_ok());
}

#[test]
fn a_ruleset_that_includes_the_declaration_is_renamed_too() {
    let mut editor = Editor::new(REALM);
    editor.write("variant/techs.ruleset", "*include \"realm/techs.ruleset\"\n");
    editor.write("variant/effects.ruleset", editor.text(EFFECTS));
    editor.rename(TECHS, ":Ri|tual", "Rite");
    assert!(editor.text("variant/effects.ruleset").contains("reqs0.name = \"Rite\""));
}
