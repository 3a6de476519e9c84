//! Times compiled rules beside `LuaJIT`, and loaded rules beside its interpreter.
//!
//! Run `cargo run --release -p scripts-benchmark --features luajit` in `benchmarks/`. Its arguments are those of
//! `games-benchmark`.

mod race;
mod worlds;

use anyhow::ensure;
use mlua::{Lua, Table};

use race::{Language, Script};

/// The default limits leave code that branches this much to the interpreter.
const RAISE_LIMITS: &str = "jit.opt.start('maxtrace=60000', 'maxside=10000', 'sizemcode=1024', 'maxmcode=131072')";

struct LuaJit;

impl Language for LuaJit {
    const COMPILED: &str = "luajit";
    const INTERPRETED: &str = "luajit_interpreted";

    fn load(script: Script, compiles: bool) -> anyhow::Result<(Lua, Table)> {
        let lua = Lua::new();
        lua.load(if compiles { RAISE_LIMITS } else { "jit.off()" }).exec()?;
        ensure!(lua.load("jit.status()").eval::<bool>()? == compiles, "the JIT cannot be switched");
        let source = match script {
            Script::Aoe2 => include_str!("../lua/aoe2.lua"),
            Script::Exile => include_str!("../lua/exile.lua"),
        };
        let module = lua.load(source).eval()?;
        Ok((lua, module))
    }
}

fn main() -> anyhow::Result<()> {
    race::run::<LuaJit>()
}
