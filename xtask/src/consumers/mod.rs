//! Builds crates outside the checkout, as users would.
//!
//! Each source of our crates costs two builds of the compiler, one for the macro and one for a game that loads rules.
//! So by default only the packages are built, and only without Bevy.

mod games;
mod project;
mod source;

use std::process::{Command, ExitCode};

use anyhow::ensure;

use crate::workspace::{cargo, output_of, root};
use games::Games;
use project::Project;
use source::Source;

const EMITTER_CRATES: [&str; 5] = ["effects-codegen", "prettyplease", "proc-macro2", "quote", "syn"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Also compiles the games from a git URL and the arena from both sources, and installs the command.
    #[arg(long)]
    all: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    check_loading_links_no_emitter()?;
    println!("loading without the emitter: ok");

    let (packages, git) = (Source::packages()?, Source::git()?);
    let games = Games(Project::games(&packages)?);
    games.check_builds_and_rebuilds()?;
    games.check_lints_and_no_std()?;
    games.check_tests_of_rules()?;
    println!("the games, from the packages: ok");

    for (name, project) in [
        ("the games, from a git URL", Project::games(&git)?),
        ("the arena, from the packages", Project::arena(&packages)?),
        ("the arena, from a git URL", Project::arena(&git)?),
    ] {
        output_of(&mut project.cargo(if arguments.all { "check" } else { "tree" }))?;
        println!("{name}: {}", if arguments.all { "ok" } else { "its dependencies resolve" });
    }
    if arguments.all {
        check_install(&packages)?;
        println!("the command, from the packages: ok");
    }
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

fn check_install(packages: &Source) -> anyhow::Result<()> {
    let project = Project::command(packages)?;
    // `install` takes a lock file only as it is, and this drops what the command does not use.
    output_of(&mut project.cargo("tree"))?;
    output_of(project.cargo("install").args(["--path", ".", "--locked", "--debug", "--root", "installed"]))?;
    let mut command = Command::new(project.path("installed/bin/effects"));
    let code = output_of(command.arg("expand").arg(root().join("tests/consumers/with-macro/rulesets")))?;
    ensure!(code.contains("pub enum Building"), "the installed `effects expand` printed:\n{code}");
    Ok(())
}
