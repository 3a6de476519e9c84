//! Rhai, both on its default evaluator and on its bytecode machine, Grain.
//!
//! It has the features of its book's "performance build", which turn off every safety check. The script is
//! compiled once, a call skips the top level, and the target is bound as `this`, so that it is not cloned.

use rhai::grain::{Compiler, Program, Vm};
use rhai::{AST, Array, CallFnOptions, Dynamic, Engine, Scope};

use crate::layout::Operators;
use crate::script::{Language, Syntax, function_name, plain};

pub struct Rhai<const GRAIN: bool>;

pub struct Script<'engine> {
    functions: Functions<'engine>,
    names: Vec<String>,
    out: Array,
    targets: Vec<Dynamic>,
}

struct Functions<'engine> {
    engine: &'engine Engine,
    tree: AST,
    machine: Vm<'engine>,
    bytecode: Program<'static>,
    scope: Scope<'static>,
}

impl<const GRAIN: bool> Language for Rhai<GRAIN> {
    const NAME: &str = if GRAIN { "rhai_grain" } else { "rhai" };
    const SYNTAX: Syntax = Syntax {
        operators: Operators {
            slot: |position| format!("this[{position}]"),
            meets: |word, mask| format!("(({word} & {mask:#x}) != 0)"),
            not: |inner| format!("(!{inner})"),
            and: "&&",
            or: "||",
        },
        preamble: "",
        declare: "let",
        first_index: 0,
        when: |guard, statement| format!("if {guard} {{ {statement} }}"),
        block: |body| format!("{{\n{body}}}\n"),
        divide: |number, divisor| format!("{number} / {divisor}"),
        function: |name, body| format!("fn {name}() {{\n{body}amount\n}}\n"),
        all: |body, length| format!("fn all() {{\nlet out = {:?};\n{body}out\n}}\n", vec![0; length]),
    };
    type Engine = Engine;
    type Script<'engine> = Script<'engine>;

    fn engine() -> anyhow::Result<Engine> {
        Ok(Engine::new())
    }

    fn load<'engine>(
        engine: &'engine Engine,
        source: &str,
        effects: usize,
        rows: &[Vec<i64>],
    ) -> anyhow::Result<Script<'engine>> {
        let tree = engine.compile(source).map_err(plain)?;
        let bytecode = Compiler::new().compile(&tree);
        let array = |row: &Vec<i64>| Dynamic::from_array(row.iter().copied().map(Dynamic::from_int).collect());
        Ok(Script {
            functions: Functions { engine, tree, machine: Vm::new(engine), bytecode, scope: Scope::new() },
            names: (0..effects).map(function_name).collect(),
            out: Array::new(),
            targets: rows.iter().map(array).collect(),
        })
    }

    fn amount(script: &mut Script<'_>, effect: usize, target: usize) -> anyhow::Result<i32> {
        whole(&script.functions.call::<GRAIN>(&script.names[effect], &mut script.targets[target])?)
    }

    fn work_out_all(script: &mut Script<'_>, target: usize) -> anyhow::Result<()> {
        script.out = script.functions.call::<GRAIN>("all", &mut script.targets[target])?.into_array().map_err(plain)?;
        Ok(())
    }

    fn last_amounts(script: &Script<'_>) -> anyhow::Result<Vec<i32>> {
        script.out.iter().map(whole).collect()
    }
}

impl Functions<'_> {
    fn call<const GRAIN: bool>(&mut self, name: &str, target: &mut Dynamic) -> anyhow::Result<Dynamic> {
        let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(target);
        let result = if GRAIN {
            self.machine.call_fn_with_options(options, &mut self.scope, &self.bytecode, name, ())
        } else {
            self.engine.call_fn_with_options(options, &mut self.scope, &self.tree, name, ())
        };
        result.map_err(plain)
    }
}

fn whole(amount: &Dynamic) -> anyhow::Result<i32> {
    Ok(amount.as_int().map_err(plain)?.try_into()?)
}
