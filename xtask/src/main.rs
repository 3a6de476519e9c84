//! The project's chores: `cargo xtask --help`.

mod bench;
mod browser;
mod build_times;
mod check_speed;
mod command;
mod compare;
mod conform;
mod consumers;
mod corpus;
mod format;
mod imports;
mod language;
mod limits;
mod names;
mod plant;
mod release;
mod server;
mod sides;
mod slips;
mod stock;
mod surface;
mod usage;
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
    /// Checks the conformance suite and the games of the `.rules` language.
    Language(language::Arguments),
    /// Formats the suite, the games and our own `.rules` files, as they are and with random blanks.
    Format(format::Arguments),
    /// Checks that an editor resolves each name of the suite and the games, and completes and renames a sample.
    Names(names::Arguments),
    /// Builds crates outside the checkout, from a git URL and from the packages.
    Consumers(consumers::Arguments),
    /// Packs the command and the VS Code extension for a release.
    Release(release::Arguments),
    /// Compares the public API with its snapshots.
    Surface(surface::Arguments),
    /// Checks that no files of the compiler's crates import each other in a circle.
    Imports,
    /// Times our code beside the real engine and other peers.
    Bench(bench::Arguments),
    /// Measures what a ruleset costs its user's build.
    BuildTimes(build_times::Arguments),
    /// Measures what the largest `.rules` game costs to build and to load.
    GameTimes,
    /// Times the work tree beside an earlier revision.
    Compare(compare::Arguments),
    /// Checks every stock ruleset, and compares the count of each lint with a snapshot.
    Stock(stock::Arguments),
    /// Plants real authors' mistakes in the stock rulesets, and checks that each is reported.
    Plant(plant::Arguments),
    /// Checks that the page of each stock government, building and tech has every rule that starts or stops with it.
    Sides(sides::Arguments),
    /// Makes random slips in the engine's rulesets, and compares `effects check` with the engine.
    Slips(slips::Arguments),
    /// Checks and measures the language server.
    Server(server::Arguments),
    /// Checks manuals and their forms in headless Chromium.
    Browser(browser::Arguments),
    /// Measures `effects check` against the time that the real engine takes to load the same ruleset.
    CheckSpeed(check_speed::Arguments),
    /// Measures how soon a ruleset past a limit is refused, and how time and memory grow below the limits.
    Limits(limits::Arguments),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Conform(arguments) => conform::run(arguments),
        Task::ClippyConform => conform::lint(),
        Task::Corpus => corpus::run(),
        Task::Language(arguments) => language::run(&arguments),
        Task::Format(arguments) => format::run(&arguments),
        Task::Names(arguments) => names::run(&arguments),
        Task::Consumers(arguments) => consumers::run(&arguments),
        Task::Release(arguments) => release::run(&arguments),
        Task::Surface(arguments) => surface::run(&arguments),
        Task::Imports => imports::run(),
        Task::Bench(arguments) => bench::run(&arguments),
        Task::BuildTimes(arguments) => build_times::run(&arguments),
        Task::GameTimes => build_times::game::run(),
        Task::Compare(arguments) => compare::run(&arguments),
        Task::Stock(arguments) => stock::run(&arguments),
        Task::Plant(arguments) => plant::run(&arguments),
        Task::Sides(arguments) => sides::run(&arguments),
        Task::Slips(arguments) => slips::run(&arguments),
        Task::Server(arguments) => server::run(&arguments),
        Task::Browser(arguments) => browser::run(&arguments),
        Task::CheckSpeed(arguments) => check_speed::run(&arguments),
        Task::Limits(arguments) => limits::run(&arguments),
    }
}
