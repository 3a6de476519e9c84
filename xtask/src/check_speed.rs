//! Times the release build of `effects check` and the real engine in turn, on the engine's own files.

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::Context;

use crate::usage;
use crate::workspace::{effects_command, engine_driver, output_of};

const RULESET: &str = "civ2civ3";
const ROUNDS: usize = 21;
const GREATEST_SHARE: f64 = 1.0 / 3.0;
const MOST_MEGABYTES: f64 = 100.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of the real 3.2 engine, which is built there first if need be.
    #[arg(long, value_name = "DIR")]
    engine: PathBuf,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (effects, folder) = (effects_command("release")?, arguments.engine.join("data").join(RULESET));
    let driver = engine_driver(&arguments.engine)?;
    let (mut ours, mut engines) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let timing = output_of(Command::new(&driver).args(["time", RULESET, "1", "1"]))?;
        let timing: serde_json::Value = serde_json::from_str(&timing)?;
        engines.push(timing["load_ms"].as_f64().context("the engine printed no `load_ms`")?);
        // The whole process, from its start to its exit.
        let start = Instant::now();
        output_of(Command::new(&effects).arg("check").arg(&folder))?;
        ours.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    let megabytes = usage::measure(&effects, |effects| effects.arg("check").arg(&folder))?.peak_megabytes;

    // The machine's speed drifts, so each time is compared with the one taken just before it.
    let share = median(ours.iter().zip(&engines).map(|(ours, engine)| ours / engine).collect());
    let (ours, engine) = (median(ours), median(engines));
    println!("{RULESET}, medians of {ROUNDS}: `effects check` {ours:.1} ms, the engine's loading {engine:.1} ms");
    println!("share {share:.3} (limit {GREATEST_SHARE:.3}), peak memory {megabytes:.1} MB (limit {MOST_MEGABYTES})");
    Ok(if share < GREATEST_SHARE && megabytes < MOST_MEGABYTES { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
