use crate::{analyse, code, problems, problems_of};

fn building(keys: &str, columns: &str, rows: &str) -> String {
    format!("[building_a]\nname = \"A\"\n{keys}\neffect = {{ {columns}\n{rows}\n}}\n")
}

#[test]
fn one_run_reports_every_mistake() {
    let rows = "\"Airlift\", \"Town\"\n\"Airlfit\", \"City\", -32768\n\"Airlift\" \"City\"\n\"Any_Government\"";
    assert_eq!(
        problems_of(&building("upkeep = \"1\"", r#""name", "range", "value""#, rows)),
        [
            "3:10 `upkeep` must be a whole number",
            "5:12 unknown range `Town`",
            "6:1 unknown effect `Airlfit`",
            "6:20 this `value` is out of range",
            "7:11 a comma or the end of the line was expected here",
            "8:1 `Any_Government` cannot have the range City",
        ]
    );
}

#[test]
fn names_are_checked_against_siblings_and_inferred_without_them() {
    let text = building("tech_req = \"Iron\"", r#""name", "req_type", "req""#, r#""Airlift", "Tech", "Stem""#);
    let lone = analyse(&[("mine/buildings.ruleset", &text)]);
    let techs: Vec<_> = lone.sound_model().unwrap().kinds[1].values.iter().map(|tech| &tech.rule_name).collect();
    assert_eq!(techs, ["Iron", "Stem"]);

    for sibling in ["mine/techs.ruleset", "default/techs.ruleset"] {
        let whole = analyse(&[
            ("mine/buildings.ruleset", &*text),
            (sibling, "[advance_a]\nname = \"Iron\"\n[advance_b]\nname = \"Steam\""),
        ]);
        assert_eq!(problems(&whole), ["5:20 unknown tech `Stem`"]);
        assert!(whole.diagnostics()[0].to_string().contains("did you mean `Steam`?"));
    }
}

#[test]
fn doubtful_rows_compile_with_a_warning() {
    let ranged = r#""name", "range", "survives""#;
    for (keys, columns, rows, lint) in [
        ("", ranged, r#""Airlift", "None""#, "out_of_reach"),
        ("", ranged, r#""Airlift", "Continent""#, "out_of_reach"),
        ("is_wonder = 1", ranged, r#""Airlift", "Player", 1"#, "out_of_reach"),
        ("", ranged, r#""SS_Module", "City""#, "spaceship_part"),
        ("", ranged, "\"SS_Module\", \"Local\"\n\"Airlift\"", "spaceship_part"),
        ("", r#""type""#, r#""Airlift""#, "unread_data"),
        ("", r#""name", "amount""#, r#""Airlift", 2"#, "misspelt_key"),
        ("", r#""name""#, r#""Airlift", 2"#, "unread_data"),
        ("", r#""name", "req""#, r#""Airlift", "Iron""#, "unread_data"),
        ("effects = { \"name\"\n}", r#""name""#, r#""Airlift""#, "misspelt_key"),
    ] {
        let analysis = analyse(&[("mine/buildings.ruleset", building(keys, columns, rows))]);
        let lints: Vec<_> = analysis.problems.iter().map(|problem| problem.lint.map(|lint| lint.name)).collect();
        assert_eq!(lints, [Some(lint)], "{columns} {rows}");
        assert!(analysis.sound_model().is_ok());
    }
}

#[test]
fn a_file_with_no_building_is_no_ruleset() {
    assert_eq!(problems_of(""), ["1:1 this file defines no building"]);
    let beside_a_modern_file = [("effects.ruleset", ""), ("terrain.ruleset", "[terrain_lake]\nname = \"Lake\"\n")];
    assert_eq!(problems(&analyse(&beside_a_modern_file))[0], "1:1 this file defines no building");
}

#[test]
fn the_code_is_the_same_on_every_run_and_in_every_folder() {
    let text =
        building("tech_req = \"Iron\"", r#""name", "req_type", "req""#, "\"Airlift\", \"Gov\", \"Crown\"\n\"Airlift\"");
    let [first, second] = [(); 2].map(|()| code(&analyse(&[("mine/buildings.ruleset", &text)])));
    assert!(first.contains("pub enum Government"));
    assert_eq!(first, second);
}

#[test]
fn a_header_cut_by_a_semicolon_loses_no_row_in_silence() {
    let cut =
        |rows| analyse(&[("mine/buildings.ruleset", building("", r#""name", "req_type", "req"; "value""#, rows))]);
    assert_eq!(cut(r#""Make_Content", "Tech", "None""#).sound_model().unwrap().rules.len(), 1);
    assert_eq!(problems(&cut(r#""Make_Content", "Tech""#))[1..], ["5:1 `req` is missing"]);

    let row = building("", r#""name", "req_type", "req", "value""#, r#""Make_Content", "Tech", "None"; 2"#);
    assert_eq!(analyse(&[("mine/buildings.ruleset", row)]).sound_model().unwrap().rules.len(), 1);
}

#[test]
fn the_techs_shape_the_rules_only_through_a_removed_one() {
    let techs = "[advance_a]\nname = \"Iron\"\n[advance_b]\nname = \"Magic\"\nreq1 = \"Never\"\n";
    for (keys, rows, is_shaping) in [
        ("tech_req = \"Magic\"", "\"Airlift\"", true),
        ("obsolete_by = \"Magic\"", "\"Airlift\"", true),
        ("tech_req = \"Magic\"", "", false),
        ("tech_req = \"Never\"", "\"Airlift\"", false),
        ("tech_req = \"Iron\"", "\"Airlift\"", false),
    ] {
        let analysis = analyse(&[("buildings.ruleset", &*building(keys, "\"name\"", rows)), ("techs.ruleset", techs)]);
        assert_eq!(analysis.sound_model().unwrap().shaping_files == ["techs.ruleset"], is_shaping, "{keys} {rows}");
    }
}
