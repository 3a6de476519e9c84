//! The tables of requirements outside effects.ruleset.

use effects_audit::{File, RequirementTables, Ruleset};
use effects_compiler::diagnostic::Problem;
use effects_compiler::dialect::modern::Version;
use effects_compiler::options::Options;

use crate::{HEADER, Sandbox};

const TECHS: &str = "[advance_ritual]\nname = \"Ritual\"\n";

/// Each table, with the first and the last version that reads it.
const TABLES: &[(&str, &str, &str, &str, &str)] = &[
    ("actions", "actionenabler_a", "actor_reqs", "3.2", "3.2"),
    ("actions", "actionenabler_a", "target_reqs", "3.2", "3.2"),
    ("actions", "auto_attack", "if_attacker", "3.2", "3.2"),
    ("buildings", "building_a", "reqs", "2.1", "3.2"),
    ("cities", "citystyle_a", "reqs", "2.1", "2.5"),
    ("cities", "specialist_a", "reqs", "2.1", "3.2"),
    ("game", "actionenabler_a", "actor_reqs", "2.6", "3.1"),
    ("game", "auto_attack", "if_attacker", "freeciv21", "3.1"),
    ("game", "clause_a", "giver_reqs", "freeciv21", "3.2"),
    ("game", "clause_a", "receiver_reqs", "freeciv21", "3.2"),
    ("game", "disaster_a", "reqs", "2.5", "3.2"),
    ("game", "goods_a", "reqs", "3.0", "3.2"),
    ("governments", "government_a", "reqs", "2.1", "3.2"),
    ("governments", "multiplier_a", "reqs", "freeciv21", "3.2"),
    ("styles", "citystyle_a", "reqs", "2.6", "3.2"),
    ("styles", "musicstyle_a", "reqs", "2.6", "3.2"),
    ("terrain", "base_a", "reqs", "2.2", "2.5"),
    ("terrain", "extra_a", "disappearance_reqs", "3.0", "3.2"),
    ("terrain", "extra_a", "rmreqs", "2.6", "3.2"),
    ("terrain", "road_a", "first_reqs", "2.6", "3.2"),
    ("terrain", "road_a", "reqs", "2.5", "2.5"),
    ("units", "unit_a", "reqs", "3.2", "3.2"),
];
const VERSIONS: [&str; 10] = ["2.1", "2.2", "2.3", "2.4", "2.5", "2.6", "3.0", "freeciv21", "3.1", "3.2"];

fn table(section: &str, key: &str, row: &str) -> String {
    format!("[{section}]\nname = \"A\"\n{key} = {{ \"type\", \"name\", \"range\"\n{row}\n}}\n")
}

#[test]
fn an_unknown_name_is_reported_in_just_the_versions_that_read_its_table() {
    let rank = |version| VERSIONS.iter().position(|&each| each == version);
    for &(file, section, key, first, last) in TABLES {
        let text = table(section, key, r#""Tech", "Rituel", "Player""#);
        let sandbox = Sandbox::with(&[("effects.ruleset", ""), ("techs.ruleset", TECHS)]);
        sandbox.write(&format!("{file}.ruleset"), text.as_bytes());
        for version in VERSIONS {
            let options = Options { dialect: Some(version.to_owned()), ..Options::default() };
            let analysis = effects_audit::analyse(&sandbox.path("effects.ruleset"), &options);
            let found = analysis.problems.iter().find(|problem| problem.message == "unknown tech `Rituel`");
            let is_refused = |problem: &Problem| problem.notes.iter().any(|note| note == "Freeciv refuses this");
            // Up to 2.3 the engine goes on without the row.
            let expected = (rank(first)..=rank(last)).contains(&rank(version)).then(|| rank(version) > rank("2.3"));
            assert_eq!(found.map(is_refused), expected, "{version}: {file} [{section}] {key}");
        }
    }
}

#[test]
fn a_mistake_in_another_table_is_found_only_by_check() {
    let buildings = table("building_a", "reqs", r#""Tech", "Rituel", "Player""#);
    let sandbox =
        Sandbox::with(&[("effects.ruleset", HEADER), ("techs.ruleset", TECHS), ("buildings.ruleset", &buildings)]);
    sandbox.run("check").gives(1, &["unknown tech `Rituel`", "Freeciv refuses this", "did you mean `Ritual`?"]);
    for subcommand in ["list .", "expand ."] {
        sandbox.run(subcommand).gives(0, &[]);
    }
}

#[test]
fn a_name_that_only_a_missing_file_could_explain_is_no_mistake() {
    let actions = table("auto_attack", "if_attacker", r#""UnitFlag", "Fierce", "Local""#).replace("name = \"A\"\n", "");
    Sandbox::with(&[("effects.ruleset", HEADER), ("actions.ruleset", &actions)])
        .run("check --deny-warnings")
        .gives(0, &[]);
}

#[test]
fn the_rows_are_read_under_a_header_that_lacks_a_comma() {
    let actions = "[enabler_raid]\naction = \"Pillage\"\nactor_reqs = { \"type\", \"name\" \"range\"\n\"Tech\", \"Rituel\", \"Player\"\n}\n";
    let sandbox = Sandbox::with(&[("effects.ruleset", HEADER), ("techs.ruleset", TECHS), ("actions.ruleset", actions)]);
    sandbox.run("check").gives(1, &["a comma or the end of the line", "unknown tech `Rituel`"]);
}

#[test]
fn the_lowered_tables_have_their_place_and_their_wording() {
    let buildings = table("building_a", "obsolete_by", "\"tech\", \"ritual\", \"Player\"\n\"MinSize\", 8, \"City\"");
    let sandbox =
        Sandbox::with(&[("effects.ruleset", HEADER), ("techs.ruleset", TECHS), ("buildings.ruleset", &buildings)]);
    let (analysis, beside) = effects_audit::with_files(&sandbox.path("effects.ruleset"), &Options::default());
    let (model, files) = (&analysis.model.unwrap(), &beside.files.unwrap());
    let all = RequirementTables::read(&Ruleset { version: Version::V3_2, sources: &analysis.sources, model, files });
    let [table] = &all.tables[..] else { panic!("there is one table") };
    assert_eq!((table.file, &*table.section.name, table.key), (File::Buildings, "building_a", "obsolete_by"));
    assert_eq!((table.needs_all(), table.tests()[0].kind, &*table.tests()[0].name), (false, "Tech", "Ritual"));
    let rows: Vec<_> = table.requirements().iter().map(|requirement| requirement.english(&all.model)).collect();
    assert_eq!(rows, ["the player knows Ritual", "the city has at least size 8"]);
}
