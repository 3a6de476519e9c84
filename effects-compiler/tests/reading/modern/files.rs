//! Telling the version, and reading the other files of a ruleset.

use effects_compiler::model::{Type, Value};

use super::{amount, findings, read, requiring, table};
use crate::{analyse, code, problems};

const AIRLIFT: &str = "[effect_a]\ntype = \"Airlift\"\nvalue = 1\n";

fn datafile(options: &str) -> String {
    format!("[datafile]\noptions = \"{options}\"\n")
}

fn version_and_rules(files: &[(&str, &str)]) -> (&'static str, usize) {
    let analysis = analyse(files);
    let model = analysis.sound_model().unwrap();
    (model.dialect, model.rules.len())
}

#[test]
fn options_tell_the_version() {
    for version in ["2.3", "2.4", "2.5", "2.6", "3.0", "3.1", "3.2"] {
        let file = datafile(&format!("web-compatible +Freeciv-{version}-ruleset"));
        assert_eq!(version_and_rules(&[("a/effects.ruleset", &file)]).0, version);
    }
    let file = datafile("+Freeciv-ruleset-Devel-2017.Jan.02");
    assert_eq!(version_and_rules(&[("a/effects.ruleset", &file)]).0, "freeciv21");

    let file = datafile("1.0");
    for (units, version) in [("", "2.1"), ("[unitclass_land]\nname = \"Land\"\n", "2.2")] {
        assert_eq!(version_and_rules(&[("a/effects.ruleset", &file), ("a/units.ruleset", units)]).0, version);
    }
}

#[test]
fn an_unknown_version_lists_the_known_ones() {
    let analysis = analyse(&[("a/effects.ruleset", datafile("+Freeciv-3.9-ruleset") + AIRLIFT)]);
    let message = analysis.sound_model().unwrap_err().to_string();
    assert!(["`2.0`", "`2.1`", "`3.2`", "`freeciv21`"].iter().all(|known| message.contains(known)), "{message}");
}

#[test]
fn a_mod_takes_its_version_from_what_it_includes() {
    let (own, base) = ("*include \"base/effects.ruleset\"\n", datafile("+Freeciv-3.1-ruleset") + AIRLIFT);
    assert_eq!(version_and_rules(&[("a/effects.ruleset", own), ("base/effects.ruleset", &base)]), ("3.1", 1));
}

#[test]
fn a_modern_buildings_file_leads_to_the_rules() {
    let buildings = datafile("1.10.1") + "[building_wall]\nname = \"Wall\"\ngenus = \"Improvement\"\n";
    let effects = datafile("1.0") + &AIRLIFT.replace("type", "name");
    assert_eq!(version_and_rules(&[("a/buildings.ruleset", &buildings), ("a/effects.ruleset", &effects)]), ("2.2", 1));
    let (bare, newest) = (buildings.replace("1.10.1", ""), datafile("+Freeciv-3.2-ruleset") + AIRLIFT);
    assert_eq!(version_and_rules(&[("a/buildings.ruleset", &bare), ("a/effects.ruleset", &newest)]), ("3.2", 1));
    assert_eq!(
        problems(&analyse(&[("a/buildings.ruleset", &buildings)])),
        ["1:1 this file holds no rules: Freeciv 2.2 keeps them in effects.ruleset"]
    );
}

#[test]
fn a_lone_file_names_the_sibling_that_it_needs() {
    let effects = requiring("3.2", "", &["UnitClass|Land|Local", "UnitFlag|IgTer|Local", "UnitType|Scout|Local"]);
    assert_eq!(
        problems(&read("3.2", &effects, &[])),
        ["5:14 only units.ruleset can tell what the unit class `Land` means"]
    );
}

