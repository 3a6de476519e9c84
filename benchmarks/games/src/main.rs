//! Times real games' rules beside hand-written Rust and a damage calculator, and loaded beside compiled.
//!
//! Run `cargo run --release -p games-benchmark` in `benchmarks/`. It prints one [`figures::Figure`] a line, in
//! nanoseconds a call. The name of a game or a workload, as an argument, runs only that. `--check` only compares answers.
//! `--few` takes 1,000 actors in place of 10,000.

mod by_hand;
mod calculator;

use games_benchmark::{Options, Race, Workload, aoe2, exile, pokemon};

fn main() -> anyhow::Result<()> {
    let options = Options::from_arguments();
    run::<pokemon::SixteenRolls>(&options, calculator::race)?;
    run::<aoe2::UnitAgainstUnit>(&options, by_hand::race)?;
    run::<exile::Sheet>(&options, by_hand::race)?;
    run::<exile::Hit>(&options, by_hand::race)?;
    run::<exile::Advance>(&options, by_hand::race)?;
    // Its peer is `bevy_gauge`, which the package `peers` has.
    run::<exile::ApplyReadRemove>(&options, |_| Ok(()))
}

fn run<W: Workload>(options: &Options, peer: impl FnOnce(&Race<W>) -> anyhow::Result<()>) -> anyhow::Result<()> {
    if let Some(race) = options.race::<W>()? {
        peer(&race)?;
        race.time_loaded_beside_compiled();
    }
    Ok(())
}
