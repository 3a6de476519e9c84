//! Makes random one-line slips in the engine's stock rulesets, and compares `effects check` with the engine.

mod kinds;
mod slip;
mod tally;
mod verdict;
mod words;

use std::collections::HashSet;
use std::num::ParseIntError;
use std::ops::RangeInclusive;
use std::path::{PathBuf, absolute};
use std::process::ExitCode;

use anyhow::bail;

use crate::command;
use slip::{Edit, Stock};
use tally::Tally;
use verdict::{Engine, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of the real engine, of any version. If it has none, 3.2 is built there first.
    #[arg(long, value_name = "DIR")]
    engine: PathBuf,
    /// A slip depends only on this and on its number.
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Makes the slips from 1 to this number.
    #[arg(long, default_value_t = 2000)]
    count: u32,
    /// Makes these slips instead, and shows each: `7,12,100-199`.
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = numbers, conflicts_with = "count")]
    only: Vec<RangeInclusive<u32>>,
    /// Skips the slips whose file has not this in its path.
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    file: String,
    /// Skips the slips that the engine has not been asked about yet.
    #[arg(long)]
    cached: bool,
    /// Only asks the engine, to have its verdicts ready.
    #[arg(long, conflicts_with_all = ["cached", "effects"])]
    engine_only: bool,
    #[command(flatten)]
    effects: command::Choice,
    /// Keeps the ruleset of each slip that is shown, in a folder with its number.
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

struct Judges {
    stock: Stock,
    engine: Engine,
    effects: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let folder = absolute(&arguments.engine)?;
    let effects = if arguments.engine_only { None } else { Some(arguments.effects.path("release")?) };
    let mut judges =
        Judges { engine: Engine::in_folder(&folder)?, stock: Stock::in_folder(folder.join("data"))?, effects };
    let shows_all = !arguments.only.is_empty();
    let numbers = if shows_all { arguments.only.clone() } else { vec![1..=arguments.count] };
    let (mut tally, mut sound_rulesets) = (Tally::default(), HashSet::new());
    for number in numbers.into_iter().flatten() {
        let Some((kind, edit)) = judges.stock.slip(arguments.seed, number, &arguments.file)? else { continue };
        if arguments.cached && judges.engine.known(&edit).is_none() {
            continue;
        }
        if sound_rulesets.insert(edit.ruleset.clone()) {
            judges.ensure_sound(&edit.ruleset)?;
        }
        let (engine, Some(check)) = judges.ask(&edit)? else { continue };
        if let Some(heading) = tally.count(number, &engine, &check).or(shows_all.then_some("agreed")) {
            tally::show(heading, number, kind, &edit, &engine, &check);
            if let Some(keep) = &arguments.keep {
                println!("  kept in {}", judges.stock.write(&edit, &keep.join(number.to_string()))?.display());
            }
        }
    }
    if !arguments.engine_only {
        tally.print();
    }
    Ok(if arguments.engine_only || tally.meets_target() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Judges {
    /// The verdicts of the engine and of `effects check`.
    fn ask(&mut self, edit: &Edit) -> anyhow::Result<(Verdict, Option<Verdict>)> {
        let root = tempfile::tempdir()?;
        let folder = self.stock.write(edit, root.path())?;
        let check = self.effects.as_ref().map(|effects| verdict::of_check(effects, &folder, &self.stock.data));
        Ok((self.engine.verdict(edit, &folder)?, check.transpose()?))
    }

    /// A ruleset that fails as it is would make every slip in it look caught.
    fn ensure_sound(&mut self, ruleset: &str) -> anyhow::Result<()> {
        match self.ask(&Edit { ruleset: ruleset.to_owned(), ..Edit::default() })? {
            (Verdict::Loads, None | Some(Verdict::Loads)) => Ok(()),
            (engine, check) => bail!("{ruleset} fails with no slip; the engine: {engine:?}; `check`: {check:?}"),
        }
    }
}

fn numbers(text: &str) -> Result<RangeInclusive<u32>, ParseIntError> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Ok(first.parse()?..=last.parse()?)
}
