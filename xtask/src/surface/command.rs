//! What a script can depend on in the `effects` command: its flags, the names of lints, and the keys of its JSON.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::command::subcommand;
use crate::workspace::{copy_folder, output_of, root, scratch};

/// Between them, these print every key. They run among the manual's rulesets, with those of `tests/surface`.
const REPORTS: &[&str] = &[
    "check isles",
    "check draft --fix",
    "check twice.rules",
    "diff hero/hero.rules hero/hero.rules --mod hero/hard.rules",
    "diff realm-before realm",
    "explain hero/hero.rules Damage --fact Level=12 --modifier Rage:3",
    "explain town Make_Content --fact city_buildings=Shrine",
    "explain town Make_Content --fact building=Shrine --fact player_techs=",
    "list hero.rules",
    "list hero.rules Damage",
    "list hero.rules Undead",
    "list hero.rules Turn",
    "list hero.rules Falloff",
    "list own.ruleset Level",
    "list realm",
    "list realm Government",
    "list realm Max_Rates",
    "list isles Shrine",
    "list isles Ritual",
    "range realm Max_Rates",
    "table totals/realm Veteran_Build --by unit_class --fact player_buildings=Academy",
];

pub fn surface(effects: &Path) -> anyhow::Result<Vec<String>> {
    let printed = |arguments: &[&str]| output_of(Command::new(effects).args(arguments));
    let mut lines = BTreeSet::new();
    let help = printed(&["-h"])?;
    lines.extend(flags(&help).map(|flag| format!("effects {flag}")));
    for name in first_words(section(&help, "Commands:")).filter(|&name| name != "help") {
        lines.extend(flags(&printed(&[name, "-h"])?).map(|flag| format!("effects {name} {flag}")));
    }
    lines.extend(first_words(printed(&["lints"])?.lines()).map(|lint| format!("lint {lint}")));

    let folder = scratch("surface")?;
    for rulesets in ["docs/command.in", "docs/freeciv.in", "tests/surface/rulesets"] {
        copy_folder(&root().join(rulesets), &folder)?;
    }
    copy_folder(&root().join("docs/totals.in"), &folder.join("totals"))?;
    for report in REPORTS {
        let words: Vec<_> = report.split(' ').chain(["--format", "json"]).collect();
        let output = subcommand(effects, words[0]).current_dir(&folder).args(&words[1..]).output()?;
        let json: Value = serde_json::from_slice(&output.stdout)
            .with_context(|| format!("`effects {report}` says: {}", String::from_utf8_lossy(&output.stderr)))?;
        ensure!(json.is_object(), "`effects {report}` printed no object");
        add_keys(&json, &format!("json {} ", words[0]), &mut lines);
    }
    Ok(lines.into_iter().collect())
}

/// The lines of a help text from a heading to the next.
fn section<'a>(help: &'a str, heading: &'a str) -> impl Iterator<Item = &'a str> {
    help.lines().skip_while(move |&line| line != heading).skip(1).take_while(|line| !line.is_empty())
}

fn first_words<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    lines.filter_map(|line| line.split_whitespace().next())
}

/// Each spelling of each option, and each value of one that has a list of them.
fn flags(help: &str) -> impl Iterator<Item = String> {
    let mut flags: Vec<String> = Vec::new();
    for line in section(help, "Options:") {
        let spellings = line.split_whitespace().take_while(|word| word.starts_with('-'));
        flags.extend(spellings.map(|spelling| spelling.trim_end_matches(',').to_owned()));
        if let (Some(flag), Some((_, values))) = (flags.last().cloned(), line.split_once("[possible values: ")) {
            flags.extend(values.trim_end_matches(']').split(", ").map(|value| format!("{flag} {value}")));
        }
    }
    flags.into_iter()
}

/// Adds the path of each key, as jq spells it.
fn add_keys(json: &Value, path: &str, lines: &mut BTreeSet<String>) {
    match json {
        Value::Array(items) => items.iter().for_each(|item| add_keys(item, &format!("{path}[]"), lines)),
        Value::Object(members) => {
            for (key, member) in members {
                let path = format!("{path}.{key}");
                // The keys of a cell's `at` are the ruleset's names, and a node's children are nodes again.
                if key != "at" && key != "children" {
                    add_keys(member, &path, lines);
                }
                lines.insert(path);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => {}
    }
}
