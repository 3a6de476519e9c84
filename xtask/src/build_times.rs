//! Measures what a ruleset costs its user's build, in a crate that asks every kind of query.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::Context;

use crate::usage;
use crate::workspace::{copy_folder, output_of, root, scratch, shared};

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

#[derive(clap::Args)]
pub struct Arguments {
    /// How many copies of civ2civ3's 499 rules each measured ruleset has.
    #[arg(long, value_delimiter = ',', default_value = "1,10,90")]
    copies: Vec<usize>,
    /// Starts from nothing built, as a new user does.
    #[arg(long)]
    first_build: bool,
    /// Measures the release profile, and not the dev profile.
    #[arg(long)]
    release: bool,
}

struct Consumer {
    folder: PathBuf,
    target: PathBuf,
    is_release: bool,
}

struct Cost {
    seconds: f64,
    expansion_seconds: f64,
    peak_megabytes: f64,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let data = shared("corpus/3.2")?;
    let rules = fs::read_to_string(data.join("civ2civ3/effects.ruleset"))?;
    let target = if arguments.first_build { scratch("first-build")? } else { root().join("target/build-times") };
    let consumer = Consumer::new(&data, target, arguments.release)?;
    let first = consumer.build()?;
    if arguments.first_build {
        println!("first build, with dependencies: {:.1} s", first.seconds);
    }
    println!(
        "{:>7}{:>12}{:>14}{:>16}{:>14}{:>13}",
        "rules", "expansion", "whole build", "after an edit", "peak memory", "code"
    );
    for &copies in &arguments.copies {
        let write =
            |edit: usize| fs::write(consumer.folder.join("civ2civ3/effects.ruleset"), repeated(&rules, copies, edit));
        write(0)?;
        // Without its incremental cache the crate is built whole, though its dependencies are not.
        let cache = consumer.profile_folder().join("incremental");
        fs::remove_dir_all(&cache).and_then(|()| fs::create_dir(&cache))?;
        let whole = consumer.build()?;
        let edit = |edit| write(edit).map_err(Into::into).and_then(|()| consumer.build());
        let edits = (1..=if copies == 1 { 5 } else { 1 }).map(edit).collect::<anyhow::Result<Vec<Cost>>>()?;
        let best = |figure: fn(&Cost) -> f64| edits.iter().map(figure).fold(f64::INFINITY, f64::min);
        println!(
            "{:7}{:10.2} s{:12.1} s{:14.1} s{:11.0} MB{:10} kB",
            rules.matches("\n[effect_").count() * copies,
            best(|cost| cost.expansion_seconds),
            whole.seconds,
            best(|cost| cost.seconds),
            whole.peak_megabytes,
            consumer.code_bytes()? / 1000,
        );
    }
    Ok(ExitCode::SUCCESS)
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

impl Consumer {
    fn new(data: &Path, target: PathBuf, is_release: bool) -> anyhow::Result<Self> {
        let (folder, root) = (scratch("build-times")?, root().canonicalize()?);
        let dependency = |name: &str| format!("{name} = {{ path = {:?} }}\n", root.join(name).display().to_string());
        let header = "[workspace]\n[package]\nname = \"consumer\"\nedition = \"2024\"\n[dependencies]\n".to_owned();
        fs::write(folder.join("Cargo.toml"), header + &dependency("effects-macros") + &dependency("effects-runtime"))?;
        fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        fs::create_dir(folder.join("src"))?;
        fs::write(folder.join("src/main.rs"), PROGRAM.replace("DATA", &format!("{:?}", data.display().to_string())))?;
        copy_folder(&data.join("civ2civ3"), &folder.join("civ2civ3"))?;
        Ok(Self { folder, target, is_release })
    }

    fn build(&self) -> anyhow::Result<Cost> {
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
        Ok(Cost { seconds, expansion_seconds, peak_megabytes: usage.peak_megabytes })
    }

    /// The machine code of the consumer's own functions, and of the runtime's that they instantiate.
    fn code_bytes(&self) -> anyhow::Result<u64> {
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
