//! The server finds a file's ruleset by itself.

use serde_json::json;

use crate::editor::Editor;
use crate::samples::{HERO, PEOPLES, REALM};

const NONE: [&str; 0] = [];

#[test]
fn a_used_file_knows_the_names_of_the_file_that_uses_it() {
    let mut editor = Editor::new(HERO);
    editor.write("hero.rules", format!("use \"parts/more.rules\"\n{}", HERO[0].1));
    editor.open_as("parts/more.rules", "rule More: Damage +1 when Level > 9\n");
    assert_eq!(editor.diagnostics(), NONE);
    editor.open("hero.rules");
    editor.replace("hero.rules", "use \"parts/more.rules\"\n", "");
    assert!(editor.diagnostics()[0].starts_with("parts/more.rules:1 Damage"));
}

#[test]
fn a_game_is_not_taken_for_a_part_of_its_mod() {
    let mut editor = Editor::new(HERO);
    editor.write("hard.rules", "use \"hero.rules\"\nreplace Axe.power = 1000\n");
    editor.open("gear.rules");
    assert_eq!(editor.diagnostics(), NONE);
    editor.open("hard.rules");
    assert!(editor.diagnostics()[0].starts_with("hard.rules:2 1000"));
}

#[test]
fn a_mod_finds_its_game_elsewhere_in_the_workspace() {
    let mut editor = Editor::new(&[]);
    for (name, text) in HERO {
        editor.write(&format!("game/{name}"), text);
    }
    editor.open_as("mods/long/long.rules", "use \"gear.rules\"\nrule Long: Damage +1 when Held = Sword\n");
    assert_eq!(editor.diagnostics(), NONE);
    assert_eq!(editor.locations("definition", "mods/long/long.rules", "Da|mage"), ["game/hero.rules:5 Damage"]);
    editor.open_as("other/main.rules", "use \"gear.rules\"\n");
    assert!(editor.diagnostics()[0].contains("cannot find `gear.rules`"));
}

#[test]
fn files_may_use_each_other() {
    let mut editor =
        Editor::new(&[("a.rules", "use \"b.rules\"\neffect A = B\n"), ("b.rules", "use \"a.rules\"\nlet B = C\n")]);
    editor.open("a.rules");
    assert!(editor.diagnostics()[0].starts_with("b.rules:2 C"));
}

#[test]
fn a_nation_belongs_to_the_ruleset_that_includes_it() {
    let mut editor = Editor::new(&[REALM, PEOPLES].concat());
    assert_eq!(editor.locations("definition", "nation/reed.ruleset", "So|ng"), ["realm/techs.ruleset:16 Song"]);
}

#[test]
fn a_spreadsheet_that_no_ruleset_reads_is_left_alone() {
    let mut editor = Editor::new(HERO);
    editor.open_as("budget.csv", "name,power\nAxe,\"\n");
    assert_eq!(editor.ask("hover", "budget.csv", "A|xe"), json!(null));
    assert_eq!(editor.sent("textDocument/publishDiagnostics").count(), 0);
}

#[test]
fn without_a_workspace_a_file_has_its_own_folder() {
    let mut editor = Editor::prepare(HERO).start(&json!({ "rootUri": null }));
    assert_eq!(editor.locations("definition", "hero.rules", "= A|xe"), ["weapons.csv:2 Axe"]);
}
