//! The compiled code of the tests' formulas.

use std::fmt::Write;

use effects_core::plan::{Entry, Plan, Width};
use effects_core::source::Sources;
use effects_core::testing::Scripts;

use crate::evaluation::Evaluation;

pub(super) fn module(Scripts { model, plan, formulas, .. }: &Scripts, sources: &Sources) -> String {
    let evaluation = Evaluation::new(model, sources, plan);
    let mut arms = String::new();
    for (position, formula) in formulas.iter().enumerate() {
        let body = arm(plan, formula, &evaluation.call(formula.function));
        // Infallible, since it writes to a string.
        _ = writeln!(arms, "                {position} => {{\n{body}                }}");
    }
    let (others, evaluation) = (plan.actors - 1, evaluation.module(|_| true));
    format!(
        "
    #[cfg(test)]
    mod test_formulas {{
        use super::{{Facts, Target, kinds, rt}};

        pub fn work_out(formula: usize, facts: &Target, others: &[&Target], words: &[i64], answer: &mut [i64]) {{
            let others: [&Target; {others}] = ::core::array::from_fn(|other| others.get(other).copied().unwrap_or(facts));
            let memo = &mut evaluation::Memo::new();
            match formula {{
{arms}                _ => {{}}
            }}
        }}

{evaluation}    }}
"
    )
}

fn arm(plan: &Plan, formula: &Entry, call: &str) -> String {
    let passed = formula.parameters.iter().enumerate();
    let mut lines: Vec<_> =
        passed.map(|(word, parameter)| format!("memo.arguments[{}] = words[{word}];", parameter.0)).collect();
    lines.push(format!("let results = {call};"));
    let results = &plan[formula.function].results;
    for (position, &result) in results.iter().enumerate() {
        let word = if results.len() == 1 { "results".to_owned() } else { format!("results.{position}") };
        let word = if plan[result].width == Width::I64 { word } else { format!("i64::from({word})") };
        lines.push(format!("answer[{position}] = {word};"));
    }
    lines.iter().flat_map(|line| ["                    ", line, "\n"]).collect()
}
