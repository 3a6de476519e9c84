//! One mistake gives one message, in its own line, and the engine's meaning is kept.

use super::{amount, findings, read, requiring, rule};

const HEADER: &str = r#"{ "type", "name", "range""#;
const WALL: &str = r#""Building", "Wall", "City""#;
const LOGIC: &str = r#""Tech", "Logic", "Player""#;

/// A rule of 3.2 whose table starts in line 4.
fn with_table(lines: &str) -> String {
    rule("3.2", &format!("value = 1\nreqs = {lines}\n}}"))
}

#[test]
fn a_broken_table_is_reported_once() {
    for (lines, expected) in [
        (format!("{HEADER}\n{WALL}, FALSE"), "5 lost_negation"),
        (format!("{HEADER}, \"survives\"\n{WALL}, FALSE, FALSE"), "5 lost_negation"),
        (format!("{HEADER}\n{WALL}, TRUE"), "5 unread_data"),
        (format!("{HEADER}, \"negated\"\n{WALL}, TRUE"), "4 ignored_negation"),
        (format!("{HEADER}, \"presnet\"\n{WALL}, FALSE"), "4 misspelt_key"),
        (format!("{HEADER}, \"present\"\n{WALL}, \"FALSE\""), "5 not_a_boolean"),
        (format!("{HEADER}, \"present\"\n{WALL}, 0"), "5 not_a_boolean"),
        (format!("{{ {WALL}\n{LOGIC}"), "4 headless_table"),
        (format!("{HEADER}\n{WALL},\n{LOGIC}"), "5 swallowed_row"),
        (format!("{HEADER}, \"present\"\n{WALL}, ; why\n{LOGIC}, FALSE"), "5 swallowed_row"),
        (format!("{HEADER}, \"present\"\n{WALL}, TRUE,\n{LOGIC}, FALSE"), "5 swallowed_row"),
        (format!("{HEADER},\n{WALL}\n{LOGIC}"), "4 swallowed_row"),
        (format!("{HEADER}, \"present\"\n{WALL}; FALSE"), "5 semicolon_for_comma"),
        (format!("{HEADER}; \"present\"\n{WALL}, FALSE"), "4 semicolon_for_comma"),
        (format!("{HEADER}\n\"Building\"; \"Wall\", \"City\""), "5 error"),
        (format!("{{ \"type\"; \"name\", \"range\"\n{WALL}\n{LOGIC}"), "4 error"),
        (format!("{{ \"tpye\", \"name\", \"range\"\n{WALL}"), "4 misspelt_key"),
        (format!("{{ \"type\", \"nmae\", \"range\"\n{WALL}\n{LOGIC}"), "4 error"),
        (format!("{{ \"type\", \"name\"\n{WALL}\n{LOGIC}"), "4 error"),
        (format!("{HEADER}\n\"Building\", \"Wall\""), "5 error"),
    ] {
        assert_eq!(findings(&read("3.2", &with_table(&lines), &[])), [expected], "{lines}");
    }
}

#[test]
fn a_sound_table_is_left_alone() {
    for lines in [
        format!("{HEADER}, \"present\"\n{WALL}\n{LOGIC}, FALSE"),
        format!("{HEADER}, \"present\"\n{WALL} ; false alarms are costly"),
        format!("{HEADER}, \"present\"\n{WALL} ; \"Wall\" is the old name"),
        format!("{HEADER}, \"present\"\n{WALL}, TRUE ; FALSE"),
        format!("{HEADER}, \"present\"\n{WALL},\n  FALSE"),
        format!("{HEADER}\n; {WALL},\n{LOGIC}"),
        "{ \"range\", \"quiet\", \"name\", \"type\"\n\"City\", TRUE, \"Wall\", \"Building\"".to_owned(),
        HEADER.to_owned(),
    ] {
        assert_eq!(findings(&read("3.2", &with_table(&lines), &[])), [""; 0], "{lines}");
    }
}

#[test]
fn what_the_engine_drops_is_dropped() {
    let in_walls = |lines: String| amount(&read("3.2", &with_table(&lines), &[]), "city_buildings=Wall");
    assert_eq!(in_walls(format!("{HEADER}\n{WALL}, FALSE")), 1);
    assert_eq!(in_walls(format!("{HEADER}, \"present\"\n{WALL}; FALSE")), 1);
    assert_eq!(in_walls(format!("{HEADER}\n{WALL},\n{LOGIC}")), 1);
    assert_eq!(amount(&read("3.2", &with_table(&format!("{{ {WALL}\n{LOGIC}")), &[]), ""), 1);
}

