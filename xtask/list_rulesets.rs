//! The build script of `corpus` and `language`. It lists the rulesets that the environment names, if any.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=XTASK_RULESETS");
    let paths = env::var_os("XTASK_RULESETS");
    let rulesets: Vec<_> = (paths.iter().flat_map(env::split_paths).enumerate())
        .map(|(index, path)| format!("ruleset_{index} = {:?}", path.to_string_lossy()))
        .collect();
    let out_dir = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out_dir).join("rulesets.rs"), format!("rulesets! {{ {} }}", rulesets.join(", ")))
}
