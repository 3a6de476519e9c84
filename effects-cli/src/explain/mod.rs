//! `effects explain`.

mod doubt;
pub mod formulas;
mod remarks;
mod request;
mod sections;
pub mod target;

use std::path::PathBuf;

use crate::input::{Reading, Ruleset};
use crate::output::Output;
use request::Request;

const EXAMPLES: &str = "\
Examples:
  effects explain hero.rules 'Resistance(Fire)' --fact Level=12 --fact 'Score(Dex)=14'
  effects explain hero.rules Damage --fact foe.Race=Undead --modifier 'Brute(9)' --modifier foe.Poison:3
  effects explain my_rules Make_Content --fact city_buildings=Temple,Colosseum --fact government=Republic
  effects explain my_rules Strength --fact 'Equipped=Ring of Might:2' --fact Level=12
  effects explain my_rules Output_Bonus --fact output=Science --all

In a `.rules` file, a fact that is not given has its default. In a section file it is absent, which is not the
same as empty: `--fact player_techs=` is a player who knows nothing.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A ruleset's file or folder
    ruleset: PathBuf,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let Ruleset { sources, model, .. } = arguments.reading.open(&arguments.ruleset)?;
    let explain = if model.has_formulas { formulas::explain } else { sections::explain };
    explain(model, &sources, &arguments.request, output)
}
