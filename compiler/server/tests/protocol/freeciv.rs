//! Each feature, in a ruleset of Freeciv 3.2.

use serde_json::json;

use crate::editor::Editor;
use crate::samples::{BUILDINGS, EFFECTS, REALM, TECHS};
use crate::text::{covered, each, list};

const TABLE: &str = "[effect_new]\nreqs = { \"type\", \"name\", \"range\", \"present\"\n  ";

#[test]
fn an_unsaved_mistake_shows_in_the_file_that_it_breaks() {
    let mut editor = Editor::new(REALM);
    editor.open(TECHS);
    assert_eq!(editor.diagnostics(), [""; 0]);
    editor.replace(TECHS, "\"Song\"", "\"Chant\"");
    assert_eq!(editor.diagnostics(), ["realm/rows.ruleset:1 \"Song\": unknown tech `Song`"]);
    editor.replace(TECHS, "\"Chant\"", "\"Song\"");
    assert_eq!(editor.diagnostics(), [""; 0]);
}

#[test]
fn a_fix_is_a_code_action() {
    let mut editor = Editor::new(REALM);
    editor.open(BUILDINGS);
    let sound = editor.text(BUILDINGS);
    editor.replace(BUILDINGS, "build_cost", "buidl_cost");
    assert_eq!(editor.ask("codeAction", BUILDINGS, "upkeep"), json!([]));
    let actions = editor.ask("codeAction", BUILDINGS, "= 30|\nup");
    assert_eq!(each(&actions, "title"), ["Change to `build_cost`"]);
    editor.apply(&actions[0]["edit"]);
    assert_eq!(editor.text(BUILDINGS), sound);
}

#[test]
fn a_row_is_completed_from_its_type() {
    let mut editor = Editor::new(REALM);
    let mut offers = |row: &str| editor.offers(EFFECTS, &format!("{TABLE}{row}"));
    assert!(offers("\"").contains(&"MinSize".to_owned()));
    assert_eq!(offers("\"Tech\", "), ["Ritual", "Song", "None"]);
    assert_eq!(offers("\"building\", \"Ri"), ["Ritual"]);
    assert_eq!(offers("\"MinSize\", "), [""; 0]);
    assert_eq!(offers("\"Tech\", \"Song\", \""), ["Player", "Team", "Alliance", "World"]);
    assert_eq!(offers("\"Gov\", \"Any\", \"|\"\n}\n"), ["Player"]);
    assert_eq!(offers("\"Tech\", \"Song\", \"Player\", "), ["TRUE", "FALSE"]);
    assert_eq!(offers("\"Tech\", ; or "), [""; 0]);
}

#[test]
fn a_completion_adds_the_quotes_that_are_missing() {
    let mut editor = Editor::new(REALM);
    for typed in ["|", "So|", "\"So|", "\"|\"", "\"S|xx\""] {
        for rest in ["", ", \"Player\"\n}\n"] {
            let chosen = editor.choose(EFFECTS, &format!("{TABLE}\"Tech\", {typed}{rest}"), "Song");
            assert_eq!(chosen, format!("{TABLE}\"Tech\", \"Song\"{rest}"), "{typed}");
        }
    }
}

#[test]
fn keys_sections_columns_and_values_are_completed() {
    let mut editor = Editor::new(REALM);
    assert_eq!(editor.offers(EFFECTS, "[effect_new]\nva|\ntype = \"\"\n"), ["value", "multiplier", "reqs", "comment"]);
    assert_eq!(editor.choose(TECHS, "ro", "root_req"), "root_req = ");
    assert_eq!(editor.choose(TECHS, "ro| = \"None\"", "root_req"), "root_req = \"None\"");
    assert_eq!(editor.offers(TECHS, "["), ["datafile", "control", "techclass_", "advance_"]);
    assert_eq!(editor.offers(TECHS, "root_req = "), ["Ritual", "Song", "None", "Never"]);
    assert_eq!(editor.offers(TECHS, "flags = \"Bridge\",\n  \"")[0], "Sacred");
    let columns = editor.offers(EFFECTS, "[effect_new]\nreqs = { \"type\", \"name\", ");
    assert_eq!(columns, ["range", "survives", "present", "quiet"]);
    assert_eq!(editor.choose(EFFECTS, "[effect_new]\ntype = \"Max", "Max_Rates"), "[effect_new]\ntype = \"Max_Rates\"");
}

#[test]
fn an_included_file_goes_on_with_the_table_that_includes_it() {
    let mut editor = Editor::new(REALM);
    assert_eq!(editor.offers("realm/rows.ruleset", "\"Building\", "), ["Ritual"]);
}

