//! Writes a random ruleset and a shuffled copy for each seed, and compiles them.

#[path = "src/random/mod.rs"]
mod random;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use effects_compiler::Builder;
use random::{Ruleset, Shape};

const SEEDS: u64 = 14;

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
            // Cargo watches the file, so writing it again would make every build stale.
            if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
                fs::write(&path, text)?;
            }
            Builder::new(&path).allow("warnings").compile()?;
            writeln!(cases, "case!({module}, {seed}, {{\n{}}});", methods(&ruleset)?)?;
        }
    }
    Ok(fs::write(out_dir.join("cases.rs"), cases)?)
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
