//! Compares the example game's formulas with single steps recorded from Freeciv 2.0.

use std::fs;

use anyhow::{Context, ensure};
use example_game::mechanics::mood::Mood;
use example_game::mechanics::output::tile_output;
use example_game::mechanics::pollution::pollution;
use serde::Deserialize;

use crate::workspace::shared;

const STEPS: &str = "freeciv-2.0/mechanics.steps.jsonl";

/// Prints each step that differs and a line of totals, and returns whether all of them match.
pub fn check() -> anyhow::Result<bool> {
    let text = fs::read_to_string(shared(&format!("conformance/{STEPS}"))?).context(STEPS)?;
    let (mut steps, mut differ) = (0, 0);
    for (number, line) in (1..).zip(text.lines()) {
        let Record { step, expect } = serde_json::from_str(line).with_context(|| format!("{STEPS}:{number}"))?;
        let found = step.run();
        steps += 1;
        if found != expect {
            eprintln!("{STEPS}:{number}: the engine gives {expect:?}, the game {found:?}");
            differ += 1;
        }
    }
    ensure!(steps > 0, "`{STEPS}` holds no steps");
    println!("{STEPS}: {steps} steps, {differ} differ");
    Ok(differ == 0)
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