#[test]
fn a_row_has_its_header_as_its_signature() {
    let help = Editor::new(REALM).ask("signatureHelp", BUILDINGS, "\"Tech\", |\"Ritual");
    assert_eq!(help["signatures"][0]["label"], "reqs: type, name, range");
    assert_eq!(each(&help["signatures"][0]["parameters"], "label"), ["type", "name", "range"]);
    assert_eq!(help["activeParameter"], 1);
}

#[test]
fn hover_tells_of_names_and_keys() {
    let mut editor = Editor::new(REALM);
    for (file, place, words) in [
        (BUILDINGS, "\"Tech\", \"Ri|tual", r"Ritual keeps the \<peace\>."),
        (BUILDINGS, "\"Tech\", \"Ri|tual", "- flags: Sacred"),
        (BUILDINGS, "\"Tech\", \"Ri|tual", "- Make_Happy +1 if the player knows Ritual"),
        (BUILDINGS, "\"Te|ch", "Its ranges: Player, Team, Alliance, World."),
        (BUILDINGS, "up|keep", "a whole number; required"),
        (EFFECTS, "\"Building\", \"Ri|tual", "- build_cost: 30"),
        (EFFECTS, "Make_|Content", "2 if the city has Ritual and the player knows Singing (effect_calm)"),
        (TECHS, "flags = \"Sa|cred", "Priests like it."),
    ] {
        let hover = editor.hover(file, place);
        assert!(hover.contains(words), "{hover}");
    }
    assert_eq!(editor.hover(BUILDINGS, "this |building"), "");
}

#[test]
fn a_name_leads_to_its_declaration_and_an_include_to_its_file() {
    let mut editor = Editor::new(REALM);
    assert_eq!(editor.locations("definition", EFFECTS, "RIT|UAL"), ["realm/techs.ruleset:9 Ritual"]);
    assert_eq!(editor.locations("definition", "realm/rows.ruleset", "So|ng"), ["realm/techs.ruleset:16 Song"]);
    assert_eq!(editor.locations("definition", EFFECTS, "rows|.ruleset"), ["realm/rows.ruleset:1 "]);
}

#[test]
fn references_tell_a_tech_from_a_building_of_its_name() {
    assert_eq!(
        Editor::new(REALM).locations("references", TECHS, "?tech:Ri|tual"),
        [
            "realm/buildings.ruleset:9 Ritual",
            "realm/effects.ruleset:14 RITUAL",
            "realm/techs.ruleset:9 Ritual",
            "realm/techs.ruleset:17 ritual"
        ]
    );
}

#[test]
fn symbols_go_by_their_rule_names() {
    let nested = json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } } });
    let mut editor = Editor::prepare(REALM).start(&json!({ "capabilities": nested }));
    let found = editor.request("workspace/symbol", json!({ "query": "sng" })).unwrap();
    let found: Vec<_> = list(&found).iter().map(|symbol| editor.describe(&symbol["location"])).collect();
    assert_eq!(found, ["realm/techs.ruleset:16 Song"]);

    let symbols = editor.ask("documentSymbol", TECHS, "");
    assert_eq!(each(&symbols, "name"), ["datafile", "control", "Ritual", "Song"]);
    assert_eq!(each(&symbols[1]["children"], "name"), ["Sacred"]);
    assert!(covered(&editor.text(TECHS), &symbols[2]["range"]).ends_with("<peace>.\")"));
}

#[test]
fn only_a_known_name_is_coloured_as_one() {
    let mut editor = Editor::new(REALM);
    editor.open(BUILDINGS);
    editor.replace(BUILDINGS, "Improvement", "Nonsense");
    let tokens = editor.tokens(BUILDINGS);
    for (text, kind) in [
        ("[building_ritual]", "namespace"),
        ("genus", "property"),
        ("\"Nonsense\"", "string"),
        ("\"range\"", "property"),
        ("\"Tech\"", "enum"),
        ("\"Ritual\"", "enumMember"),
        ("; the tech, and not this building", "comment"),
        ("100", "number"),
    ] {
        assert!(tokens.contains(&(text.into(), kind.into())), "{text} in {tokens:?}");
    }
}

#[test]
fn a_name_that_is_only_suggested_is_a_code_action_too() {
    for (sound, slip) in [
        ("\"Building\", \"Ritual\"", "\"Building\", \"Ritaul\""),
        ("\"Building\"", "\"Bilding\""),
        ("\"Make_Content\"", "\"Make Contnet\""),
        ("\"City\"", "\"Citty\""),
        ("\"range\"", "\"ragne\""),
    ] {
        let mut editor = Editor::new(REALM);
        editor.open(EFFECTS);
        editor.replace(EFFECTS, sound, slip);
        let actions = editor.ask("codeAction", EFFECTS, slip);
        assert_eq!(actions[0]["isPreferred"], false, "{slip}");
        editor.apply(&actions[0]["edit"]);
        assert_eq!(editor.text(EFFECTS), REALM[2].1);
    }
}
