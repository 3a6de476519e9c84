//! The other dialects of section files.

use crate::editor::Editor;
use crate::samples::ARENA;

const FILE: &str = "arena.ruleset";

#[test]
fn effects_1_offers_what_the_ruleset_declares() {
    let mut editor = Editor::new(&[(FILE, ARENA)]);
    let row = "[rule_new]\nreqs = { \"type\", \"name\", \"of\"\n";
    assert_eq!(editor.offers(FILE, row), ["Race", "Worn", "Damage", "Effect", "Condition"]);
    assert_eq!(editor.offers(FILE, &format!("{row}\"Race\", ")), ["Human", "Undead"]);
    assert_eq!(editor.offers(FILE, &format!("{row}\"Race\", \"Human\", \"")), ["Self", "Foe"]);
    assert_eq!(editor.offers(FILE, &format!("{row}\"Condition\", ")), ["Crusade"]);
    assert_eq!(editor.offers(FILE, "[rule_new]\nper = \"Worn\", "), ["Ring"]);
    assert_eq!(editor.offers(FILE, "[fact_new]\nset = "), ["Race", "Item"]);
    assert!(editor.hover(FILE, "\"Worn\", \"Ri|ng").contains("It is round."));
    assert!(editor.hover(FILE, "effect = \"Da|mage").contains("1.5 for each Ring (Worn) if Crusade holds"));
}

#[test]
fn the_keys_that_effects_1_offers_are_those_that_the_compiler_knows() {
    let mut editor = Editor::new(&[(FILE, ARENA)]);
    for section in ["kind", "fact", "effect", "condition", "rule"] {
        let mut offered = editor.offers(FILE, &format!("[{section}_new]\n"));
        editor.replace(FILE, "[kind_race]", &format!("[{section}_new]\nzzz = 1\n[kind_race]"));
        editor.diagnostics();
        let error = editor.published().into_iter().find(|it| it.contains("unknown key")).unwrap();
        let mut known: Vec<_> = error.split('`').skip(3).step_by(2).collect();
        offered.sort();
        known.sort_unstable();
        assert_eq!(offered, known);
        editor.close(FILE);
    }
}

#[test]
fn effects_1_renames_each_sort_of_name_in_a_mod_too() {
    let gentle = "*include \"arena.ruleset\"\n[rule_none]\nremoves = \"rule_rings\"\n";
    let mut editor = Editor::new(&[(FILE, ARENA), ("gentle.ruleset", gentle)]);
    editor.open(FILE);
    let before = editor.diagnostics();
    editor.rename(FILE, "one = \"Ra|ce", "People");
    editor.rename(FILE, "\"Un|dead", "Risen");
    editor.rename(FILE, "\"F|oe", "Rival");
    editor.rename(FILE, "\"Cru|sade", "War");
    let renamed = ARENA.replacen("\"Race\"", "\"People\"", 1).replace("one = \"Race", "one = \"People");
    assert_eq!(editor.text(FILE), renamed.replace("Undead", "Risen").replace("Foe", "Rival").replace("Crusade", "War"));
    assert_eq!(editor.diagnostics(), before);
    assert!(editor.ask_to_rename(FILE, "\"Wo|rn", "Damage").unwrap_err().contains("The effect `Damage`"));
    editor.rename(FILE, "[rule_|rings", "rule_bands");
    assert_eq!(editor.text("gentle.ruleset"), gentle.replace("rings", "bands"));
}

#[test]
fn freeciv_2_0_has_its_effects_in_its_buildings() {
    let buildings = r#"[datafile]
options = "1.10.1"
[building_well]
name = "Well"
tech_req = "Digging"
effect = { "name", "req_type", "req"
  "Size_Adj", "Tech", "Digging"
}
"#;
    let techs = "[advance_digging]\nname = _(\"Digging\")\nreq1 = \"None\"\nreq2 = \"None\"\n";
    let mut editor = Editor::new(&[("buildings.ruleset", buildings), ("techs.ruleset", techs)]);
    let row = "[building_new]\neffect = { \"name\", \"req_type\", \"req\"\n";
    assert_eq!(editor.offers("buildings.ruleset", row).len(), 67);
    assert_eq!(editor.offers("buildings.ruleset", &format!("{row}\"Airlift\", \"Building\", ")), ["Well"]);
    assert!(editor.offers("buildings.ruleset", "").contains(&"obsolete_by".to_owned()));
    editor.rename("techs.ruleset", "Dig|ging", "Boring");
    assert_eq!(editor.text("buildings.ruleset"), buildings.replace("Digging", "Boring"));
}

#[test]
fn freeciv_2_5_has_its_own_keys_and_ranges() {
    let header = "[datafile]\noptions = \"+Freeciv-2.5-ruleset\"\n";
    let buildings =
        format!("{header}[building_well]\nname = \"Well\"\ngenus = \"Improvement\"\nobsolete_by = \"Pipes\"\n");
    let techs = format!("{header}[advance_pipes]\nname = \"Pipes\"\ncost = 3\n");
    let mut editor =
        Editor::new(&[("effects.ruleset", header), ("buildings.ruleset", &buildings), ("techs.ruleset", &techs)]);
    assert_eq!(editor.offers("effects.ruleset", "[effect_new]\n"), ["type", "value", "reqs", "nreqs"]);
    let row = "[effect_new]\nnreqs = { \"type\", \"name\", \"range\"\n\"Tech\", \"Pipes\", ";
    assert_eq!(editor.offers("effects.ruleset", row), ["Player", "World"]);
    assert_eq!(editor.offers("techs.ruleset", "[advance_new]\n"), ["name", "cost"]);
    editor.rename("techs.ruleset", "\"Pi|pes", "Drains");
    assert_eq!(editor.text("buildings.ruleset"), buildings.replace("Pipes", "Drains"));
}
