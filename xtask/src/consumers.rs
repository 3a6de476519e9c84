//! Builds the crates of `tests/consumers` outside the checkout, as users would.

use std::fmt::Write;
use std::fs;
use std::process::{Command, ExitCode};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use crate::workspace::{cargo, copy_folder, output_of, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const TARGET: &str = "target/consumers";
const LIBRARIES: [&str; 10] = [
    "effects-audit",
    "effects-codegen",
    "effects-compiler",
    "effects-core",
    "effects-editor",
    "effects-freeciv",
    "effects-language",
    "effects-macros",
    "effects-runtime",
    "effects-server",
];
const EMITTER_CRATES: [&str; 5] = ["effects-codegen", "prettyplease", "proc-macro2", "quote", "syn"];

pub fn run() -> anyhow::Result<ExitCode> {
    let root = root().canonicalize()?;

    check_loading_links_no_emitter()?;
    println!("loading without the emitter: ok");

    // `cargo install --git` would take what it built of an earlier commit for fresh.
    let ours = LIBRARIES.into_iter().chain(["effects-cli"]).flat_map(|name| ["--package", name]);
    output_of(cargo("clean").args(ours).env("CARGO_TARGET_DIR", root.join(TARGET)))?;

    // This sees the last commit, not the work tree.
    let url = format!("file://{}", root.display());
    let from_git = Project::new(&format!("git = {url:?}"), "")?;
    from_git.check_builds_and_rebuilds()?;
    from_git.check_install(&["--git", &url, "effects-cli"])?;
    println!("from a git URL: ok");

    // Building the consumers and installing the command verifies the packages, in a fraction of Cargo's time.
    let arguments = ["--workspace", "--exclude", "example-game", "--allow-dirty", "--no-verify"];
    output_of(cargo("package").args(arguments).env("CARGO_TARGET_DIR", root.join(TARGET)))?;
    let packages = TempDir::new()?;
    for name in LIBRARIES.into_iter().chain(["effects-cli"]) {
        let archive = root.join(format!("{TARGET}/package/{name}-{VERSION}.crate"));
        // With today's date on the files, or Cargo would take an earlier build for fresh.
        output_of(Command::new("tar").args(["-xzmf"]).arg(archive).arg("-C").arg(packages.path()))?;
    }
    let unpacked = |name: &str| packages.path().join(format!("{name}-{VERSION}"));
    let mut patches = "[patch.crates-io]\n".to_owned();
    for name in LIBRARIES {
        writeln!(patches, "{name} = {{ path = {:?} }}", unpacked(name).display().to_string())?;
    }
    let from_packages = Project::new(&format!("version = {VERSION:?}"), &patches)?;
    from_packages.check_builds_and_rebuilds()?;
    from_packages.check_lints_and_no_std()?;
    from_packages.check_tests_of_rules()?;
    let configuration = from_packages.folder.path().join(".cargo/config.toml");
    from_packages.check_install(&[
        "--path",
        &unpacked("effects-cli").to_string_lossy(),
        "--config",
        &configuration.to_string_lossy(),
    ])?;
    println!("from the packages: ok");
    Ok(ExitCode::SUCCESS)
}

/// A game that only loads rules turns off the default features of `effects-compiler`.
fn check_loading_links_no_emitter() -> anyhow::Result<()> {
    let linked = |features: &[&str]| {
        let arguments = ["--package", "effects-compiler", "--edges", "normal,no-proc-macro", "--prefix", "none"];
        output_of(cargo("tree").args(arguments).args(features))
    };
    let (to_build, to_load) = (linked(&[])?, linked(&["--no-default-features"])?);
    for name in EMITTER_CRATES {
        let is_in = |tree: &str| tree.lines().any(|line| line.split(' ').next() == Some(name));
        ensure!(is_in(&to_build), "`{name}` is no longer a part of the emitter:\n{to_build}");
        ensure!(!is_in(&to_load), "a game that only loads rules would link `{name}`:\n{to_load}");
    }
    Ok(())
}

/// A copy of the consumers' workspace.
struct Project {
    folder: TempDir,
}

impl Project {
    fn new(source: &str, cargo_configuration: &str) -> anyhow::Result<Self> {
        let project = Self { folder: tempfile::Builder::new().prefix("a gâme ").tempdir()? };
        copy_folder(&root().join("tests/consumers"), project.folder.path())?;
        let manifest = fs::read_to_string(project.folder.path().join("workspace.toml"))?;
        project.write("Cargo.toml", &manifest.replace("SOURCE", source))?;
        project.write("Cargo.lock", &fs::read_to_string(root().join("Cargo.lock"))?)?;
        fs::create_dir(project.folder.path().join(".cargo"))?;
        project.write(".cargo/config.toml", cargo_configuration)?;
        Ok(project)
    }

    fn check_builds_and_rebuilds(&self) -> anyhow::Result<()> {
        for package in ["with-macro", "with-build-script"] {
            self.check_prints(package, "2")?;
            let messages = output_of(self.cargo("build").args(["--package", package, "--message-format", "json"]))?;
            ensure!(
                messages.contains(r#""fresh":true"#) && !messages.contains(r#""fresh":false"#),
                "{package} was rebuilt, though nothing changed"
            );
            self.write(&format!("{package}/rulesets/rows.ruleset"), "\"Make_Content\", 5")?;
            self.check_prints(package, "5")?;
        }
        // That program adds the number of governments, to show that a new sibling is noticed.
        self.write("with-build-script/rulesets/governments.ruleset", "[government_a]\nname = \"Crown\"")?;
        self.check_prints("with-build-script", "6")
    }

    fn check_lints_and_no_std(&self) -> anyhow::Result<()> {
        output_of(self.cargo("clippy").args(["--package", "with-build-script", "--all-targets"]))?;
        output_of(self.cargo("build").args(["--package", "bare"]))?;
        Ok(())
    }

    /// `bare` has them from the macro, and `with-build-script` has the same ones from the builder.
    fn check_tests_of_rules(&self) -> anyhow::Result<()> {
        self.check_tests_say("bare", "ok. 2 passed")?;
        self.check_tests_say("with-build-script", "add `effects-compiler` to `[dev-dependencies]`")?;
        let manifest = fs::read_to_string(self.folder.path().join("with-build-script/Cargo.toml"))?;
        self.write(
            "with-build-script/Cargo.toml",
            &(manifest + "[dev-dependencies]\neffects-compiler.workspace = true"),
        )?;
        self.check_tests_say("with-build-script", "ok. 2 passed")?;
        for (rows, message) in
            [("level,want\n1,12\n2,0", "row 3 of levels.csv"), ("level,want\n61,0", "levels.csv:2:1")]
        {
            self.write("bare/levels.csv", rows)?;
            for package in ["bare", "with-build-script"] {
                self.check_tests_say(package, message)?;
                output_of(self.cargo("build").args(["--package", package]))?;
            }
        }
        Ok(())
    }

    fn check_tests_say(&self, package: &str, expected: &str) -> anyhow::Result<()> {
        let output = self.cargo("test").args(["--package", package, "--", "--format", "pretty"]).output()?;
        let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
        ensure!(printed.contains(expected), "the tests of {package} did not say {expected:?}:\n{printed}");
        Ok(())
    }

    fn check_install(&self, source: &[&str]) -> anyhow::Result<()> {
        output_of(self.cargo("install").args(source).args(["--debug", "--root", "installed"]))?;
        let mut command = Command::new(self.folder.path().join("installed/bin/effects"));
        let code = output_of(command.arg("expand").arg(self.folder.path().join("with-macro/rulesets")))?;
        ensure!(code.contains("pub enum Building"), "the installed `effects expand` printed:\n{code}");
        Ok(())
    }

    fn check_prints(&self, package: &str, expected: &str) -> anyhow::Result<()> {
        let printed = output_of(self.cargo("run").args(["--package", package]))?;
        ensure!(printed.trim() == expected, "{package} printed {printed:?}, and {expected} was expected");
        Ok(())
    }

    /// Every project shares one target folder, so that other people's crates are built once.
    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = cargo(subcommand);
        command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", root().join(TARGET))
            .env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    }

    fn write(&self, path: &str, contents: &str) -> anyhow::Result<()> {
        fs::write(self.folder.path().join(path), contents).with_context(|| format!("cannot write `{path}`"))
    }
}
