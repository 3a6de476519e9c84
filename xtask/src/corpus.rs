//! Builds the `corpus` package around every stock ruleset, and checks the number of rules in each.

use std::env;
use std::process::{ExitCode, Stdio};

use anyhow::{Context, ensure};

use crate::workspace::{cargo, freeciv_data, shared};

/// The rules of each ruleset of the reference data, as Freeciv's own parser counts them.
const CORPUS: [(&str, usize); 17] = [
    ("2.0/default", 109),
    ("2.0/civ1", 74),
    ("2.0/civ2", 106),
    ("2.0/history", 106),
    ("2.1/default", 196),
    ("2.2/default", 229),
    ("2.3/default", 232),
    ("2.4/default", 239),
    ("2.5/classic", 249),
    ("2.6/classic", 272),
    ("2.6/civ2civ3", 428),
    ("3.1/classic", 310),
    ("3.1/civ2civ3", 492),
    ("3.2/classic", 315),
    ("3.2/civ2civ3", 499),
    // Their `options` lack `Wonder_Visible`, for which Freeciv21 adds a rule.
    ("freeciv21/classic", 320 + 1),
    ("freeciv21/civ2civ3", 478 + 1),
];

/// The rules of each ruleset of Freeciv 3.0.6, as its engine counts them.
pub const FREECIV_3_0: [(&str, usize); 8] = [
    ("alien", 153),
    ("civ1", 185),
    ("civ2", 289),
    ("civ2civ3", 446),
    ("classic", 291),
    ("experimental", 332),
    ("multiplayer", 296),
    ("sandbox", 459),
];

pub fn run() -> anyhow::Result<ExitCode> {
    let (corpus, data) = (shared("corpus")?, freeciv_data()?);
    let rulesets: Vec<_> = (CORPUS.iter().map(|&(name, rules)| (name.to_owned(), corpus.join(name), rules)))
        .chain(FREECIV_3_0.iter().map(|&(name, rules)| (format!("3.0/{name}"), data.join(name), rules)))
        .collect();
    let output = cargo("run")
        .args(["--package", "corpus"])
        .env("XTASK_RULESETS", env::join_paths(rulesets.iter().map(|(_, path, _)| path))?)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start Cargo")?;
    let counts: Vec<usize> =
        String::from_utf8_lossy(&output.stdout).lines().map(str::parse).collect::<Result<_, _>>()?;
    ensure!(output.status.success() && counts.len() == rulesets.len(), "could not compile the rulesets");

    let mut wrong = 0;
    for ((name, _, expected), count) in rulesets.iter().zip(counts) {
        println!(
            "{name}: {count} rules{}",
            if count == *expected { String::new() } else { format!(", not {expected}") }
        );
        wrong += usize::from(count != *expected);
    }
    println!("{} rulesets, {wrong} differ", rulesets.len());
    Ok(if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
