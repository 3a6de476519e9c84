//! A user's crate that asks every kind of query of civ2civ3, and what its builds cost.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Context;

use crate::usage;
use crate::workspace::{copy_folder, output_of, shared};

const PROGRAM: &str = r#"
mod rules {
    effects_macros::effects!("civ2civ3", data_dirs = [DATA], allow = [warnings]);
}
use std::hint::black_box;

#[inline(never)]
fn lookups(effect: rules::Effect, target: &rules::Target) -> i32 {
    effect.amount(target) + black_box(rules::Effect::amounts(target))[effect]
}

fn main() {
    let (effect, target) = black_box((rules::Effect::MakeContent, rules::Target::default()));
    println!("{} {}", lookups(effect, &target), effect.explain(&target).count());
}
"#;

pub struct Consumer {
    folder: PathBuf,
    target: PathBuf,
    is_release: bool,
    /// The stock `effects.ruleset`.
    rules: String,
}

pub struct Cost {
    pub seconds: f64,
    /// Of Cargo and all that it starts. Other work on the machine changes this less than `seconds`.
    pub processor_seconds: f64,
    pub expansion_seconds: f64,
    pub peak_megabytes: f64,
}

impl Consumer {
    /// Writes the crate into the empty `folder`. It depends on the crates of the checkout at `root`.
    pub fn new(root: &Path, folder: PathBuf, target: PathBuf, is_release: bool) -> anyhow::Result<Self> {
        let (root, data) = (root.canonicalize()?, shared("corpus/3.2")?);
        let dependency = |name: &str| format!("{name} = {{ path = {:?} }}\n", root.join(name).display().to_string());
        let header = "[workspace]\n[package]\nname = \"consumer\"\nedition = \"2024\"\n[dependencies]\n".to_owned();
        fs::write(folder.join("Cargo.toml"), header + &dependency("effects-macros") + &dependency("effects-runtime"))?;
        fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        fs::create_dir(folder.join("src"))?;
        fs::write(folder.join("src/main.rs"), PROGRAM.replace("DATA", &format!("{:?}", data.display().to_string())))?;
        copy_folder(&data.join("civ2civ3"), &folder.join("civ2civ3"))?;
        let rules = fs::read_to_string(data.join("civ2civ3/effects.ruleset"))?;
        Ok(Self { folder, target, is_release, rules })
    }

    /// Of one copy.
    pub fn rule_count(&self) -> usize {
        self.rules.matches("\n[effect_").count()
    }

    /// Without its incremental cache the crate is built whole, though its dependencies are not.
    pub fn build_whole(&self, copies: usize) -> anyhow::Result<Cost> {
        let cache = self.profile_folder().join("incremental");
        fs::remove_dir_all(&cache).and_then(|()| fs::create_dir(&cache))?;
        self.build_after_edit(copies, 0)
    }

    /// `edit` is the new value of one rule.
    pub fn build_after_edit(&self, copies: usize, edit: usize) -> anyhow::Result<Cost> {
        fs::write(self.folder.join("civ2civ3/effects.ruleset"), repeated(&self.rules, copies, edit))?;
        self.build()
    }

    pub fn build(&self) -> anyhow::Result<Cost> {
        let start = Instant::now();
        let usage = usage::measure("cargo", |cargo| {
            cargo.current_dir(&self.folder).args(["rustc", "--quiet", "--target-dir"]).arg(&self.target);
            // Only rustc can time the expansion.
            cargo.args(self.is_release.then_some("--release")).args(["--", "-Z", "time-passes"]);
            cargo.env("RUSTC_BOOTSTRAP", "consumer")
        })?;
        let (seconds, report) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&usage.output.stderr));
        let line = report.lines().rfind(|line| line.contains("\tmacro_expand_crate"));
        let expansion = line.and_then(|line| line.split([' ', ';']).find_map(|word| word.parse().ok()));
        let expansion_seconds = expansion.context("rustc printed no times")?;
        Ok(Cost {
            seconds,
            processor_seconds: usage.processor_seconds,
            expansion_seconds,
            peak_megabytes: usage.peak_megabytes,
        })
    }

    /// The machine code of the consumer's own functions, and of the runtime's that they instantiate.
    pub fn code_bytes(&self) -> anyhow::Result<u64> {
        let symbols = output_of(
            Command::new("nm")
                .args(["--demangle", "--print-size", "--radix=d"])
                .arg(self.profile_folder().join("consumer")),
        )?;
        let size = |line: &str| match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
            [_, size, "t" | "T", name] if name.contains("consumer::") || name.contains("effects_runtime::") => {
                size.parse::<u64>().ok()
            }
            _ => None,
        };
        Ok(symbols.lines().filter_map(size).sum())
    }

    fn profile_folder(&self) -> PathBuf {
        self.target.join(if self.is_release { "release" } else { "debug" })
    }
}

/// The rules, `copies` times over. Each copy needs another year, so that no two rules are the same.
/// `edit` changes one value, as a designer would.
fn repeated(rules: &str, copies: usize, edit: usize) -> String {
    let sections = &rules[rules.find("\n[effect_").unwrap_or(0)..];
    let copy = |copy: usize| {
        let with_year = format!("    \"MinYear\", \"{copy}\", \"World\"\n    }}");
        sections.replace("\n[effect_", &format!("\n[effect_{copy}_")).replace("    }", &with_year)
    };
    let edited = rules.replacen(
        "\n[effect_",
        &format!("\n[effect_edited]\ntype = \"Make_Content\"\nvalue = {edit}\n\n[effect_"),
        1,
    );
    (1..copies).map(copy).fold(edited, |text, copy| text + &copy)
}
