//! The project's chores: `cargo xtask --help`.

mod conform;
mod mechanics;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's chores")]
enum Task {
    /// Compares compiled code and the interpreter with answers recorded from the real engines.
    Conform(conform::Arguments),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Conform(arguments) => conform::run(arguments),
    }
}
