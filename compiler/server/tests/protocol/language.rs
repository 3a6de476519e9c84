//! Each feature, in `.rules` files and their spreadsheets.

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::samples::HERO;
use crate::text::{each, edited, list};

const MAIN: &str = "hero.rules";

#[test]
fn an_unsaved_cell_gets_a_diagnostic() {
    let mut editor = Editor::new(HERO);
    editor.open("weapons.csv");
    assert_eq!(editor.diagnostics(), [""; 0]);
    editor.replace("weapons.csv", "7", "700");
    let diagnostics = editor.diagnostics();
    assert!(matches!(&diagnostics[..], [only] if only.starts_with("weapons.csv:3 700: ")), "{diagnostics:?}");
    editor.close("weapons.csv");
    assert_eq!(editor.diagnostics(), [""; 0]);
}

#[test]
fn a_fix_is_a_code_action() {
    let mut editor = Editor::new(HERO);
    editor.open(MAIN);
    editor.replace(MAIN, "when Held =", "when Held ==");
    let actions = editor.ask("codeAction", MAIN, "=|=");
    editor.apply(&actions[0]["edit"]);
    assert_eq!(editor.text(MAIN), HERO[0].1);
}

#[test]
fn a_half_written_line_is_completed() {
    let mut editor = Editor::new(HERO);
    let offers = editor.offers(MAIN, "rule New: Damage +1 when Held = ");
    assert!(offers.starts_with(&["Axe".into(), "Sword".into()]) && !offers.contains(&"Level".into()), "{offers:?}");
    assert_eq!(editor.choose(MAIN, "let New = Held.po", "power"), "let New = Held.power");
}

#[test]
fn a_name_that_was_just_declared_is_offered() {
    let offers = Editor::new(HERO).offers(MAIN, "kind Herb { Mint }\nfact Eaten: Herb\nlet New = Eaten = ");
    assert_eq!(offers[0], "Mint");
}

#[test]
fn a_call_has_a_signature() {
    let help = Editor::new(HERO).ask("signatureHelp", MAIN, "Scaled(Level, |2");
    assert!(each(&help["signatures"][0]["parameters"], "label")[1].starts_with("times"), "{help}");
    assert_eq!(help["activeParameter"], 1);
}

#[test]
fn hover_gives_ranges_attributes_and_rules() {
    let mut editor = Editor::new(HERO);
    for (place, words) in [("(Le|vel", "1..60"), ("= A|xe", "12"), ("expect Da|mage", "Cleave")] {
        let hover = editor.hover(MAIN, place);
        assert!(hover.contains(words), "{hover}");
    }
}

#[test]
fn a_value_leads_to_its_row_and_back() {
    let mut editor = Editor::new(HERO);
    assert_eq!(editor.locations("definition", MAIN, "= A|xe"), ["weapons.csv:2 Axe"]);
    let references = editor.locations("references", "weapons.csv", "A|xe");
    assert_eq!(references, ["hero.rules:6 Axe", "hero.rules:8 Axe", "weapons.csv:2 Axe"]);
}

#[test]
fn symbols_and_tokens_are_given() {
    let mut editor = Editor::new(HERO);
    let found = editor.request("workspace/symbol", json!({ "query": "weapon" })).unwrap();
    assert_eq!(editor.describe(&found[0]["location"]), "gear.rules:1 Weapon");
    assert!(each(&editor.ask("documentSymbol", MAIN, ""), "name").starts_with(&["Level", "Held", "Scaled"]));
    let tokens = editor.tokens(MAIN);
    for (text, kind) in [("Weapon", "enum"), ("Axe", "enumMember"), ("Level", "variable"), ("Damage", "struct")] {
        assert!(tokens.contains(&(text.into(), kind.into())), "{text} in {tokens:?}");
    }
}

