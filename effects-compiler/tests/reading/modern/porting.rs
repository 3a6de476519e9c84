//! Words that belong to another version.

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

use super::{read, requiring};
use crate::folder;

/// The first problem's notes and help, and what its fix puts in place of what.
fn advice(analysis: &Analysis) -> (String, Option<[&str; 2]>) {
    let problem = analysis.problems.first().expect("there is no problem");
    let fix = problem.fix.first().map(|edit| [analysis.sources.text(edit.span), &edit.replacement]);
    let words: Vec<_> = problem.notes.iter().chain(&problem.help).map(String::as_str).collect();
    (words.join("; "), fix.map(|texts| texts.map(|text| text.trim_matches('"'))))
}

#[test]
fn a_pure_rename_has_a_fix_either_way() {
    for (version, row, expected) in [
        ("3.2", "CityTile|Center|Local", ["Local", "Tile"]),
        ("3.2", "MaxUnitsOnTile|1|local", ["local", "Tile"]),
        ("3.2", "Extra|Mine|Local", ["Local", "Tile"]),
        ("3.1", "Terrain|Bog|Tile", ["Tile", "Local"]),
        ("3.2", "Topology|WrapX|World", ["Topology", "Wrap"]),
        ("3.2", "DiplRel|Is foreign|Local", ["Is foreign", "Foreign"]),
        ("3.0", "DiplRel|Foreign|Local", ["Foreign", "Is foreign"]),
        ("3.1", "Action|Recycle Unit|Local", ["Recycle Unit", "Disband Unit Recover"]),
        ("3.2", "Action|Transport Alight|Local", ["Transport Alight", "Transport Deboard"]),
        ("3.2", "AI|Handicapped|Player", ["Handicapped", "Restricted"]),
        ("2.6", "Special|Mine|Local", ["Special", "Extra"]),
        ("3.0", "Resource|Gems|Local", ["Resource", "Extra"]),
    ] {
        assert_eq!(advice(&read(version, &requiring(version, "", &[row]), &[])).1, Some(expected), "{row}");
    }
}

#[test]
fn any_other_change_is_explained_and_left_to_the_author() {
    for (version, row, expected) in [
        ("3.2", "Action|Clean Fallout|Local", "Freeciv 3.1 was the last to have it; use `Clean`"),
        ("3.1", "UnitState|OnDomesticTile|Local", "`DiplRelTile`"),
        ("2.5", "Extra|Mine|Local", "it came with Freeciv 2.6"),
        ("3.0", "Action|Clean Fallout|Local", "do without it"),
        ("2.5", "Tech|Logic|Team", "that range came with Freeciv 2.6"),
        ("freeciv21", "Good|Silk|Town", "falls back on `Local`, which Good cannot have"),
    ] {
        let analysis = read(version, &requiring(version, "", &[row]), &[]);
        let (words, fix) = advice(&analysis);
        assert!(words.contains(expected) && fix.is_none(), "{row}: {words}");
    }
    let irrigation = read("3.2", "[effect_a]\ntype = \"Irrig_Possible\"\nvalue = 1\n", &[]);
    assert!(advice(&irrigation).0.ends_with("an action enabler for \"Build Irrigation\""));
}

#[test]
fn local_still_means_the_extra_of_an_activity() {
    let effects = requiring("3.2", "", &["Extra|Mine|Local"]).replace("Make_Content", "Activity_Time");
    assert!(read("3.2", &effects, &[]).problems.is_empty());
}

#[test]
fn a_later_version_or_a_snapshot_is_told_of_the_nearest_dialect() {
    for (options, message, help) in [
        ("+Freeciv-ruleset-3.3-Devel-2023.Feb.24", "Freeciv 3.3, which is newer", "`--dialect 3.2`"),
        ("+Freeciv-3.4-ruleset web-compatible", "Freeciv 3.4, which is newer", "`--dialect 3.2`"),
        ("+Freeciv-ruleset-3.1-Devel-2020.Jan.01", "snapshot of Freeciv 3.1", "`--dialect 3.1`"),
        ("+Freeciv-3.2-rulset", "cannot tell", "correct `options`"),
    ] {
        let folder = folder(&[("effects.ruleset", &format!("[datafile]\noptions = \"{options}\"\n"))]);
        let analysis = Analysis::new("effects.ruleset".as_ref(), &Options::for_crate(folder.path().into()));
        assert!(analysis.problems[0].message.contains(message) && advice(&analysis).0.contains(help), "{options}");
    }
}
