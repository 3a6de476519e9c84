//! Sets a language's scripts beside our rules.
//!
//! A script is a module with a function for each workload. That takes the world, puts it in the form that suits the
//! script, and returns a function that makes a whole pass. So a pass crosses from Rust into the script only once.

use games_benchmark::{Options, Way, Workload, aoe2, exile};
use mlua::{Function, Lua, Table};

#[derive(Clone, Copy)]
pub enum Script {
    Aoe2,
    Exile,
}

pub trait Language {
    /// Its name as a peer, with its compiler on and off.
    const COMPILED: &str;
    const INTERPRETED: &str;

    /// A new state, and the script's module in it.
    fn load(script: Script, compiles: bool) -> anyhow::Result<(Lua, Table)>;
}

/// A workload that has also been written as a script.
pub trait Scripted: Workload {
    const SCRIPT: Script;

    /// Its actors, its questions and the game's data, as plain tables.
    fn world(&self, lua: &Lua) -> anyhow::Result<Table>;
}

pub fn run<L: Language>() -> anyhow::Result<()> {
    let options = Options::from_arguments();
    race::<L, aoe2::UnitAgainstUnit>(&options)?;
    race::<L, exile::Sheet>(&options)?;
    race::<L, exile::Hit>(&options)
}

fn race<L: Language, W: Scripted>(options: &Options) -> anyhow::Result<()> {
    let Some(race) = options.race::<W>()? else { return Ok(()) };
    for (way, peer) in [(Way::Compiled, L::COMPILED), (Way::Loaded, L::INTERPRETED)] {
        let (lua, module) = L::load(W::SCRIPT, matches!(way, Way::Compiled))?;
        let pass: Function = module.get::<Function>(W::NAME)?.call(race.workload.world(&lua)?)?;
        lua.gc_collect()?;
        // The passes that are timed come first, so that a tracing compiler does not shape its code for a log.
        race.time(way, peer, || pass.call(()).expect("a script runs without errors"));
        let log = lua.create_table()?;
        pass.call::<()>(&log)?;
        let answers: Vec<i64> = log.sequence_values().collect::<Result<_, _>>()?;
        race.check(peer, &answers)?;
    }
    Ok(())
}
