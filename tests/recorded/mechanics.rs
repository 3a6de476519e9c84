//! Compares the example game's formulas with single steps recorded from Freeciv 2.0.
//!
//! The recording is kept outside the project, so this is no test: `cargo xtask conform` runs it.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use example_game::mechanics::mood::Mood;
use example_game::mechanics::output::tile_output;
use example_game::mechanics::pollution::pollution;
use serde::Deserialize;

/// Prints each step that differs, and a line of totals.
fn main() -> Result<ExitCode, Box<dyn Error>> {
    let text = fs::read_to_string(env::args_os().nth(1).ok_or("usage: recorded-mechanics STEPS.jsonl")?)?;
    let (mut steps, mut differ) = (0, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let Record { step, expect } = serde_json::from_str(line).map_err(|error| format!("line {number}: {error}"))?;
        let found = step.run();
        steps += 1;
        if found != expect {
            eprintln!("line {number}: the engine gives {expect:?}, the game {found:?}");
            differ += 1;
        }
    }
    println!("the example game's formulas: {steps} steps, {differ} differ");
    Ok(if steps > 0 && differ == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[derive(Deserialize)]
struct Record {
    #[serde(flatten)]
    step: Step,
    expect: Outcome,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum Outcome {
    Number(i32),
    Mood(Mood),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum Step {
    TileOutput {
        base: i32,
        add: i32,
        inc: i32,
        per: i32,
    },
    MakeContent {
        before: Mood,
        #[serde(rename = "Make_Content")]
        make_content: i32,
    },
    MilitaryUnhappiness {
        before: Mood,
        unhappiness: i32,
    },
    FinalMood {
        before: Mood,
        #[serde(rename = "Make_Happy")]
        make_happy: i32,
        #[serde(rename = "Force_Content")]
        force_content: i32,
        #[serde(rename = "No_Unhappy")]
        no_unhappy: i32,
    },
    Pollution {
        shields: i32,
        size: i32,
        polluting_techs: i32,
        #[serde(rename = "Pollu_Prod_Pct")]
        prod_pct: i32,
        #[serde(rename = "Pollu_Pop_Pct")]
        pop_pct: i32,
    },
}

impl Step {
    fn run(self) -> Outcome {
        match self {
            Self::TileOutput { base, add, inc, per } => Outcome::Number(tile_output(base, add, inc, per)),
            Self::MakeContent { before, make_content } => Outcome::Mood(before.calm(make_content)),
            Self::MilitaryUnhappiness { before, unhappiness } => Outcome::Mood(before.upset(unhappiness)),
            Self::FinalMood { before, make_happy, force_content, no_unhappy } => {
                Outcome::Mood(before.finish(make_happy, force_content, no_unhappy))
            }
            Self::Pollution { shields, size, polluting_techs, prod_pct, pop_pct } => {
                Outcome::Number(pollution(shields, size, polluting_techs, prod_pct, pop_pct))
            }
        }
    }
}
