//! Compiles a few random programs, and writes the Rust that a game would write for each.

#[allow(dead_code, unused_imports, reason = "the tests read the rest")]
#[path = "src/program/mod.rs"]
mod program;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use effects_compiler::Builder;
use program::{Body, Item, Program, Sort, Type};

const SEEDS: u64 = 6;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=COMPILED_SEEDS");
    let seeds = env::var("COMPILED_SEEDS").unwrap_or(format!("0..{SEEDS}"));
    let (first, end) = seeds.split_once("..").ok_or("`COMPILED_SEEDS` is a range")?;
    let (out_dir, mut cases) = (PathBuf::from(env::var("OUT_DIR")?), String::new());
    for seed in first.parse()?..end.parse()? {
        let (program, path) = (Program::random(seed, 0), out_dir.join(format!("seed_{seed}.rules")));
        // Cargo watches the file, so writing it again would make every build stale.
        if fs::read_to_string(&path).ok() != Some(program.text()) {
            fs::write(&path, program.text())?;
        }
        Builder::new(&path).allow("warnings").compile()?;
        writeln!(cases, "case! {{ seed_{seed}, {seed},\n{}}}", game(&program))?;
    }
    Ok(fs::write(out_dir.join("cases.rs"), cases)?)
}

/// The rest of the arguments of `case!`. They spell out the names and types that the compiler is expected to choose.
fn game(program: &Program) -> String {
    let each = |write: &dyn Fn(usize, &Item) -> Option<String>| {
        program.items.iter().enumerate().filter_map(|(position, item)| write(position, item)).collect::<String>()
    };
    let names = |item: &Item| item.parameters.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ");
    let facts = each(&|position, item| {
        let keys: Vec<_> = item.parameters.iter().map(|(name, ty)| format!("{name}: {}", rust_type(*ty))).collect();
        let (name, keys, ty) = (item.name.to_lowercase(), keys.join(", "), rust_type(item.ty));
        matches!(item.body, Body::Fact { .. }).then(|| format!("{position} {name}({keys}) -> {ty};\n"))
    });
    let modifiers = each(&|position, item| {
        matches!(item.body, Body::Modifier).then(|| format!("{position} {}({})\n", item.name, names(item)))
    });
    let effects =
        each(&|position, item| item.is_public_effect().then(|| format!("{position} {}({})\n", item.name, names(item))));
    let sheet = each(&|position, item| {
        (item.is_public_effect() && item.parameters.is_empty())
            .then(|| format!("{position} {} ", item.name.to_lowercase()))
    });
    let rows =
        program.kinds.iter().enumerate().filter(|(_, kind)| !kind.attributes.is_empty()).map(|(position, kind)| {
            let attributes: Vec<_> = (0..kind.attributes.len()).map(|attribute| format!("a{attribute}")).collect();
            format!("{position} Kind{position}({})", attributes.join(" "))
        });
    let rows = rows.collect::<Vec<_>>().join(" ");
    format!(
        "facts {{ {facts} }} modifiers {{ {modifiers} }} effects {{ {effects} }} sheet {{ {sheet} }} rows {{ {rows} }}"
    )
}

fn rust_type(ty: Type) -> String {
    let certain = match ty.sort {
        Sort::Whole => "i32".to_owned(),
        Sort::Fraction => "effects_runtime::Fixed".to_owned(),
        Sort::Flag => "bool".to_owned(),
        Sort::One(kind) => format!("rules::Kind{kind}"),
        Sort::Set(kind) => format!("effects_runtime::Set<rules::Kind{kind}>"),
        Sort::Actor => "&Actor".to_owned(),
    };
    if ty.is_optional { format!("Option<{certain}>") } else { certain }
}