#[test]
fn a_flaw_stops_the_build_only_if_a_rule_depends_on_it() {
    let nations = "[nation_a]\nname = \"Alban\"\n[nation_b]\nname = \"Bruman\"\nflag = 1\nflag = 2\n";
    let found = |row, nations| findings(&read("3.2", &requiring("3.2", "", &[row]), &[("nations.ruleset", nations)]));
    assert_eq!(found("Nation|Alban|Player", nations), ["6 unused_flaw"]);
    assert_eq!(found("Nation|Bruman|Player", nations), ["6 error"]);

    let nations = "[nation_a]\nname = \"Alban\"\n*include \"nation/b.ruleset\"\n*include \"nation/c.ruleset\"\n";
    assert_eq!(found("Nation|Alban|Player", nations), ["3 missing_file"]);
    assert_eq!(found("Nation|Bruman|Player", nations), ["3 error"]);
}

#[test]
fn what_no_rule_reads_of_a_nation_has_its_syntax_checked() {
    let found = |key: &str, value: &str| {
        let nations = format!("[nation_a]\nname = \"Alban\"\n{key} = {value}\n[nation_b]\nname = \"Bruman\"\n");
        findings(&read("3.2", &requiring("3.2", "", &["Nation|Bruman|Player"]), &[("nations.ruleset", &nations)]))
    };
    for (value, expected) in [
        ("'A',\n; a comment\n'B', _('C')", &[][..]),
        ("'A',\n'B'\n'C'", &["5 unused_flaw"]),
        ("'A',\n'B',", &["4 unused_flaw"]),
        ("'A',\n'B',, 'C'", &["4 dropped_text"]),
        ("{ 'name', 'sex'\n'A', 'B'\n'C', 'D'\n}", &[]),
        ("{ 'name', 'sex'\n'A', 'B'\n'C', 'D' 'E'\n}", &["5 unused_flaw"]),
    ] {
        for key in ["cities", "groups"] {
            assert_eq!(found(key, &value.replace('\'', "\"")), expected, "{key} = {value}");
        }
    }
}

#[test]
fn obsolescence_must_not_depend_on_itself() {
    let building =
        |name, rival| format!("[building_{name}]\nname = \"{name}\"\n{}\n", table("obsolete_by", "", &[rival]));
    let file = building("A", "Building|B|City") + &building("B", "Building|A|City");
    let found = |row| findings(&read("3.2", &requiring("3.2", "", &[row]), &[("buildings.ruleset", &file)]));
    assert_eq!(found("Building|A|City"), ["3 error"]);
    assert_eq!(found("Tech|Logic|Player"), ["3 unused_flaw"]);
}

#[test]
fn names_that_would_collide_take_their_sections_names() {
    let nations = "[nation_sami]\nname = \"Sami\"\n[nation_north_sami]\nname = \"Sámi\"\n";
    let analysis = read("3.2", &requiring("3.2", "", &["Nation|Sámi|Player"]), &[("nations.ruleset", nations)]);
    assert_eq!((amount(&analysis, "nation=Sámi"), amount(&analysis, "nation=Sami")), (1, 0));
    assert!(code(&analysis).contains("NorthSami"));
}

