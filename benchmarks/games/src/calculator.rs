//! `@smogon/calc` under Node, through `calculator/peer.js`. Run `npm ci` in that folder first.
//!
//! It makes its objects beforehand, and runs a whole pass for one line on a pipe. The pass that is checked warms it up.
//! Each attack is one call of `calculate`, as its manual says. That copies its arguments, and names what played a part.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use effects_runtime::Kind;
use games_benchmark::pokemon::rules::{Facts, Gender, Screen, Stat, Status, Target, Weather};
use games_benchmark::pokemon::{Attack, SixteenRolls};
use games_benchmark::{Race, Way};
use serde_json::{Map, Value, json};

const PEER: &str = "@smogon/calc";

pub fn race(race: &Race<SixteenRolls>) -> anyhow::Result<()> {
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/calculator/peer.js")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut node = node.spawn().context("cannot start `node`")?;
    let (mut input, output) = node.stdin.take().zip(node.stdout.take()).context("`node` has no pipes")?;
    let mut replies = BufReader::new(output).lines();
    let mut ask = move |line: &str| -> anyhow::Result<String> {
        writeln!(input, "{line}")?;
        Ok(replies.next().context("the calculator gave no reply")??)
    };

    let answers: Vec<i64> = serde_json::from_str(&ask(&battles(&race.workload).to_string())?)?;
    race.check(PEER, &answers)?;
    let sum = answers.iter().sum::<i64>().to_string();
    race.time(Way::Compiled, PEER, || assert_eq!(ask("pass").expect("it has just replied"), sum));

    drop(ask);
    ensure!(node.wait()?.success(), "the calculator failed");
    Ok(())
}

fn battles(SixteenRolls { pokemon: all, attacks }: &SixteenRolls) -> Value {
    let attack = |&Attack { attacker, foe, with, is_lucky }: &Attack| {
        json!({
            "attacker": attacker,
            "foe": foe,
            "move": with.rule_name(),
            "options": { "isCrit": is_lucky, "timesUsedWithMetronome": all[attacker].repeats() },
            "field": field(&all[attacker], &all[foe]),
        })
    };
    let (all, attacks): (Value, Value) = (all.iter().map(pokemon).collect(), attacks.iter().map(attack).collect());
    json!({ "pokemon": all, "attacks": attacks })
}

fn pokemon(pokemon: &Target) -> Value {
    let by_stat = |fact: fn(&Target, Stat) -> i32| -> Map<_, _> {
        Stat::ALL.iter().map(|&stat| (stat.rule_name().to_lowercase(), fact(pokemon, stat).into())).collect()
    };
    let status = pokemon.status().map(|status| match status {
        Status::Burned => "brn",
        Status::Paralyzed => "par",
        Status::Poisoned => "psn",
        Status::BadlyPoisoned => "tox",
        Status::Asleep => "slp",
        Status::Frozen => "frz",
    });
    let gender = match pokemon.gender() {
        Some(Gender::Male) => "M",
        Some(Gender::Female) => "F",
        None => "N",
    };
    let options = without_nulls(json!({
        "level": pokemon.level(),
        "nature": pokemon.nature().rule_name(),
        "ability": pokemon.ability().map(Kind::rule_name),
        "abilityOn": pokemon.triggered(),
        "item": pokemon.item().map(Kind::rule_name),
        "status": status,
        "gender": gender,
        "teraType": pokemon.tera().map(Kind::rule_name),
        "curHP": pokemon.health(),
        "alliesFainted": pokemon.fainted_allies(),
        "boostedStat": "auto",
        "ivs": by_stat(Target::iv),
        "evs": by_stat(Target::ev),
        "boosts": by_stat(Target::boost),
    }));
    json!({ "species": pokemon.species().rule_name(), "options": options })
}

fn field(attacker: &Target, foe: &Target) -> Value {
    let weather = attacker.weather().map(|weather| match weather {
        Weather::HarshSunshine => "Harsh Sunshine",
        Weather::HeavyRain => "Heavy Rain",
        Weather::StrongWinds => "Strong Winds",
        one_word => one_word.rule_name(),
    });
    let screen = |screen: Screen| (format!("is{}", screen.rule_name()), true.into());
    without_nulls(json!({
        "weather": weather,
        "terrain": attacker.terrain().map(Kind::rule_name),
        "isGravity": attacker.gravity(),
        "defenderSide": foe.screens().iter().map(screen).collect::<Map<_, _>>(),
    }))
}

/// The calculator takes an absent option to be `undefined`, and not `null`.
fn without_nulls(mut options: Value) -> Value {
    if let Value::Object(options) = &mut options {
        options.retain(|_, value| !value.is_null());
    }
    options
}
