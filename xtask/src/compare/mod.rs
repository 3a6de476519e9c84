//! Times the work tree beside an earlier revision. The two take turns, and each keeps its best time.

mod checkout;
mod times;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::ArgGroup;

use self::times::{BestTimes, sides_in_turn};
use crate::bench::engine::Engine;
use crate::bench::programs::{self, Figure, figures_of};
use crate::build_times::consumer::Consumer;
use crate::build_times::readme;
use crate::workspace::{root, scratch};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").args(["engine", "build_times", "first_build"]).required(true).multiple(true))]
pub struct Arguments {
    /// The commit to compare with. The work tree's benchmarks must build against its crates.
    revision: String,
    /// Compares lookups. The real engine is in this folder, or is built there: it makes the games and their answers.
    #[arg(long, value_name = "DIR")]
    engine: Option<PathBuf>,
    /// The rulesets of the engine's workloads.
    #[arg(long, value_delimiter = ',', default_value = "civ2civ3", value_parser = ["civ2civ3", "classic"])]
    rulesets: Vec<String>,
    /// How often each side runs.
    #[arg(long, value_name = "N", default_value = "7")]
    turns: NonZeroUsize,
    /// Compares what civ2civ3 costs a user's build, in the dev profile.
    #[arg(long)]
    build_times: bool,
    /// Compares a first build of each README's example, with its dependencies.
    #[arg(long)]
    first_build: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let then = checkout::of(&arguments.revision)?;
    let (checkouts, turns) = ([&then, root()], arguments.turns.get());
    if let Some(engine) = &arguments.engine {
        println!("{}", lookups(checkouts, engine, arguments)?.table("ruleset, workload and facts; nanoseconds"));
    }
    if arguments.build_times {
        println!("{}", builds(checkouts, turns)?.table("build; seconds"));
    }
    if arguments.first_build {
        println!("{}", first_builds(checkouts, turns)?.table("first build; seconds"));
    }
    Ok(ExitCode::SUCCESS)
}

fn lookups(checkouts: [&Path; 2], engine: &Path, arguments: &Arguments) -> anyhow::Result<BestTimes> {
    programs::require_shared_beside_checkout()?;
    let (engine, folder) = (Engine::in_folder(engine)?, scratch("compare")?);
    let mut rivals = Vec::new();
    for ruleset in &arguments.rulesets {
        let mut commands = build_both(checkouts, "engine-benchmark", ruleset, &folder)?;
        let (games, times) = (folder.join(format!("{ruleset}.jsonl")), engine.times(ruleset)?);
        fs::write(&games, engine.games(ruleset)?)?;
        for command in &mut commands {
            command.arg(&games).arg(times.to_string());
        }
        rivals.push(commands);
    }
    let mut own_game = build_both(checkouts, "own-game-benchmark", "own-game-benchmark", &folder)?;
    for command in &mut own_game {
        command.arg("--json");
    }
    rivals.push(own_game);

    let mut best = BestTimes::default();
    for commands in &mut rivals {
        for side in (0..arguments.turns.get()).flat_map(sides_in_turn) {
            for Figure { ruleset, workload, facts, ours_ns, .. } in figures_of(&mut commands[side as usize])? {
                best.record(&format!("{ruleset:10}{workload:27}{facts}"), side, ours_ns);
            }
        }
    }
    Ok(best)
}

/// Each side's program is copied into `folder`, since the other's build would replace it.
fn build_both(checkouts: [&Path; 2], package: &str, program: &str, folder: &Path) -> anyhow::Result<[Command; 2]> {
    let copies = ["then", "now"].map(|side| folder.join(format!("{program}-{side}")));
    for (checkout, copy) in checkouts.into_iter().zip(&copies) {
        fs::copy(programs::build(checkout, package, program)?, copy)?;
    }
    Ok(copies.map(Command::new))
}

fn builds(checkouts: [&Path; 2], turns: usize) -> anyhow::Result<BestTimes> {
    let mut best = BestTimes::default();
    let consumer = |checkout, name| Consumer::new(checkout, scratch(name)?, root().join("target").join(name), false);
    let consumers = [consumer(checkouts[0], "compare-then")?, consumer(checkouts[1], "compare-now")?];
    for consumer in &consumers {
        consumer.user.build()?;
    }
    for side in (0..turns).flat_map(sides_in_turn) {
        let consumer = &consumers[side as usize];
        let (whole, edited) = (consumer.build_whole(1)?, consumer.build_after_edit(1, 1)?);
        best.record("the whole crate, processor time", side, whole.processor_seconds);
        best.record("after an edit, processor time", side, edited.processor_seconds);
        best.record("macro expansion, by the clock", side, whole.expansion_seconds.min(edited.expansion_seconds));
    }
    Ok(best)
}

fn first_builds(checkouts: [&Path; 2], turns: usize) -> anyhow::Result<BestTimes> {
    let mut best = BestTimes::default();
    for side in (0..turns).flat_map(sides_in_turn) {
        let cost = readme::unbuilt_example(checkouts[side as usize])?.build()?;
        best.record("by the clock", side, cost.seconds);
        best.record("processor time", side, cost.processor_seconds);
    }
    Ok(best)
}