#[test]
fn the_vocabulary_does_not_depend_on_the_rules() {
    let vocabulary = |effects: &str| {
        let model = read("3.2", effects, &[]).model.unwrap();
        let kinds = model.kinds.iter().map(|kind| &kind.name);
        kinds.chain(model.facts.iter().map(|fact| &fact.name)).map(|name| name.rule_name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(vocabulary(""), vocabulary(&requiring("3.2", "", &["Extra|Mine|Adjacent"])));
}

#[test]
fn a_stated_version_outranks_the_names_of_sections() {
    let stray = AIRLIFT.to_owned() + "[rule_b]\nvalue = 1\n";
    let header = datafile("+Freeciv-3.2-ruleset");
    assert_eq!(version_and_rules(&[("a/effects.ruleset", &(header.clone() + &stray))]), ("3.2", 1));
    let including = "*include \"base/effects.ruleset\"\n".to_owned() + &stray;
    assert_eq!(version_and_rules(&[("a/effects.ruleset", &including), ("base/effects.ruleset", &header)]), ("3.2", 1));
}

#[test]
fn looking_for_a_version_does_not_open_the_parent_to_effects_1() {
    let own = "*include \"base/rules.ruleset\"\n[kind_a]\nname = \"A\"\nvalues = \"B\"\n";
    let analysis = analyse(&[("a/rules.ruleset", own), ("base/rules.ruleset", &datafile("+effects-1"))]);
    assert_eq!(problems(&analysis), ["1:10 cannot find `base/rules.ruleset`"]);
}

#[test]
fn a_wrong_number_in_another_file_is_reported() {
    let (counter, wall) = ("[counter_a]\nname = \"Age\"\n", "[building_a]\nname = \"Wall\"\n");
    let (bog, land) = ("[terrain_a]\nname = \"Bog\"\n", "[unitclass_a]\nname = \"Land\"\n");
    for (version, row, file, section, line, expected) in [
        ("3.2", "Counter|Age|City", "game", counter, "checkpoint = 5", &[][..]),
        ("3.2", "Counter|Age|City", "game", counter, "checkpoint = \"5\"", &["3 error"]),
        ("3.2", "Counter|Age|City", "game", counter, "chekpoint = 5", &["1 error"]),
        ("3.2", "Building|Wall|City", "buildings", wall, "build_cost = \"40\"", &["3 error"]),
        ("3.2", "Tech|Logic|Player", "buildings", wall, "upkeep = 1.5", &["3 unused_flaw"]),
        ("3.2", "TerrainAlter|CanRoad|Tile", "terrain", bog, "road_time = \"2\"", &["3 error"]),
        ("freeciv21", "Tech|Logic|Player", "units", land, "hp_loss_pct = \"10\"", &["3 error"]),
    ] {
        let sibling = (&*format!("{file}.ruleset"), &*format!("{section}{line}\n"));
        assert_eq!(findings(&read(version, &requiring(version, "", &[row]), &[sibling])), expected, "{line}");
    }
}

#[test]
fn a_file_is_shaping_only_if_it_changed_a_rule() {
    let shaping = |version, row, siblings: &[(&str, &str)]| {
        read(version, &requiring(version, "", &[row]), siblings).sound_model().unwrap().shaping_files.clone()
    };
    let buildings = "[building_a]\nname = \"Wall\"\nobsolete_by = \"Magic\"\n[building_b]\nname = \"Well\"\n";
    let files =
        [("buildings.ruleset", buildings), ("techs.ruleset", "[advance_a]\nname = \"Magic\"\nreq1 = \"Never\"")];
    assert_eq!(shaping("2.5", "Building|Wall|City", &files), ["buildings.ruleset", "techs.ruleset"]);
    assert_eq!(shaping("2.5", "Building|Well|City", &files), ["buildings.ruleset"]);

    let units = |loss| format!("[unitclass_a]\nname = \"Air\"\nhp_loss_pct = {loss}\n");
    assert_eq!(shaping("freeciv21", "Tech|Logic|Player", &[("units.ruleset", &units(10))]), ["units.ruleset"]);
    assert_eq!(shaping("freeciv21", "Tech|Logic|Player", &[("units.ruleset", &units(0))]), [""; 0]);
    let nations = [("nations.ruleset", "[nation_a]\nname = \"Alban\"\n")];
    assert_eq!(shaping("3.2", "Tech|None|Team", &nations), ["nations.ruleset"]);
}

#[test]
fn a_wonder_is_great_or_small() {
    let buildings = ["Improvement", "SmallWonder", "GreatWonder"]
        .map(|genus| format!("[building_{genus}]\nname = \"{genus}\"\ngenus = \"{genus}\"\n"));
    let model = read("3.2", "", &[("buildings.ruleset", &buildings.concat())]).model.unwrap();
    let flags = model.kinds[0].attributes.iter().filter(|attribute| attribute.ty == Type::FLAG);
    let flags = flags.map(|attribute| (&*attribute.name.rule_name, attribute.cells.clone()));
    let expected = [
        ("is_wonder", [false, true, true]),
        ("is_great_wonder", [false, false, true]),
        ("is_small_wonder", [false, true, false]),
    ];
    assert_eq!(flags.collect::<Vec<_>>(), expected.map(|(name, cells)| (name, cells.map(Value::Flag).to_vec())));
}
