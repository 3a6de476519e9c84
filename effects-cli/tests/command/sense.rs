//! The engine's checks of sense. Each case in `tests/sense` is a few files with one mistake, and its cure.
//!
//! A case starts with `== VERSIONS: TEXT`. Those versions must refuse it, with a message that has that text, and the
//! others must not. `<bad|good>` marks the mistake: with `good` in its place, no version may. `reqs = (Gov A Player,
//! !Tech B World)` is short for a table, in which `!` negates a row and `_` stands for a space.

use std::fmt::Write;
use std::fs;

use effects_audit::File;
use effects_compiler::options::Options;

use crate::{HEADER, Sandbox, files_in, rule};

const VERSIONS: [&str; 4] = ["3.0", "freeciv21", "3.1", "3.2"];

#[test]
fn each_case_is_refused_by_its_versions_until_it_is_mended() {
    let mut failures = Vec::new();
    for entry in fs::read_dir("tests/sense").unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        for case in text.split("== ").skip(1) {
            let (heading, files) = case.split_once('\n').unwrap();
            let (refusers, message) = heading.split_once(": ").unwrap();
            let (before, rest) = files.split_once('<').unwrap();
            let (choices, after) = rest.split_once('>').unwrap();
            let (bad, good) = choices.split_once('|').unwrap();
            for version in VERSIONS {
                let refuses = |choice| is_refused(&format!("{before}{choice}{after}"), version, message);
                let found = (refuses(bad), refuses(good));
                if found != (refusers == "all" || refusers.split(' ').any(|each| each == version), false) {
                    failures.push(format!("{heading}: {version} gives {found:?}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_refused_row_is_not_called_harmless() {
    let sizes = rule("big", "1", &[r#""MinSize", "3", "City""#, r#""MinSize", "5", "City""#]);
    let run = Sandbox::with(&[("effects.ruleset", &format!("{HEADER}{sizes}"))]).run("check");
    run.gives(0, &["only one row of the type MinSize", "Freeciv refuses this", "Found 1 warning"]);
}

/// Every file is there, so that the ruleset is no fragment. That they lack much else is beside the point.
fn is_refused(case: &str, version: &str, message: &str) -> bool {
    let sandbox = Sandbox::with(&File::ALL.map(|file| (file.name(), "")));
    let tile = if version == "3.2" { "Tile" } else { "Local" };
    for (file, text) in files_in("effects.ruleset", case) {
        let file = if file == "actions.ruleset" && version != "3.2" { "game.ruleset" } else { file };
        let lines: Vec<_> = text.lines().map(|line| spelt_out(line, tile)).collect();
        sandbox.write(file, format!("{}\n", lines.join("\n")).as_bytes());
    }
    let options = Options { dialect: Some(version.to_owned()), ..Options::default() };
    let analysis = effects_audit::analyse(&sandbox.path("effects.ruleset"), &options);
    assert!(!analysis.problems.iter().any(|problem| problem.message.starts_with("stopped")), "too many errors");
    let mut refusals = analysis.problems.iter().filter(|problem| problem.is_error);
    refusals.any(|problem| problem.message.contains(message) && problem.notes[..1] == ["Freeciv refuses this"])
}

fn spelt_out(line: &str, tile: &str) -> String {
    let Some((key, rows)) = line.strip_suffix(')').and_then(|line| line.split_once(" = (")) else {
        return line.to_owned();
    };
    let mut table = format!("{key} = {{ \"type\", \"name\", \"range\", \"present\"\n");
    for row in rows.split(", ") {
        for word in row.trim_start_matches('!').split(' ') {
            write!(table, "\"{}\", ", if word == "Tile" { tile } else { word }.replace('_', " ")).unwrap();
        }
        table.push_str(if row.starts_with('!') { "FALSE\n" } else { "TRUE\n" });
    }
    table + "}"
}