#[test]
fn a_rename_reaches_cells_and_mods() {
    let mut editor = Editor::new(HERO);
    editor.write("mods/sharp.rules", "use \"../hero.rules\"\nrule Sharp: Damage +1 when Held = Sword\n");
    editor.rename("weapons.csv", "Sw|ord", "Blade");
    assert!(editor.text("weapons.csv").contains("\nBlade,7"));
    assert!(editor.text("mods/sharp.rules").ends_with("Held = Blade\n"));
    assert_eq!(editor.diagnostics(), [""; 0]);
}

#[test]
fn was_is_offered_if_the_editor_can_ask_and_added_if_not() {
    let files =
        [("herbs.rules", "kind Herb { Mint }\nfact Eaten: Herb\neffect Joy = 1\nrule R: Joy +1 when Eaten = Mint\n")];
    let edits = json!({ "documentChanges": true, "changeAnnotationSupport": {} });
    let mut editor =
        Editor::prepare(&files).start(&json!({ "capabilities": { "workspace": { "workspaceEdit": edits } } }));
    let edit = editor.ask_to_rename("herbs.rules", "Mi|nt", "Sage").unwrap();
    let edits = &edit["documentChanges"][0]["edits"];
    let (offered, sure): (Vec<_>, Vec<_>) = list(edits).iter().cloned().partition(|it| it["annotationId"].is_string());
    assert_eq!(edited(files[0].1, &sure.into()), files[0].1.replace("Mint", "Sage"));
    assert_eq!(edit["changeAnnotations"][offered[0]["annotationId"].as_str().unwrap()]["needsConfirmation"], true);

    let mut editor = Editor::new(&files);
    editor.rename("herbs.rules", "Mi|nt", "Sage");
    assert!(editor.text("herbs.rules").starts_with("kind Herb { Sage was \"Mint\" }"));
    assert!(editor.messages().contains("was"));
}

#[test]
fn a_test_runs_as_one_types() {
    let mut editor = Editor::new(HERO);
    let mut params = editor.place(MAIN, "");
    editor.replace(MAIN, "+5", "+8");
    editor.wait_for(MAIN, "22");
    assert!(editor.published()[0].starts_with("hero.rules:9 "));
    params["range"]["end"]["line"] = 99.into();
    let hints = editor.request("textDocument/inlayHint", params).unwrap();
    let hint = list(&hints).iter().find(|hint| hint["position"]["line"] == 8).unwrap();
    assert!(hint["label"].as_str().unwrap().contains("22"));
    assert!(hint["tooltip"]["value"].as_str().unwrap().contains("Cleave"));
    editor.replace(MAIN, "19", "22");
    editor.wait_for(MAIN, "");
}

/// A test with many rows, of which only the last fails.
fn long_test(rows: usize, formula: &str) -> Editor {
    let rules = format!(
        "fact Level: 1..60\neffect Life = {formula}\ntest \"sheet\"(life: number) from \"cases.csv\" {{\n  expect Life = life\n}}\n"
    );
    let cases = format!("life\n{}31\n", "10\n".repeat(rows));
    let editor = Editor::prepare(&[("life.rules", &rules), ("cases.csv", &cases)]);
    editor.start(&json!({ "capabilities": { "window": { "workDoneProgress": true } } }))
}

fn progress<'a>(editor: &'a Editor, kind: &str) -> Option<&'a Value> {
    editor.sent("$/progress").find(|params| params["value"]["kind"] == kind)
}

#[test]
fn a_long_test_runs_in_the_background() {
    let mut editor = long_test(8000, "9 + Level");
    editor.open("life.rules");
    editor.wait_until(|editor| editor.published().iter().any(|it| it.starts_with("cases.csv:8002 ")));
    assert_eq!(progress(&editor, "begin").unwrap()["value"]["cancellable"], true);
    editor.open("cases.csv");
    editor.replace("cases.csv", "31", "ten");
    editor.wait_for("cases.csv", "ten");
    editor.replace("life.rules", "9 +", "9  +");
    assert!(editor.diagnostics()[0].starts_with("cases.csv:8002 ten"));
    editor.replace("cases.csv", "ten", "10");
    editor.wait_for("cases.csv", "");
}

