//! Measures what a ruleset costs its user's build, in a crate that asks every kind of query.

pub mod consumer;
pub mod game;
pub mod readme;
mod user_crate;

use std::process::ExitCode;

use self::consumer::Consumer;
use self::user_crate::Cost;
use crate::workspace::{root, scratch};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many copies of civ2civ3's 499 rules each measured ruleset has.
    #[arg(long, value_delimiter = ',', default_value = "1,10,90")]
    copies: Vec<usize>,
    /// Measures the release profile, and not the dev profile.
    #[arg(long)]
    release: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let target = root().join("target/build-times");
    let consumer = Consumer::new(root(), scratch("build-times")?, target, arguments.release)?;
    consumer.user.build()?;
    println!(
        "{:>7}{:>12}{:>14}{:>16}{:>14}{:>13}",
        "rules", "expansion", "whole build", "after an edit", "peak memory", "code"
    );
    for &copies in &arguments.copies {
        let whole = consumer.build_whole(copies)?;
        let edit = |edit| consumer.build_after_edit(copies, edit);
        let edits = (1..=if copies == 1 { 5 } else { 1 }).map(edit).collect::<anyhow::Result<Vec<Cost>>>()?;
        let best = |figure: fn(&Cost) -> f64| edits.iter().map(figure).fold(f64::INFINITY, f64::min);
        println!(
            "{:7}{:10.2} s{:12.1} s{:14.1} s{:11.0} MB{:10} kB",
            consumer.rule_count() * copies,
            best(|cost| cost.expansion_seconds),
            whole.seconds,
            best(|cost| cost.seconds),
            whole.peak_megabytes,
            consumer.user.code_bytes()? / 1000,
        );
    }
    Ok(ExitCode::SUCCESS)
}
