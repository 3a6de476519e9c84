//! `effects table`.

mod axis;
mod formats;
mod formulas;
mod sections;
mod sheet;

use std::path::PathBuf;

use effects_compiler::interpreter::Interpreter;

use crate::input::{Reading, Ruleset};
use crate::output::Output;
use formats::Format;
use sheet::Request;

const EXAMPLES: &str = "\
Examples:
  effects table my_rules Max_Rates --by government
  effects table my_rules Output_Waste --by government --by output=Trade,Shield --format csv
  effects table my_rules Veteran_Build --by unit_class --fact city_buildings=Barracks
  effects table hero.rules Damage --by Level=10..60:10 --by Held --modifier Rage:3

A table has at most 100,000 cells.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A ruleset's file or folder
    ruleset: PathBuf,
    /// The effect to work out, with any arguments in brackets
    effect: String,
    /// A fact or parameter to go over, with any values: `Level=1,5,10`, `Level=10..60:10`; repeatable
    #[arg(long, short, required = true, value_name = "FACT[=VALUES]")]
    by: Vec<String>,
    /// A fact that is the same in every cell, as `explain` takes it; repeatable
    #[arg(long, short, value_name = "FACT=VALUE")]
    fact: Vec<String>,
    /// An argument of the effect, by its parameter's name; repeatable
    #[arg(long, short, value_name = "NAME=VALUE")]
    arg: Vec<String>,
    /// A modifier that is on an actor, as `explain` takes it; repeatable
    #[arg(long, short, value_name = "MODIFIER")]
    modifier: Vec<String>,
    /// How to print the table
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let Arguments { ruleset, effect, by, fact, arg, modifier, format, reading } = arguments;
    let (Ruleset { model, .. }, games) = reading.open_with_games(ruleset)?;
    let request = Request { effect, by, facts: fact, arguments: arg, modifiers: modifier };
    let interpreter = Interpreter::new(model);
    let sheet = if interpreter.model().has_formulas {
        formulas::sheet(&interpreter, &request)?
    } else {
        sections::sheet(&interpreter, &games.unwrap_or_default(), &request)?
    };
    format.write(&sheet, output)
}
