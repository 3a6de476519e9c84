//! Writes a random ruleset and a shuffled copy for each seed, and some Freeciv rulesets, and compiles them.

#[path = "src/freeciv/random.rs"]
mod freeciv;
#[path = "src/random/mod.rs"]
mod random;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use effects_compiler::Builder;
use random::{Ruleset, Shape};

const SEEDS: u64 = 14;
const FREECIV_SEEDS: u64 = 3;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=FIRST_SEED");
    let first: u64 = env::var("FIRST_SEED").map_or(Ok(0), |seed| seed.parse())?;
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let mut cases = String::new();
    for seed in first..first + SEEDS {
        let ruleset = Ruleset::random(seed, 0);
        for (order, text) in [("written", ruleset.text(None)), ("shuffled", ruleset.text(Some(seed)))] {
            let module = format!("seed_{seed}_{order}");
            let path = out_dir.join(format!("{module}.ruleset"));
            write_if_changed(&path, &text)?;
            Builder::new(&path).allow("warnings").compile()?;
            writeln!(cases, "case!({module}, {seed}, {{\n{}}});", methods(&ruleset)?)?;
        }
    }
    for seed in first..first + FREECIV_SEEDS {
        let module = format!("freeciv_{seed}");
        let folder = out_dir.join(&module);
        fs::create_dir_all(&folder)?;
        for (name, text) in freeciv::Ruleset::random(seed, 0).files() {
            write_if_changed(&folder.join(name), &text)?;
        }
        Builder::new(&folder).allow("warnings").output(format!("{module}.rs")).compile()?;
        writeln!(cases, "freeciv_case!({module}, {seed});")?;
    }
    Ok(fs::write(out_dir.join("cases.rs"), cases)?)
}

/// Cargo watches the file, so writing it again would make every build stale.
fn write_if_changed(path: &Path, text: &str) -> io::Result<()> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) { Ok(()) } else { fs::write(path, text) }
}

/// The body of `impl Facts for World`. It spells out the names that the compiler is expected to choose.
fn methods(ruleset: &Ruleset) -> Result<String, Box<dyn Error>> {
    let mut methods = String::new();
    for (index, fact) in ruleset.facts.iter().enumerate() {
        let name = if fact.is_foes {
            format!("foe_{}", fact.method.trim_start_matches("r#").trim_matches('_'))
        } else {
            fact.method.into()
        };
        let kind = |kind: usize| format!("rules::{}", ruleset.kinds[kind].ident);
        match fact.shape {
            Shape::One(of) => writeln!(methods, "fn {name}(&self) -> Option<{}> {{ self.one_of({index}) }}", kind(of)),
            Shape::Set(of) => {
                writeln!(methods, "fn {name}(&self) -> Option<Set<{}>> {{ self.set_of({index}) }}", kind(of))
            }
            Shape::Counts(of) => writeln!(
                methods,
                "fn {name}(&self, key: {}) -> Option<u32> {{ self.count_of({index}, key) }}",
                kind(of)
            ),
            Shape::Number => writeln!(methods, "fn {name}(&self) -> Option<i32> {{ self.number_of({index}) }}"),
            Shape::Flag => {
                writeln!(methods, "fn {name}(&self) -> Option<bool> {{ self.number_of({index}).map(|on| on == 1) }}")
            }
        }?;
    }
    Ok(methods)
}
