//! The branches of Freeciv21.

use super::{amount_of, findings, read, table};

const DIALECTS: [&str; 4] = ["freeciv21", "freeciv21-3.0", "freeciv21-3.1", "freeciv21-dev"];
const PER_CITIZEN: &str = "Per_Citizen_Unhappy_Pct";

fn ruleset(options: &str, effect: &str, rows: &[&str]) -> String {
    let rows = if rows.is_empty() { String::new() } else { table("reqs", "", rows) };
    format!("[datafile]\noptions = \"{options}\"\n[effect_a]\ntype = \"{effect}\"\nvalue = 34\n{rows}\n")
}

#[test]
fn the_plain_dialect_takes_what_any_branch_takes() {
    for (effect, rows, expected) in [
        ("Nation_Intelligence", &["NationalIntelligence|infra points|Player"][..], [true, true, false, false]),
        ("Make_Content", &["ServerSetting|homeless_gold_upkeep|World"], [true, false, false, true]),
        ("Pollu_Trade_Pct", &[], [true, false, true, true]),
        ("Unit_Reachable", &[], [true, false, false, true]),
        (PER_CITIZEN, &[], [true, false, false, true]),
        ("Enemy_Citizen_Unhappy_Pct", &[], [true; 4]),
        ("Defend_Bonus", &["Action|Bombard|Local"], [true, false, false, true]),
        ("Attack_Bonus", &["MinVeteran|1|Local"], [true, false, false, true]),
        ("Output_Waste", &["Terrain|Bog|Local"], [true, false, false, true]),
        ("Shield2Gold_Factor", &["UnitType|Scout|Local"], [true, false, true, true]),
        ("Max_Rates", &["UnitType|Scout|Local"], [false; 4]),
    ] {
        let is_clean = |dialect| findings(&read(dialect, &ruleset("", effect, rows), &[])).is_empty();
        assert_eq!(DIALECTS.map(is_clean), expected, "{effect} {rows:?}");
    }
}

#[test]
fn a_name_of_another_branch_says_which() {
    let analysis = read("freeciv21-3.0", &ruleset("", "Pollu_Trade_Pct", &[]), &[]);
    assert_eq!(analysis.problems[0].help.as_deref(), Some("choose the dialect `freeciv21-3.1` or `freeciv21-dev`"));
}

#[test]
fn the_plain_dialect_has_the_names_of_3_1_until_a_rule_needs_more() {
    let names = |dialect| {
        let analysis = read(dialect, "", &[]);
        let model = analysis.sound_model().unwrap();
        let values = model.kinds.iter().flat_map(|kind| &kind.values);
        model.effects.iter().map(|effect| &effect.name).chain(values).map(|name| name.ident.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names("freeciv21"), names("freeciv21-3.1"));
    assert!(names("freeciv21-3.0").contains(&"InfraPoints".to_owned()));
}

#[test]
fn the_effect_of_each_citizen_is_for_enemies_until_options_name_it() {
    let amounts = |dialect, options, effect| {
        let analysis = read(dialect, &ruleset(options, effect, &[]), &[]);
        ["relations=War", "relations=Peace"].map(|facts| amount_of(&analysis, PER_CITIZEN, facts))
    };
    assert_eq!(amounts("freeciv21", "", PER_CITIZEN), [34, 0]);
    assert_eq!(amounts("freeciv21", "+Per_Citizen_Unhappy_Pct", PER_CITIZEN), [34, 34]);
    assert_eq!(amounts("freeciv21", "+Per_Citizen_Unhappy_Pct", "Enemy_Citizen_Unhappy_Pct"), [34, 34]);
    assert_eq!(amounts("freeciv21-dev", "", "Enemy_Citizen_Unhappy_Pct"), [34, 0]);
    let old = read("freeciv21", &ruleset("", "Enemy_Citizen_Unhappy_Pct", &[]), &[]);
    assert_eq!(amount_of(&old, "Enemy_Citizen_Unhappy_Pct", ""), 34);
}

#[test]
fn cities_and_native_bases_make_units_reachable_until_options_name_that() {
    let siblings = [
        (
            "units.ruleset",
            "[unitclass_air]\nname = \"Air\"\nflags = \"Unreachable\"\n[unitclass_land]\nname = \"Land\"\n\
             [unit_kite]\nname = \"Kite\"\nclass = \"Air\"\n[unit_scout]\nname = \"Scout\"\nclass = \"Land\"\n",
        ),
        (
            "terrain.ruleset",
            "[extra_field]\nname = \"Field\"\ncauses = \"Base\"\nnative_to = \"Air\", \"Land\"\n\
             [extra_path]\nname = \"Path\"\ncauses = \"Road\"\nnative_to = \"Air\"\n",
        ),
    ];
    let amounts = |options| {
        let analysis = read("freeciv21-dev", &ruleset(options, "Make_Content", &[]), &siblings);
        [
            "tile_states=Center",
            "unit_type=Kite; tile_extras=Field",
            "unit_type=Kite; tile_extras=Path",
            "unit_type=Scout; tile_extras=Field",
        ]
        .map(|facts| amount_of(&analysis, "Unit_Reachable", facts))
    };
    assert_eq!((amounts(""), amounts("+Unit_Reachable")), ([1, 1, 0, 0], [0; 4]));
}
