//! Where things are, and how Cargo is called.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, ensure};

pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// A path in the reference data. Freeciv's files are GPL, so they are kept beside the checkout.
pub fn shared(path: &str) -> anyhow::Result<PathBuf> {
    let path = env::var_os("EFFECTS_SHARED").map_or_else(|| root().join("../shared"), PathBuf::from).join(path);
    path.canonicalize().with_context(|| {
        format!("the reference data `{}` is missing; `EFFECTS_SHARED` names its folder", path.display())
    })
}

/// The eight rulesets of Freeciv 3.0.6.
pub fn freeciv_data() -> anyhow::Result<PathBuf> {
    let path = env::var_os("EFFECTS_FREECIV_DATA").map_or_else(|| "/usr/share/games/freeciv".into(), PathBuf::from);
    path.canonicalize().with_context(|| {
        format!("`{}` is missing; install Debian's freeciv-data, or set `EFFECTS_FREECIV_DATA`", path.display())
    })
}

/// An empty folder for a task's own files.
pub fn scratch(name: &str) -> anyhow::Result<PathBuf> {
    let path = root().join("target/xtask").join(name);
    if path.exists() {
        fs::remove_dir_all(&path)?;
    }
    fs::create_dir_all(&path)?;
    Ok(path.canonicalize()?)
}

/// Cargo, in the workspace.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args([subcommand, "--quiet"]);
    command
}

/// Where Cargo builds the workspace in `folder`.
pub fn target_folder(folder: &Path) -> anyhow::Result<PathBuf> {
    let metadata = output_of(cargo("metadata").current_dir(folder).args(["--no-deps", "--format-version", "1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    metadata["target_directory"].as_str().map(PathBuf::from).context("Cargo names no target folder")
}

/// The driver of the real 3.2 engine in `folder`, which is built there first if need be.
pub fn engine_driver(folder: &Path) -> anyhow::Result<PathBuf> {
    engine_program(folder, "driver")
}

/// One of the programs that the engine's build script makes in `folder`. The script runs if it is missing.
pub fn engine_program(folder: &Path, name: &str) -> anyhow::Result<PathBuf> {
    let program = folder.join(name);
    if !program.exists() {
        eprint!("{}", output_of(Command::new("sh").arg(shared("engine/build")?).arg(folder))?);
    }
    Ok(program)
}

/// The copies are writable, even if the originals are not.
pub fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::write(to.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// What a command prints, if it succeeds.
pub fn output_of(command: &mut Command) -> anyhow::Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the `effects` command in a Cargo profile, and gives its path.
pub fn effects_command(profile: &str) -> anyhow::Result<PathBuf> {
    executable_of(cargo("build").args(["--package", "effects-cli", "--profile", profile]))
}

/// Runs a `cargo build` of one program, and gives its path.
pub fn executable_of(build: &mut Command) -> anyhow::Result<PathBuf> {
    let messages = output_of(build.args(["--message-format", "json-render-diagnostics"]))?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let mut paths = messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    paths.next_back().context("Cargo built no executable")
}