#[test]
fn a_value_is_any_i32_and_otherwise_1() {
    for (rest, value, expected) in [
        ("value = -2147483648", i32::MIN, &[][..]),
        ("value = 65535\ncomment = \"Plenty\"", 65535, &[]),
        ("value = 0", 0, &[]),
        ("", 1, &["1 default_value"]),
        ("value = \"5\"", 1, &["3 default_value"]),
        ("value = 2.5", 1, &["3 default_value"]),
        ("value = 2,5", 2, &["3 unread_data"]),
        ("vaule = 5", 1, &["3 misspelt_key"]),
        ("Value = 5", 1, &["3 misspelt_key"]),
        ("value = 5\nreq = { \"type\"\n}", 5, &["4 misspelt_key"]),
        ("value = 5\nnreqs = { \"type\"\n}", 5, &["4 ignored_negation"]),
    ] {
        let analysis = read("3.2", &rule("3.2", rest), &[]);
        assert_eq!(findings(&analysis), expected, "{rest}");
        assert_eq!(amount(&analysis, ""), value, "{rest}");
    }
    assert_eq!(findings(&read("3.2", &rule("3.2", "value = 2147483648"), &[])), ["3 error"]);
}

#[test]
fn a_section_with_another_prefix_is_no_rule() {
    for header in ["efect_a", "Effect_a", "effects_a", "effect-a", "a"] {
        let analysis = read("3.2", &rule("3.2", "value = 1").replace("effect_test", header), &[]);
        assert_eq!((findings(&analysis), amount(&analysis, "")), (vec!["1 misspelt_section".to_owned()], 0));
    }
    assert_eq!(
        findings(&read("3.2", "[ueff_a]\ntype = \"User_Effect_1\"\nai_valued_as = \"Airlift\"\n", &[])),
        [""; 0]
    );
}

#[test]
fn a_wrong_word_in_a_row_is_reported_once() {
    let buildings = [("buildings.ruleset", "[building_wall]\nname = \"Wall\"\ngenus = \"Improvement\"\n")];
    for (row, expected) in [
        ("Buidling|Wall|City|TRUE", "5 error"),
        ("Building|Wal|City|TRUE", "5 error"),
        ("Building|Wall|Cty|TRUE", "5 error"),
        ("Building|Wall|Player|TRUE", "5 error"),
        ("Gov|Anarchy|City|TRUE", "5 error"),
        ("DiplRel|Foreign|Player|TRUE", "5 error"),
        ("MinLatitude|10|Tile|FALSE", "5 error"),
        ("MinSize|0|City|TRUE", "5 error"),
        ("MinSize|many|City|TRUE", "5 error"),
        ("AI|Human|Player|TRUE", "5 error"),
        ("Activity|Sentry|Local|TRUE", "5 error"),
        ("MinSize|4 or more|City|TRUE", "5 void_requirement"),
        ("Building|Wall|Adjacent|TRUE", "5 void_requirement"),
        ("MinTechs|3|Team|TRUE", "5 void_requirement"),
    ] {
        assert_eq!(findings(&read("3.2", &requiring("3.2", "present", &[row]), &buildings)), [expected], "{row}");
    }
}

#[test]
fn rules_are_put_into_words() {
    let rows =
        ["Tech|Logic|Team|TRUE", "Building|Shrine|City|TRUE", "Building|Wall|City|FALSE", "Terrain|Bog|Adjacent|FALSE"];
    let analysis = read("3.2", &requiring("3.2", "present", &rows), &[]);
    let model = analysis.sound_model().unwrap();
    let rule = &model.rules[0];
    assert_eq!((&*rule.source, &*rule.detail), ("Shrine", "with Logic in the team, without Wall, not on Bog nearby"));
    let clauses: Vec<_> = rule.requirements.iter().map(|requirement| requirement.english(model)).collect();
    let expected = [
        "some player of the team knows Logic",
        "the city has Shrine",
        "the city does not have Wall",
        "no tile here or adjacent is Bog",
    ];
    assert_eq!(clauses, expected);
}
