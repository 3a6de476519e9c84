//! The programs that set our code beside scripts, libraries and hand-written Rust. Each checks its peers' answers.

use std::path::Path;
use std::process::Command;

use super::programs::{build as build_program, build_selection};
use crate::workspace::{cargo, output_of, root};

/// Builds them all, and gives the commands that run them. `games` is to hold the engine's games of civ2civ3.
pub fn build(games: &Path) -> anyhow::Result<Vec<Command>> {
    install_calculator()?;
    let mut commands = vec![Command::new(build_program(root(), "games-benchmark", "games-benchmark")?)];
    // One program cannot link both.
    for lua in ["luajit", "luau"] {
        commands.push(Command::new(build_selection(root(), &["--package", "scripts-benchmark", "--features", lua])?));
    }
    let mut peers = Command::new(build_program(root(), "peers", "peers")?);
    peers.arg(games);
    commands.push(peers);
    Ok(commands)
}

/// Compares the answers of the peers that are quick to build.
pub fn check() -> anyhow::Result<()> {
    install_calculator()?;
    let arguments = ["--package", "games-benchmark", "--", "--check"];
    print!("{}", output_of(cargo("run").current_dir(root().join("benchmarks")).args(arguments))?);
    Ok(())
}

fn install_calculator() -> anyhow::Result<()> {
    let folder = root().join("benchmarks/games/calculator");
    if !folder.join("node_modules/@smogon/calc").exists() {
        output_of(Command::new("npm").current_dir(folder).args(["ci", "--no-audit", "--no-fund", "--loglevel=error"]))?;
    }
    Ok(())
}
