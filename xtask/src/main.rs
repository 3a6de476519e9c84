//! The project's chores: `cargo xtask --help`.

mod conform;
mod corpus;
mod mechanics;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's chores")]
enum Task {
    /// Compares compiled code and the interpreter with answers recorded from the real engines.
    Conform(conform::Arguments),
    /// Runs clippy on the conformance program as it is built for Freeciv 3.0 and 3.2.
    ClippyConform,
    /// Compiles every stock ruleset through the macro, and checks how many rules each has.
    Corpus,
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Conform(arguments) => conform::run(arguments),
        Task::ClippyConform => conform::lint(),
        Task::Corpus => corpus::run(),
    }
}
