//! Times the real engine and our code on the same games, and then the other peers.

mod chart;
pub mod engine;
mod peers;
pub mod programs;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::ensure;

use self::engine::Engine;
use self::programs::{Figure, figures_of};
use crate::workspace::{cargo, output_of, root, scratch, shared};

const RULESETS: [&str; 2] = ["civ2civ3", "classic"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the real engine is, or is to be built. Keep it outside the project: it is GPL.
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    engine: Option<PathBuf>,
    /// Prints one JSON object a line, and no table.
    #[arg(long)]
    json: bool,
    /// Leaves out every peer but the engine. The others take minutes to build, and need Node.
    #[arg(long)]
    no_peers: bool,
    /// How often each side runs. A slow spell of the machine can fall on one side, so the median ratio counts.
    #[arg(long, value_name = "N", default_value = "5")]
    turns: NonZeroUsize,
    /// Also draws the comparison with the engine, as SVG.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Only checks answers: the engine's on recorded games, and those of `benchmarks/games`. It times nothing.
    #[arg(long, conflicts_with_all = ["engine", "json", "turns", "chart"])]
    check: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    programs::require_shared_beside_checkout()?;
    let Some(engine) = &arguments.engine else { return check() };
    let (engine, scratch) = (Engine::in_folder(engine)?, scratch("bench")?);
    let games_file = |ruleset| scratch.join(format!("{ruleset}.jsonl"));
    // All is built first, so that the two sides are timed moments apart.
    let build = |ruleset| programs::build(root(), "engine-benchmark", ruleset);
    let ours = RULESETS.into_iter().map(build).collect::<anyhow::Result<Vec<_>>>()?;
    let peers = if arguments.no_peers { Vec::new() } else { peers::build(&games_file(RULESETS[0]))? };

    let mut figures = Vec::new();
    for (ruleset, program) in RULESETS.into_iter().zip(ours) {
        fs::write(games_file(ruleset), engine.games(ruleset)?)?;
        let turn = |_| turn(&engine, ruleset, &program, &games_file(ruleset));
        figures.extend(with_median_ratios(&(0..arguments.turns.get()).map(turn).collect::<anyhow::Result<Vec<_>>>()?));
    }
    for mut peer in peers {
        figures.extend(figures_of(&mut peer)?);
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

/// Our program runs between the two engines, and its times are set beside each.
fn turn(engine: &Engine, ruleset: &str, program: &Path, games: &Path) -> anyhow::Result<Vec<Figure>> {
    let times = engine.times(ruleset)?;
    let mut figures = figures_of(Command::new(program).arg(games).arg(times.to_string()))?;
    let stock_times = engine.stock_times(ruleset)?;
    let beside_stock = |figure: &Figure| {
        let workload = &figure.workload;
        let did_the_same =
            ["calls", "sum", "checksum"].iter().all(|key| stock_times[workload][key] == times[workload][key]);
        ensure!(did_the_same, "{workload}: the two drivers give different answers");
        let peer_ns = serde_json::from_value(stock_times[workload]["ns_per_effect"].clone())?;
        Ok(Figure { peer: "freeciv-stock".into(), peer_ns, ..figure.clone() })
    };
    let stock = figures.iter().filter(|figure| figure.peer == "freeciv").map(beside_stock);
    figures.extend(stock.collect::<anyhow::Result<Vec<_>>>()?);
    Ok(figures)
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
        let games = shared(&format!("conformance/freeciv-3.2/{ruleset}.jsonl"))?;
        let arguments = ["--package", "engine-benchmark", "--bin", ruleset, "--"];
        output_of(cargo("run").current_dir(root().join("benchmarks")).args(arguments).arg(games))?;
        println!("{ruleset}: every workload gives the engine's answers");
    }
    peers::check()?;
    Ok(ExitCode::SUCCESS)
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
