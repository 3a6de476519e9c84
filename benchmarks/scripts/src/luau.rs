//! Times compiled rules beside Luau's native code, and loaded rules beside its interpreter.
//!
//! Run `cargo run --release -p scripts-benchmark --features luau` in `benchmarks/`. Its arguments are those of
//! `games-benchmark`.

mod race;
mod worlds;

use mlua::chunk::Compiler;
use mlua::{Lua, Table};

use race::{Language, Script};

struct Luau;

impl Language for Luau {
    const COMPILED: &str = "luau";
    const INTERPRETED: &str = "luau_interpreted";

    fn load(script: Script, compiles: bool) -> anyhow::Result<(Lua, Table)> {
        let lua = Lua::new();
        // Only in a sandbox are the library's functions known not to change, and so called directly.
        lua.sandbox(true)?;
        lua.set_compiler(Compiler::new().set_optimization_level(2).set_type_info_level(1));
        lua.enable_jit(compiles);
        let source = match script {
            Script::Aoe2 => include_str!("../luau/aoe2.luau"),
            Script::Exile => include_str!("../luau/exile.luau"),
        };
        let module = lua.load(source).eval()?;
        Ok((lua, module))
    }
}

fn main() -> anyhow::Result<()> {
    race::run::<Luau>()
}
