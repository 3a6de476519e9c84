//! Times the work tree beside an earlier revision. The two take turns, and each keeps its best time.

mod checkout;
mod times;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use self::times::{BestTimes, sides_in_turn};
use crate::bench::engine::Engine;
use crate::bench::programs::{self, Figure, figures_of};
use crate::build_times::consumer::Consumer;
use crate::workspace::{root, scratch};

/// A first build takes half a minute, so it has fewer turns than the rest.
const MOST_FIRST_BUILDS: usize = 2;

#[derive(clap::Args)]
pub struct Arguments {
    /// The commit to compare with. The work tree's benchmarks must build against its crates.
    revision: String,
    /// Where the real engine is, or is to be built. It makes the games, and gives the right answers.
    #[arg(long, value_name = "DIR")]
    engine: PathBuf,
    /// The rulesets of the engine's workloads.
    #[arg(long, value_delimiter = ',', default_value = "civ2civ3", value_parser = ["civ2civ3", "classic"])]
    rulesets: Vec<String>,
    /// How often each side runs.
    #[arg(long, value_name = "N", default_value = "7")]
    turns: NonZeroUsize,
    /// Also compares what civ2civ3 costs a user's build, in the dev profile.
    #[arg(long)]
    build_times: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    programs::require_shared_beside_checkout()?;
    let then = checkout::of(&arguments.revision)?;
    let checkouts = [&then, root()];
    print!("{}", lookups(checkouts, arguments)?.table("ruleset, workload and facts; nanoseconds"));
    if arguments.build_times {
        print!("\n{}", builds(checkouts, arguments.turns.get())?.table("build; seconds"));
    }
    Ok(ExitCode::SUCCESS)
}

fn lookups(checkouts: [&Path; 2], arguments: &Arguments) -> anyhow::Result<BestTimes> {
    let (engine, folder) = (Engine::in_folder(&arguments.engine)?, scratch("compare")?);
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
    let unbuilt = |checkout, name| {
        let folder = scratch(name)?;
        Consumer::new(checkout, folder.clone(), folder.join("target"), false)
    };
    let both_unbuilt = || anyhow::Ok([unbuilt(checkouts[0], "compare-then")?, unbuilt(checkouts[1], "compare-now")?]);
    let mut consumers = both_unbuilt()?;
    for turn in 0..turns {
        let is_from_nothing = turn < MOST_FIRST_BUILDS;
        if is_from_nothing && turn > 0 {
            consumers = both_unbuilt()?;
        }
        for side in sides_in_turn(turn) {
            let consumer = &consumers[side as usize];
            if is_from_nothing {
                best.record("first build, processor time", side, consumer.user.build()?.processor_seconds);
            }
            let (whole, edited) = (consumer.build_whole(1)?, consumer.build_after_edit(1, 1)?);
            best.record("the whole crate, processor time", side, whole.processor_seconds);
            best.record("after an edit, processor time", side, edited.processor_seconds);
            best.record("macro expansion, by the clock", side, whole.expansion_seconds.min(edited.expansion_seconds));
        }
    }
    Ok(best)
}