#[test]
fn a_long_test_is_cancelled_by_the_author_or_by_an_edit() {
    for is_by_edit in [false, true] {
        // All its rows would take minutes.
        let values: Vec<_> = (0..2000).map(|number| format!("N{number}")).collect();
        let formula = format!("9 + Level + sum(for n in Many: Level - 1)\nkind Many {{ {} }}", values.join(", "));
        let mut editor = long_test(50_000, &formula);
        editor.open("life.rules");
        editor.wait_until(|editor| progress(editor, "begin").is_some());
        if is_by_edit {
            editor.replace("life.rules", "9 +", "9  +");
        } else {
            editor.notify(
                "window/workDoneProgress/cancel",
                json!({ "token": progress(&editor, "begin").unwrap()["token"] }),
            );
        }
        editor.wait_until(|editor| progress(editor, "end").is_some());
        assert_eq!(progress(&editor, "end").unwrap()["value"]["message"], "Cancelled");
        assert!(!editor.published().iter().any(|it| it.starts_with("cases.csv")));
    }
}

#[test]
fn formatting_keeps_line_ends_and_leaves_broken_text_alone() {
    let mut editor = Editor::new(&[]);
    let mut format = |name: &str, text: &str| {
        editor.open_as(name, text);
        let options = json!({ "tabSize": 4, "insertSpaces": true });
        let params = json!({ "textDocument": { "uri": editor.uri(name) }, "options": options });
        edited(text, &editor.request("textDocument/formatting", params).unwrap())
    };
    assert_eq!(
        format("a.rules", "fact  Level :1..60\r\neffect Life=Level"),
        "fact Level: 1..60\r\neffect Life = Level\r\n"
    );
    assert_eq!(format("b.rules", "effect  Life = (\n"), "effect  Life = (\n");
    assert_eq!(format("c.ruleset", "fact  Level: 1..60\n"), "fact  Level: 1..60\n");
}

#[test]
fn a_name_that_is_only_suggested_is_a_code_action_too() {
    for (sound, slip) in
        [("= Axe\ntest", "= Ax|\ntest"), ("Held.power", "Held.powr|"), ("Scaled(Level", "Scalde|(Level")]
    {
        let mut editor = Editor::new(HERO);
        editor.open(MAIN);
        editor.replace(MAIN, sound, &slip.replace('|', ""));
        let actions = editor.ask("codeAction", MAIN, slip);
        assert_eq!(actions[0]["isPreferred"], false, "{slip}");
        editor.apply(&actions[0]["edit"]);
        assert_eq!(editor.text(MAIN), HERO[0].1);
    }
}

#[test]
fn a_rename_names_the_other_rulesets_that_it_leaves_behind() {
    let mut editor = Editor::new(HERO);
    editor.write("shop.rules", "kind Ware(power: 1..99) from \"weapons.csv\"\n");
    editor.rename(MAIN, "= A|xe", "Pick");
    assert!(!editor.messages().contains("shop.rules"));
    editor.rename(MAIN, "Held.po|wer", "might");
    assert!(editor.messages().contains("`shop.rules` reads `weapons.csv` too"), "{}", editor.messages());
}

#[test]
fn a_long_list_is_cut_to_what_fits_the_letters() {
    let names: Vec<_> = (0..500).map(|number| format!("Imp{number}")).collect();
    let rules = format!("kind Foe {{ {}, Wizard, Zombie }}\nfact Met: Foe\n", names.join(", "));
    let mut editor = Editor::new(&[("foes.rules", &rules)]);
    editor.open("foes.rules");
    editor.wait_for("foes.rules", "");
    let (all, _) = editor.completions("foes.rules", "let Rare = Met = ");
    assert_eq!((&all["isIncomplete"], all["items"].as_array().unwrap().len()), (&true.into(), 200));
    let (some, _) = editor.completions("foes.rules", "let Rare = Met = Z");
    assert_eq!(each(&some["items"], "label")[..2], ["Zombie", "Wizard"]);
}
