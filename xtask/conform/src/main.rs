//! Runs a file of recorded games through the compiled rules and through the interpreter.
//!
//! It prints two numbers: the answers checked, and how many of them differ.

#[cfg(dialect = "2.0")]
mod freeciv20;
#[cfg(any(dialect = "3.0", dialect = "3.2"))]
mod freeciv3;
#[cfg(any(dialect = "3.0", dialect = "3.2"))]
mod game;
mod judge;

mod rules {
    include!(concat!(env!("OUT_DIR"), "/rules.rs"));
}

use std::{env, fs};

use anyhow::Context;
use effects_compiler::Loader;

#[cfg(any(dialect = "3.0", dialect = "3.2"))]
use freeciv3::check_game;
#[cfg(dialect = "2.0")]
use freeciv20::check_game;
use judge::Judge;

fn main() -> anyhow::Result<()> {
    let path = env::args().nth(1).context("usage: conform GAMES.jsonl")?;
    let games = fs::read_to_string(&path).with_context(|| format!("cannot read `{path}`"))?;

    let loaded = data_dirs().fold(Loader::new(env!("CONFORM_RULESET")).search_parent(), Loader::data_dir).load()?;
    let mut judge = Judge::new(loaded.rules);
    for (index, game) in games.lines().enumerate().filter(|(_, game)| !game.trim().is_empty()) {
        judge.line = index + 1;
        check_game(game, &mut judge).with_context(|| format!("in line {} of `{path}`", index + 1))?;
    }
    println!("{} {}", judge.answers, judge.differ);
    Ok(())
}

fn data_dirs() -> impl Iterator<Item = std::path::PathBuf> {
    env::split_paths(env!("CONFORM_DATA_DIRS")).filter(|folder| folder.is_absolute())
}
