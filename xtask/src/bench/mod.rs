//! Times the real engine and our code on the same games, and then the peers of `benchmarks/peers`.

mod chart;

use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, ExitCode};

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::workspace::{cargo, engine_driver, output_of, root, scratch, shared};

const RULESETS: [&str; 2] = ["civ2civ3", "classic"];
const SEED_AND_GAMES: [&str; 2] = ["1", "12"];
/// The engine is a process of its own, so a slow spell of the machine can fall on one side of a turn.
const TURNS: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the real engine is, or is to be built. Keep it outside the project: it is GPL.
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    engine: Option<PathBuf>,
    /// Prints one JSON object a line, and no table.
    #[arg(long)]
    json: bool,
    /// Leaves out Lua, rhai and the stat library, which take minutes to build.
    #[arg(long)]
    no_peers: bool,
    /// Also draws the comparison with the engine, as SVG.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Only checks the benchmark's answers, on recorded games. It times nothing and needs no engine.
    #[arg(long, conflicts_with_all = ["engine", "json", "chart"])]
    check: bool,
}

#[derive(Clone, Deserialize, Serialize)]
struct Figure {
    ruleset: String,
    workload: String,
    facts: String,
    peer: String,
    ours_ns: f64,
    peer_ns: f64,
}

impl Figure {
    fn ratio(&self) -> f64 {
        self.peer_ns / self.ours_ns
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let is_beside = root().join("../shared/corpus").canonicalize().ok() == Some(shared("corpus")?);
    ensure!(is_beside, "the benchmarks compile their rulesets from `../shared`; link that to the reference data");
    let Some(engine) = &arguments.engine else { return check() };
    let (driver, scratch) = (engine_driver(&absolute(engine)?)?, scratch("bench")?);
    let games_file = |ruleset| scratch.join(format!("{ruleset}.jsonl"));
    // All is built first, so that the two sides are timed moments apart.
    for package in ["engine-benchmark"].into_iter().chain((!arguments.no_peers).then_some("peers")) {
        output_of(benchmarks("build").args(["--release", "--package", package]))?;
    }

    let mut figures = Vec::new();
    for ruleset in RULESETS {
        let ask = |question| output_of(Command::new(&driver).args([question, ruleset]).args(SEED_AND_GAMES));
        fs::write(games_file(ruleset), ask("games")?)?;
        let turn = |_| figures_of(program(ruleset, &games_file(ruleset), &["--release"]).arg(ask("time")?));
        figures.extend(with_median_ratios(&(0..TURNS).map(turn).collect::<anyhow::Result<Vec<_>>>()?));
    }
    if !arguments.no_peers {
        let games = games_file(RULESETS[0]);
        figures.extend(figures_of(benchmarks("run").args(["--release", "--package", "peers", "--"]).arg(games))?);
    }

    if let Some(path) = &arguments.chart {
        fs::write(path, chart::draw(&figures)?)?;
    }
    if arguments.json {
        for figure in &figures {
            println!("{}", serde_json::to_string(figure)?);
        }
    } else {
        print_table(&figures);
    }
    Ok(ExitCode::SUCCESS)
}

fn figures_of(command: &mut Command) -> anyhow::Result<Vec<Figure>> {
    Ok(output_of(command)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

/// Each figure from the turn in which its ratio was the median. Every turn has the same figures in the same order.
fn with_median_ratios(turns: &[Vec<Figure>]) -> impl Iterator<Item = Figure> {
    (0..turns[0].len()).map(|position| {
        let mut figures: Vec<_> = turns.iter().map(|turn| &turn[position]).collect();
        figures.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
        figures[figures.len() / 2].clone()
    })
}

fn check() -> anyhow::Result<ExitCode> {
    for ruleset in RULESETS {
        output_of(&mut program(ruleset, &shared(&format!("conformance/freeciv-3.2/{ruleset}.jsonl"))?, &[]))?;
        println!("{ruleset}: every workload gives the engine's answers");
    }
    Ok(ExitCode::SUCCESS)
}

fn program(ruleset: &str, games: &Path, profile: &[&str]) -> Command {
    let mut command = benchmarks("run");
    command.args(profile).args(["--package", "engine-benchmark", "--bin", ruleset, "--"]).arg(games);
    command
}

fn benchmarks(subcommand: &str) -> Command {
    let mut command = cargo(subcommand);
    command.current_dir(root().join("benchmarks"));
    command
}

fn print_table(figures: &[Figure]) {
    println!(
        "{:10}{:27}{:23}{:21}{:>10}{:>12}{:>13}",
        "ruleset", "workload", "facts", "peer", "ours, ns", "peer, ns", "peer / ours"
    );
    for figure @ Figure { ruleset, workload, facts, peer, ours_ns, peer_ns } in figures {
        println!("{ruleset:10}{workload:27}{facts:23}{peer:21}{ours_ns:10.2}{peer_ns:12.2}{:13.2}", figure.ratio());
    }
}
