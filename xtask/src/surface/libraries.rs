//! The public items of libraries, from rustdoc's JSON.

use std::fs;
use std::path::Path;

use crate::workspace::{cargo, output_of, root, target_folder};

/// The items of each package, with every feature on.
pub fn surfaces(workspace: &Path, packages: &[&str]) -> anyhow::Result<Vec<Vec<String>>> {
    let crates: Vec<_> = packages.iter().map(|package| package.replace('-', "_")).collect();
    let folder = target_folder(workspace)?.join("doc");
    let json = |name: &String| folder.join(format!("{name}.json"));
    // So that an earlier run's file can never pass for this one's.
    crates.iter().map(json).filter(|path| path.exists()).try_for_each(fs::remove_file)?;

    // With the whole workspace, the dependencies are those that a plain `cargo doc` has checked.
    let mut doc = cargo("doc");
    doc.current_dir(workspace).args(["--workspace", "--all-features", "--no-deps"]);
    doc.env("RUSTDOC", root().join("xtask/src/surface/rustdoc.sh")).env("WANTED_CRATES", crates.join(" "));
    output_of(doc.env("RUSTDOCFLAGS", "-Z unstable-options --output-format json"))?;

    crates.iter().map(|name| items(&json(name))).collect()
}

fn items(json: &Path) -> anyhow::Result<Vec<String>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let lines = api.items().map(|item| item.to_string().replace("generated_surface::", ""));
    Ok(lines.filter(|line| is_promised(line)).collect())
}

/// A trait's methods say nothing that the line of its `impl` does not, and auto traits only matter where they are lost.
fn is_promised(line: &str) -> bool {
    const TRAIT_METHODS: [&str; 8] =
        ["::clone(", "::cmp(", "::partial_cmp(", "::eq(", "::fmt(", "::hash<", "::serialize<", "::deserialize<"];
    const MINOR_TRAITS: [&str; 5] =
        ["Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for", "TrivialClone for"];
    !TRAIT_METHODS.iter().chain(&MINOR_TRAITS).any(|noise| line.contains(noise))
}
