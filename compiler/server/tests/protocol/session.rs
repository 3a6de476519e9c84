//! The start and the end of a session, and messages that are wrong.

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::editor::Editor;
use crate::samples::HERO;

#[test]
fn exit_tells_whether_shutdown_came_first() {
    for is_polite in [true, false] {
        let mut editor = Editor::new(HERO);
        editor.open("hero.rules");
        if is_polite {
            assert_eq!(editor.request("shutdown", Value::Null).unwrap(), Value::Null);
            let late = editor.request("workspace/symbol", json!({ "query": "" }));
            assert_eq!(late.unwrap_err().code, ErrorCode::InvalidRequest as i32);
        }
        editor.notify("exit", Value::Null);
        assert_eq!(editor.server.take().unwrap().join().unwrap(), is_polite);
    }
}

#[test]
fn a_wrong_message_costs_only_its_own_answer() {
    let mut editor = Editor::new(HERO);
    editor.notify("textDocument/didOpen", json!(7));
    editor.notify("textDocument/didClose", json!({}));
    editor.change("never opened.rules", &json!({ "text": "x" }), String::new());
    let unsaved = json!({ "uri": "untitled:1", "languageId": "any", "version": 1, "text": "x" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": unsaved }));
    assert_eq!(editor.request("textDocument/hover", json!([])).unwrap_err().code, ErrorCode::InvalidParams as i32);
    assert_eq!(editor.request("no/such", json!({})).unwrap_err().code, ErrorCode::MethodNotFound as i32);
    editor.open_as("binary.rules", "\0");
    assert_eq!(editor.ask("completion", "binary.rules", ""), Value::Null);
    assert!(editor.diagnostics()[0].contains("zero bytes"));
    assert_eq!(editor.locations("definition", "hero.rules", "= A|xe"), ["weapons.csv:2 Axe"]);
}

#[test]
fn the_last_of_many_edits_gets_its_diagnostics() {
    let mut editor = Editor::new(&[("a.rules", "effect A = N0\n")]);
    editor.open("a.rules");
    (0..500).for_each(|number| editor.replace("a.rules", &format!("N{number}"), &format!("N{}", number + 1)));
    editor.wait_for("a.rules", "`N500`");
    // `initialize` took the first number.
    assert_eq!(editor.sent("textDocument/publishDiagnostics").last().unwrap()["version"], 501);
}
