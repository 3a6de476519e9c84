//! Lists the rulesets that the environment names, or else the example game's.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=CORPUS_RULESETS");
    let example = || concat!(env!("CARGO_MANIFEST_DIR"), "/../../rulesets").to_owned();
    let paths = env::var("CORPUS_RULESETS").unwrap_or_else(|_| example());
    let rulesets: Vec<_> = (env::split_paths(&paths).enumerate())
        .map(|(index, path)| format!("ruleset_{index} = {:?}", path.to_string_lossy()))
        .collect();
    let out_dir = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out_dir).join("rulesets.rs"), format!("rulesets! {{ {} }}", rulesets.join(", ")))
}
