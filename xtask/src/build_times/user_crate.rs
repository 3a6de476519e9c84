//! A user's crate, and what its builds cost.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Context;

use crate::usage;
use crate::workspace::output_of;

pub struct UserCrate {
    pub folder: PathBuf,
    pub target: PathBuf,
    pub is_release: bool,
}

pub struct Cost {
    pub seconds: f64,
    /// Of Cargo and all that it starts. Other work on the machine changes this less than `seconds`.
    pub processor_seconds: f64,
    pub expansion_seconds: f64,
    pub peak_megabytes: f64,
}

impl UserCrate {
    /// Writes the crate into its empty folder. It depends on `crates` of the checkout at `root`.
    pub fn write(&self, root: &Path, crates: &[&str], program: &str) -> anyhow::Result<()> {
        let root = root.canonicalize()?;
        let dependency = |name: &&str| format!("{name} = {{ path = {:?} }}\n", root.join(name).display().to_string());
        let header = "[workspace]\n[package]\nname = \"consumer\"\nedition = \"2024\"\n[dependencies]\n".to_owned();
        fs::write(self.folder.join("Cargo.toml"), header + &crates.iter().map(dependency).collect::<String>())?;
        fs::copy(root.join("Cargo.lock"), self.folder.join("Cargo.lock"))?;
        fs::create_dir(self.folder.join("src"))?;
        Ok(fs::write(self.folder.join("src/main.rs"), program)?)
    }

    /// Without its incremental cache the crate is built whole, though its dependencies are not.
    pub fn clear_cache(&self) -> anyhow::Result<()> {
        let cache = self.profile_folder().join("incremental");
        Ok(fs::remove_dir_all(&cache).and_then(|()| fs::create_dir(&cache))?)
    }

    /// What the program prints.
    pub fn run(&self) -> anyhow::Result<String> {
        output_of(Command::new(self.profile_folder().join("consumer")).current_dir(&self.folder))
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
