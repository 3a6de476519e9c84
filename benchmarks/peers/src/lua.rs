//! `LuaJIT`, through `mlua`.
//!
//! The script is loaded once, its functions and targets are kept as handles, and the library functions that
//! it calls are locals. The JIT's default limits are raised, since rules branch far more than they allow for.
//! A tracing JIT can lose to its own interpreter on such code, so it is timed both on and off.

use anyhow::ensure;
use mlua::{Function, Lua, Table};

use crate::layout::Operators;
use crate::script::{Language, Syntax, function_name, plain};

pub struct LuaJit<const COMPILES: bool>;

pub struct Script {
    effects: Vec<Function>,
    all: Function,
    out: Table,
    targets: Vec<Table>,
}

impl<const COMPILES: bool> Language for LuaJit<COMPILES> {
    const NAME: &str = if COMPILES { "luajit" } else { "luajit_interpreted" };
    const SYNTAX: Syntax = Syntax {
        operators: Operators {
            slot: |position| format!("target[{}]", position + 1),
            meets: |word, mask| format!("(band({word}, {mask:#x}) ~= 0)"),
            not: |inner| format!("(not {inner})"),
            and: "and",
            or: "or",
        },
        preamble: "local band, modf = bit.band, math.modf\nlocal out = {}\namounts = out\n",
        declare: "local",
        first_index: 1,
        when: |guard, statement| format!("if {guard} then {statement} end"),
        block: |body| format!("do\n{body}end\n"),
        divide: |number, divisor| format!("modf({number} / {divisor})"),
        function: |name, body| format!("function {name}(target)\n{body}return amount\nend\n"),
        all: |body, _| format!("function all(target)\n{body}end\n"),
    };
    type Engine = Lua;
    type Script<'engine> = Script;

    fn engine() -> anyhow::Result<Lua> {
        let lua = Lua::new();
        let raise_limits = "jit.opt.start('maxtrace=60000', 'maxside=10000', 'maxrecord=16000', 'maxsnap=2000', \
                            'maxirconst=4000', 'sizemcode=1024', 'maxmcode=131072')";
        lua.load(if COMPILES { raise_limits } else { "jit.off()" }).exec().map_err(plain)?;
        ensure!(lua.load("jit.status()").eval::<bool>().map_err(plain)? == COMPILES, "the JIT cannot be switched");
        Ok(lua)
    }

    fn load(lua: &Lua, source: &str, effects: usize, rows: &[Vec<i64>]) -> anyhow::Result<Script> {
        let load = || -> mlua::Result<_> {
            lua.load(source).exec()?;
            let globals = lua.globals();
            let table = |row: &Vec<i64>| lua.create_sequence_from(row.iter().copied());
            Ok(Script {
                effects: (0..effects).map(|effect| globals.get(function_name(effect))).collect::<Result<_, _>>()?,
                all: globals.get("all")?,
                out: globals.get("amounts")?,
                targets: rows.iter().map(table).collect::<Result<_, _>>()?,
            })
        };
        load().map_err(plain)
    }

    #[inline]
    fn amount(script: &mut Script, effect: usize, target: usize) -> anyhow::Result<i32> {
        script.effects[effect].call(&script.targets[target]).map_err(plain)
    }

    #[inline]
    fn work_out_all(script: &mut Script, target: usize) -> anyhow::Result<()> {
        script.all.call(&script.targets[target]).map_err(plain)
    }

    fn last_amounts(script: &Script) -> anyhow::Result<Vec<i32>> {
        script.out.sequence_values().collect::<Result<_, _>>().map_err(plain)
    }
}
