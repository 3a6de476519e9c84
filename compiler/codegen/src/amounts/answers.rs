//! The private module `answers`, through which the public questions reach the functions of the plan.

use std::collections::HashSet;
use std::fmt::Write;

use effects_core::model::{Answer, EffectId};
use effects_core::plan::{FunctionId, Plan, Planner};

use super::emitter::Emitter;
use crate::evaluation::Evaluation;

/// The items `mod answers` and `mod evaluation`. Each rule is written once, and serves `explain` through a trace.
pub(super) fn modules(emitter: &Emitter<'_>) -> String {
    let model = emitter.model;
    let mut planner = Planner::tracing(model);
    let effects: Vec<_> = model.effect_ids().map(|effect| planner.effect(effect).function).collect();
    let methods: Vec<_> = model.methods.iter().map(|method| planner.method(method).function).collect();
    let plan = planner.finish().expect("the limits on section files are within those of a plan");
    let evaluation = Evaluation::new(model, emitter.sources, &plan);

    let (mut one, mut fill, mut all) = (String::new(), String::new(), String::new());
    let idle: HashSet<_> = effects.iter().copied().filter(|&function| is_always_zero(&plan, function)).collect();
    for (effect, &function) in effects.iter().enumerate() {
        let (variant, call) = (&model[EffectId(effect)].name.ident, evaluation.call(function));
        if idle.contains(&function) {
            // A `_` in their place would cost each call a test of the effect's range.
            _ = writeln!(one, "                Effect::{variant} => 0,");
            continue;
        }
        _ = writeln!(one, "                Effect::{variant} => {},", evaluation.traced_call(function));
        _ = writeln!(
            fill,
            "                Effect::{variant} => rt::fill_amounts(targets, amounts, |facts| {{ let memo = &mut Memo::new(); {call} }}),"
        );
        _ = writeln!(all, "            amounts[{effect}] = {call};");
    }
    let mut code = format!(
        "    mod answers {{
        use super::{{Effect, Facts, Snapshot, evaluation, evaluation::Memo, rt}};

        #[inline]
        pub fn one(effect: Effect, facts: &(impl Facts + ?Sized), trace: &mut impl rt::Trace) -> i32 {{
            let memo = &mut Memo::new();
            match effect {{
{one}            }}
        }}

        #[inline]
        pub fn all(facts: &(impl Facts + ?Sized)) -> rt::Amounts<Effect> {{
            rt::amounts_from(|amounts| write_all(facts, amounts))
        }}

        #[inline(never)]
        fn write_all(facts: &(impl Facts + ?Sized), amounts: &mut <Effect as rt::Kind>::Numbers) {{
            let (facts, memo) = (&Snapshot::of(facts), &mut Memo::new());
{all}        }}

        pub fn batch<I: Iterator<Item: Facts>>() -> rt::Batch<Effect, I> {{
            rt::Batch {{ weight: |effect| effect.rules().len(), all, fill }}
        }}

        #[allow(clippy::needless_pass_by_value, clippy::single_match_else)]
        fn fill(effect: Effect, targets: impl Iterator<Item: Facts>, amounts: &mut [i32; rt::LANES]) {{
            match effect {{
{fill}                _ => amounts.fill(0),
            }}
        }}
"
    );
    for (method, &function) in model.methods.iter().zip(&methods) {
        let (name, call) = (method.name, evaluation.call(function));
        let (ty, answer) = match method.answer {
            Answer::Flag(_) => ("bool", call),
            Answer::Amounts(_) if effects.len() == 1 => ("rt::Amounts<Effect>", format!("rt::amounts([{call}])")),
            Answer::Amounts(_) => {
                let sums: Vec<_> = (0..effects.len()).map(|effect| format!("sums.{effect}")).collect();
                ("rt::Amounts<Effect>", format!("let sums = {call};\n            rt::amounts([{}])", sums.join(", ")))
            }
        };
        _ = write!(
            code,
            "
        pub fn {name}(facts: &impl Facts) -> {ty} {{
            let memo = &mut Memo::new();
            {answer}
        }}
"
        );
    }
    code + "    }\n\n" + &evaluation.module(|function| !idle.contains(&function))
}

/// Most of a dialect's effects have no rules. Whatever reads one has the constant in its place.
fn is_always_zero(plan: &Plan, function: FunctionId) -> bool {
    plan[function].body.is_empty() && plan[plan[function].results[0]].range.only() == Some(0)
}
