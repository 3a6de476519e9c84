//! Positions are right, however a file is saved.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::editor::Editor;
use crate::samples::{BUILDINGS, EFFECTS, REALM, TECHS};
use crate::text::position;

const RULES: &str = "# Ünïcödé\neffect Life \"é🐉\" = Wrong\n";

#[test]
fn accents_emoji_line_ends_and_marks_move_nothing() {
    let on_first_line = RULES.split_once('\n').unwrap().1;
    for (text, line) in [(RULES, 2), (&RULES.replace('\n', "\r\n"), 2), (&format!("\u{feff}{on_first_line}"), 1)] {
        let mut editor = Editor::new(&[]);
        editor.open_as("é 🐉.rules", text);
        assert!(editor.diagnostics()[0].starts_with(&format!("é 🐉.rules:{line} Wrong: ")));
        editor.replace("é 🐉.rules", "Wrong", "1 + Worse");
        assert!(editor.diagnostics()[0].starts_with(&format!("é 🐉.rules:{line} Worse: ")));
    }
}

#[test]
fn an_editor_may_count_bytes_or_characters() {
    for (encoding, start) in [("utf-8", 23), ("utf-16", 20), ("utf-32", 19)] {
        let capabilities = json!({ "general": { "positionEncodings": [encoding] } });
        let mut editor = Editor::prepare(&[("a.rules", RULES)]).start(&json!({ "capabilities": capabilities }));
        assert_eq!(editor.greeting["capabilities"]["positionEncoding"], encoding);
        editor.open("a.rules");
        let [from, to] = [start, start + 2].map(|character| json!({ "line": 1, "character": character }));
        editor.change("a.rules", &json!({ "range": { "start": from, "end": to }, "text": "Go" }), String::new());
        editor.wait_for("a.rules", "`Goong`");
        let last = editor.sent("textDocument/publishDiagnostics").last().unwrap();
        assert_eq!(last["diagnostics"][0]["range"]["start"], from);
    }
}

#[test]
fn a_closed_file_may_be_saved_in_any_way() {
    let text = REALM[1].1.replace("\"Tech\", \"Ritual\"", "\"Tech\", \"Song\"").replace("; the tech", "; thé tech");
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let damaged_long_ago = text.replace('é', "\u{fffd}").into_bytes();
    for bytes in
        [text.replace('\n', "\r\n").into_bytes(), text.replace('\n', "\r").into_bytes(), utf_16, damaged_long_ago]
    {
        let mut editor = Editor::new(REALM);
        editor.write(BUILDINGS, &bytes);
        let edit = editor.ask_to_rename(TECHS, "\"So|ng", "Chant").unwrap();
        let range = &edit["changes"][editor.uri(BUILDINGS).as_str().unwrap()][0]["range"];
        assert_eq!(*range, json!({ "start": { "line": 8, "character": 11 }, "end": { "line": 8, "character": 15 } }));
    }
}

#[test]
fn a_rename_waits_until_a_latin_1_file_is_open_as_such() {
    let text = REALM[1].1.replace("; the tech", "; thé tech");
    let mut editor = Editor::new(REALM);
    editor.write(BUILDINGS, text.chars().map(|c| u8::try_from(c).unwrap()).collect::<Vec<_>>());
    let refusal = |editor: &mut Editor| editor.ask_to_rename(TECHS, ":Ri|tual", "Rite").unwrap_err();
    assert!(refusal(&mut editor).contains("buildings.ruleset` has this name too, and it is not UTF-8"));
    editor.open(BUILDINGS);
    assert!(refusal(&mut editor).contains("not UTF-8"));
    editor.open_as(BUILDINGS, &text);
    editor.rename(TECHS, ":Ri|tual", "Rite");
    assert!(editor.text(BUILDINGS).contains("\"Rite\", \"Player\" ; thé tech"));
}

#[test]
fn a_range_beyond_the_protocols_numbers_is_still_a_range() {
    let mut editor = Editor::new(&[("a.rules", "effect A = B\n")]);
    editor.open("a.rules");
    for (column, text, words) in
        [(json!(1_u64 << 53), "c", "`Bc`"), (json!(f64::MAX), "d", "`Bcd`"), (json!(-1), "#", "")]
    {
        let far = json!({ "line": 0, "character": column });
        let change = json!({ "range": { "start": far, "end": far }, "rangeLength": -1, "text": text });
        editor.change("a.rules", &change, String::new());
        editor.wait_for("a.rules", words);
    }
}

#[test]
fn a_position_past_the_end_stands_for_the_end() {
    let mut editor = Editor::new(&[("a.rules", "effect A = B\r\n")]);
    editor.open("a.rules");
    for (line, text, words) in [(0, "c", "`Bc`"), (u32::MAX, "effect C = D", "`D`")] {
        let far = json!({ "line": line, "character": u32::MAX });
        editor.change("a.rules", &json!({ "range": { "start": far, "end": far }, "text": text }), String::new());
        editor.wait_for("a.rules", words);
        let params = json!({ "textDocument": { "uri": editor.uri("a.rules") }, "position": far });
        assert!(editor.request("textDocument/completion", params).is_ok());
    }
}

#[test]
fn random_edits_leave_what_opening_the_result_would() {
    const PIECES: [&str; 16] =
        ["\"", "\n", ",", "{", "}", "[", "]", "=", "_(\"", "é🐉", ";", "*include ", "\\", "$", "?a:", "\"Tech\", "];
    let (mut random, mut editor) = (Xoshiro256PlusPlus::seed_from_u64(1), Editor::new(REALM));
    for _ in 0..60 {
        let name = [TECHS, BUILDINGS, EFFECTS][random.random_range(0..3)];
        let mut params = editor.place(name, "");
        let mut text = editor.text(name);
        let ends: Vec<_> = text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect();
        // The header stays, so that the ruleset keeps its dialect.
        let first = random.random_range(60..ends.len());
        let (start, end) = (ends[first], ends[(first + random.random_range(0..3)).min(ends.len() - 1)]);
        let piece = PIECES[random.random_range(0..PIECES.len())];
        let range = json!({ "start": position(&text, start), "end": position(&text, end) });
        text.replace_range(start..end, piece);
        params["position"] = position(&text, start + piece.len());
        editor.change(name, &json!({ "range": range, "text": piece }), text);
        for feature in ["completion", "signatureHelp", "hover", "references", "documentSymbol", "semanticTokens/full"] {
            editor.request(&format!("textDocument/{feature}"), params.clone()).unwrap();
        }
    }
    let mut fresh = Editor::new(REALM);
    for name in [TECHS, BUILDINGS, EFFECTS] {
        fresh.open_as(name, &editor.text(name));
    }
    assert_eq!(editor.diagnostics(), fresh.diagnostics());
    assert_eq!(editor.tokens(EFFECTS), fresh.tokens(EFFECTS));
}
