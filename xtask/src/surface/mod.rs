//! Compares what users can depend on with the snapshots in `tests/surface`.
//!
//! A line may be added to a snapshot. Removing or changing one breaks users.

mod command;
mod libraries;

use std::collections::BTreeSet;
use std::fs;
use std::process::ExitCode;

use crate::command::Choice;
use crate::workspace::root;

/// Each workspace's folder, and its packages that have an API. `generated-surface` only calls the macro.
const WORKSPACES: [(&str, &[&str]); 2] = [
    (".", &["effects-runtime", "effects-compiler", "effects-macros", "generated-surface"]),
    ("effects-bevy", &["effects-bevy"]),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Writes the snapshots, and compares nothing.
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    effects: Choice,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let mut surfaces = vec![("effects-cli", command::surface(&arguments.effects.path("dev")?)?)];
    for (folder, packages) in WORKSPACES {
        surfaces.extend(packages.iter().copied().zip(libraries::surfaces(&root().join(folder), packages)?));
    }

    let mut differences = 0;
    for (package, current) in surfaces {
        let path = root().join(format!("tests/surface/{package}.txt"));
        if arguments.update {
            fs::write(&path, current.join("\n") + "\n")?;
        }
        let snapshot = fs::read_to_string(&path)?;
        let (old, new): (BTreeSet<_>, BTreeSet<_>) =
            (snapshot.lines().collect(), current.iter().map(String::as_str).collect());
        for line in old.symmetric_difference(&new) {
            println!("{package}: {} {line}", if new.contains(line) { "added" } else { "REMOVED" });
            differences += 1;
        }
    }
    println!("{differences} lines of the public API differ from the snapshots");
    Ok(if differences == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
