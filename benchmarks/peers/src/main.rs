//! Times compiled rules beside what a Rust developer would pick instead.
//!
//! Run `cargo run --release --package peers -- GAMES.jsonl` in `benchmarks/`, with games of Freeciv 3.2's
//! civ2civ3 from the engine's driver. It prints one [`figures::Figure`] a line, in nanoseconds an effect.
//!
//! # Method
//!
//! Every answer of a peer is compared with ours before it is timed, and a difference ends the run. Both
//! sides then take turns on the same calls, timed by [`figures::best_times`].
//!
//! There are two rulesets. On civ2civ3 the workloads are the engine's regular ones, with the targets of all games
//! in one pool, and we read ready `Target`s. On the 200 rules of `benchmarks/own-game` the targets are its random
//! fighters, which we read through `Facts`, and a call asks for one effect or for all twelve.
//!
//! The peers' rules are written at run time from the compiler's model, as a careful author would write
//! them: one test a rule, in whole numbers, with no search for what rules share. Each peer gets these for free:
//!
//! - Its targets are converted beforehand. A script's target is a flat array of integers, with sets as bit
//!   masks, which spares it every lookup by name.
//! - Where a workload asks for all effects of a target, a script gives them in one call, and works out only
//!   those asked for. They stay in its own array: copying them out is not timed.
//! - On the fighters, it never tests whether a fact is absent.
//!
//! [`lua`], [`rhai`] and [`gauge`] say how each is set up. The hand-written Rust is that of
//! `benchmarks/own-game`. Last comes [`exile`], a workload of `benchmarks/games`.

mod civ2civ3;
mod exile;
mod fighters;
mod formula;
#[path = "../../../xtask/conform/src/game/mod.rs"]
#[allow(dead_code, reason = "conformance uses more of it")]
mod game;
mod gauge;
mod layout;
mod lua;
mod race;
mod rhai;
mod script;
#[path = "../../engine/src/workloads.rs"]
#[allow(dead_code, reason = "only the engine's benchmark takes digests")]
mod workloads;

mod rules {
    effects_macros::effects!("../../../shared/corpus/3.2/civ2civ3", allow = [warnings]);
}

use std::path::Path;

use anyhow::Context;
use effects_compiler::analysis::Analysis;
use effects_compiler::model::Model;
use effects_compiler::options::Options;

fn main() -> anyhow::Result<()> {
    let games = workloads::read_games(&std::env::args().nth(1).context("usage: peers GAMES.jsonl")?)?;
    civ2civ3::compare(&model("../../../shared/corpus/3.2/civ2civ3")?, &games)?;
    fighters::compare(&model(own_game_benchmark::RULESET)?)?;
    games_benchmark::Options::default().race()?.map_or(Ok(()), |race| exile::compare(&race))
}

/// The model as the macro sees it, so that its positions are those of the generated enums.
fn model(path: &str) -> anyhow::Result<Model> {
    let analysis = Analysis::new(Path::new(path), &Options::for_crate(env!("CARGO_MANIFEST_DIR").into()));
    Ok(analysis.sound_model()?.clone())
}
