// The part of each program that does not depend on its ruleset.

#[path = "batches.rs"]
mod batches;
#[path = "../../../xtask/conform/src/game/mod.rs"]
#[allow(dead_code, reason = "conformance uses more of it")]
mod game;
#[path = "side_by_side.rs"]
mod side_by_side;
#[path = "states.rs"]
mod states;
#[path = "workloads.rs"]
mod workloads;

const RULESET: &str = env!("CARGO_BIN_NAME");

/// With the games alone, it only checks. With the engine's times as JSON too, it prints figures.
fn main() -> anyhow::Result<()> {
    use anyhow::Context;

    let mut arguments = std::env::args().skip(1);
    let mut games = workloads::read_games(&arguments.next().context("usage: GAMES.jsonl [ENGINE_TIMES [PART]]")?)?;
    side_by_side::check_recorded(&games)?;
    batches::check(&games)?;
    let Some(engine) = arguments.next() else { return Ok(()) };
    let part = arguments.next();
    let runs = |name| part.as_deref().is_none_or(|part| part == name);
    if runs("engine") {
        side_by_side::time(&mut games, &serde_json::from_str(&engine)?)?;
    }
    // These two hardly depend on the ruleset.
    if runs("batch") && RULESET == "civ2civ3" {
        batches::time(&games);
    }
    if runs("state") && RULESET == "civ2civ3" {
        states::time()?;
    }
    Ok(())
}
