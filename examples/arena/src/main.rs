//! Two crews of dockers fight on a pier. All the numbers are in `assets/`.

mod rules {
    effects_macros::effects!("assets/arena.rules");
}

mod arena;
mod bout;
mod combat;
mod fighter;
mod save;
#[cfg(test)]
mod tests;
mod tooltip;

use std::io::{self, Write};
use std::{fs, thread};

use anyhow::Context;
use clap::{ArgMatches, Command, arg, value_parser};

use arena::Arena;
use bout::STEP;

fn main() -> anyhow::Result<()> {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("warn,effects_bevy=info"));
    let flags = flags();
    let mods: Vec<String> = flags.get_many("mod").unwrap_or_default().cloned().collect();
    let mut arena = Arena::new("assets", &mods)?;
    let mut seed = *flags.get_one::<u64>("seed").context("no seed")?;
    match flags.get_one::<String>("load") {
        Some(path) => load(&mut arena, path).with_context(|| format!("cannot load `{path}`"))?,
        None => arena.start(seed),
    }

    let (is_live, seconds) = (flags.get_flag("live"), flags.get_one::<u64>("seconds"));
    let mut out = io::stdout();
    while seconds.is_none_or(|&seconds| arena.elapsed().as_secs() < seconds) {
        if arena.is_over() {
            if !is_live {
                break;
            }
            seed = seed.wrapping_add(1);
            arena.start(seed);
        }
        write!(out, "{}", arena.step())?;
        if is_live {
            thread::sleep(STEP);
        }
    }
    write!(out, "{}", arena.tooltips())?;
    if let Some(path) = flags.get_one::<String>("save") {
        fs::write(path, arena.save()?).with_context(|| format!("cannot write `{path}`"))?;
    }
    Ok(())
}

fn load(arena: &mut Arena, path: &str) -> anyhow::Result<()> {
    Ok(arena.load(&fs::read_to_string(path)?)?)
}

fn flags() -> ArgMatches {
    Command::new("arena")
        .about("Plays a fight between two crews. The same seed gives the same fight.")
        .arg(arg!(--seed <N> "Chooses every roll of the dice").default_value("1").value_parser(value_parser!(u64)))
        .arg(arg!(--mod <ASSET> ... "Adds a mod, such as mods/spring-tide.rules"))
        .arg(arg!(--seconds <N> "Stops at this moment of the fight").value_parser(value_parser!(u64)))
        .arg(arg!(--save <FILE> "Saves the fight when it stops"))
        .arg(arg!(--load <FILE> "Goes on with a saved fight"))
        .arg(arg!(--live "Plays fight after fight in real time, while you edit the assets"))
        .get_matches()
}
