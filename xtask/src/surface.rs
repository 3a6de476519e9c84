//! Compares the public API, generated items included, with the snapshots in `tests/surface`.
//!
//! A line may be added to a snapshot. Removing or changing one breaks users.

use std::collections::BTreeSet;
use std::fs;
use std::process::ExitCode;

use crate::workspace::{cargo, output_of, root};

/// The last of these only calls the macro, once for each family of dialects.
const PACKAGES: [&str; 4] = ["effects-runtime", "effects-compiler", "effects-macros", "generated-surface"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Writes the snapshots, and compares nothing.
    #[arg(long)]
    update: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let target = root().join("target/surface");
    // Rustdoc's JSON is unstable, and this is how a stable toolchain is allowed to write it.
    let mut rustdoc = cargo("doc");
    rustdoc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", "-Z unstable-options --output-format json");
    rustdoc
        .args(["--no-deps", "--features", "effects-runtime/serde,effects-runtime/rayon", "--target-dir"])
        .arg(&target);
    output_of(rustdoc.args(PACKAGES.iter().flat_map(|package| ["--package", package])))?;

    let mut differences = 0;
    for package in PACKAGES {
        let json = target.join(format!("doc/{}.json", package.replace('-', "_")));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
        let current: Vec<_> = api
            .items()
            .map(|item| item.to_string().replace("generated_surface::", ""))
            .filter(|line| is_promised(line))
            .collect();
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

/// A trait's methods say nothing that the line of its `impl` does not, and auto traits only matter where they are lost.
fn is_promised(line: &str) -> bool {
    const TRAIT_METHODS: [&str; 8] =
        ["::clone(", "::cmp(", "::partial_cmp(", "::eq(", "::fmt(", "::hash<", "::serialize<", "::deserialize<"];
    const MINOR_TRAITS: [&str; 5] =
        ["Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for", "TrivialClone for"];
    !TRAIT_METHODS.iter().chain(&MINOR_TRAITS).any(|noise| line.contains(noise))
}
