//! Packs what a designer needs: the command, the VS Code extension with the command inside, and the licences.

mod libraries;
mod licences;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, ensure};

use crate::workspace::{cargo, executable_of, output_of, root, scratch};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Arguments {
    /// The platform, as Rust names it. The default is this machine's.
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Packs this `effects`, in place of building one.
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let host = output_of(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned();
    let target = arguments.target.as_deref().unwrap_or(&host);
    let platform = platform_of(target).with_context(|| format!("VS Code has no platform for `{target}`"))?;
    let extension = root().join("editors/vscode");
    let manifest: serde_json::Value = serde_json::from_slice(&fs::read(extension.join("package.json"))?)?;
    ensure!(manifest["version"] == VERSION, "the extension's version is not {VERSION}");

    let (out, name) = (scratch("release")?, format!("effects-{VERSION}-{platform}"));
    let folder = out.join(&name);
    fs::create_dir(&folder)?;
    let binary = arguments.binary.clone().map_or_else(|| build(target), Ok)?;
    let command = folder.join(if target.contains("windows") { "effects.exe" } else { "effects" });
    fs::copy(&binary, &command).with_context(|| format!("cannot copy `{}`", binary.display()))?;
    let needs = if target.contains("linux") { libraries::needs_of(&command)? } else { String::new() };
    if target == host {
        try_out(&command)?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), folder.join(licence))?;
    }
    fs::write(folder.join("THIRD-PARTY.txt"), licences::notices(target)?)?;

    let vsix = out.join(format!("{name}.vsix"));
    let npm = || Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    output_of(npm().current_dir(&extension).arg("ci"))?;
    let options = ["run", "package", "--", "--target", &platform, "--bin"];
    output_of(npm().current_dir(&extension).args(options).arg(&folder).arg("--out").arg(&vsix))?;

    fs::copy(&vsix, folder.join("effects.vsix"))?;
    fs::write(folder.join("README.txt"), format!("{}{needs}", include_str!("README.txt")))?;
    let archive = format!("{name}.tar.gz");
    output_of(Command::new("tar").current_dir(&out).args(["-czf", &archive, &name]))?;
    println!("{needs}{}\n{}", out.join(archive).display(), vsix.display());
    Ok(ExitCode::SUCCESS)
}

fn build(target: &str) -> anyhow::Result<PathBuf> {
    let mut build = cargo("build");
    build.args(["--package", "effects-cli", "--release", "--locked", "--target", target]);
    build.args(["--config", "profile.release.strip=true"]);
    // Windows does not come with the C runtime of Visual Studio.
    build.args(["--config", "target.'cfg(target_env = \"msvc\")'.rustflags=['-Ctarget-feature=+crt-static']"]);
    executable_of(&mut build)
}

/// A designer's first steps, with nothing of Rust in the environment.
fn try_out(command: &Path) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let effects =
        |arguments: &[&str]| output_of(Command::new(command).env_clear().current_dir(&folder).args(arguments));
    ensure!(effects(&["--version"])?.trim() == format!("effects {VERSION}"), "the command's version is not {VERSION}");
    for arguments in [["new", "game"], ["test", "game"], ["lsp", "--help"]] {
        effects(&arguments)?;
    }
    Ok(())
}

/// As `vsce package --target` names it.
fn platform_of(target: &str) -> Option<String> {
    let find = |names: &[(&str, &'static str)]| names.iter().find(|(rust, _)| target.contains(rust)).map(|pair| pair.1);
    let system = find(&[("-linux-", "linux"), ("-darwin", "darwin"), ("-windows-", "win32")])?;
    Some(format!("{system}-{}", find(&[("x86_64-", "x64"), ("aarch64-", "arm64")])?))
}
