//! The tests' steps, as static data. It is written as text, like the module `evaluation`.

use std::fmt::Write;

use effects_core::model::{Domain, Sort, Test};
use effects_core::source::Sources;
use effects_core::testing::{Expected, Script, Scripts, ShownSide, Step, rows_of};
use effects_core::text::{on_one_line, printable};

pub(super) fn module(scripts: &Scripts, sources: &Sources, has_rows: bool) -> String {
    let mut tests = String::new();
    for (test, script) in scripts.model.tests.iter().zip(&scripts.scripts) {
        let rows = (has_rows || test.sheet.is_none()).then(|| rows_of(&scripts.model, test));
        tests += &one_test(test, script, rows.as_deref(), sources);
    }
    format!(
        "
    #[cfg(test)]
    mod test_steps {{
        use super::rt::testing::{{Change, Expectation, Form, Side, Step, Test}};

        pub static TESTS: &[Test] = &[
{tests}        ];
    }}
"
    )
}

/// `Debug` writes a string, an `Option` and a list of numbers as Rust does.
fn one_test(test: &Test, script: &Script, rows: Option<&str>, sources: &Sources) -> String {
    let (name, sheet) = (printable(&test.name), test.sheet.as_deref().map(printable));
    let (actors, words) = (test.actors.len() + 1, &script.words);
    let (mut steps, mut expectations) = (String::new(), String::new());
    for each in &script.steps {
        // Infallible, since it writes to a string.
        _ = writeln!(steps, "                    Step::{},", step(each));
    }
    for each in &script.expectations {
        _ = writeln!(expectations, "                    {},", expectation(each, sources));
    }
    format!(
        "            Test {{
                name: {name:?},
                sheet: {sheet:?},
                rows: {rows:?},
                actors: {actors},
                words: &{words:?},
                steps: &[
{steps}                ],
                expectations: &[
{expectations}                ],
            }},
"
    )
}

fn step(step: &Step<Vec<usize>>) -> String {
    match step {
        Step::Work { formula, others, arguments, to } => {
            format!("Work {{ formula: {formula}, others: &{others:?}, arguments: &{arguments:?}, to: {to} }}")
        }
        Step::Ask { question, actor, others, arguments, to } => format!(
            "Ask {{ question: {question}, actor: {actor}, others: &{others:?}, arguments: &{arguments:?}, to: {to} }}"
        ),
        Step::Give { fact, actor, words } => format!("Give {{ fact: {fact}, actor: {actor}, words: &{words:?} }}"),
        Step::Change { change, actor, words } => {
            format!("Change {{ change: Change::{change:?}, actor: {actor}, words: &{words:?} }}")
        }
        Step::Wait { clock, time, totals } => format!("Wait {{ clock: {clock}, time: {time}, totals: &{totals:?} }}"),
        Step::Expect { expectation, left, right } => {
            format!("Expect {{ expectation: {expectation}, left: &{left:?}, right: &{right:?} }}")
        }
    }
}

fn expectation(Expected { span, sides }: &Expected, sources: &Sources) -> String {
    let (text, file) = (on_one_line(sources.text(*span)), &sources[span.file]);
    let (line, column) = file.line_and_column(*span);
    let written_at = format!("{}:{line}:{column}", printable(&file.name));
    let sides: Vec<_> = sides.iter().map(|each| side(each, sources)).collect();
    format!("Expectation {{ text: {text:?}, written_at: {written_at:?}, sides: &[{}] }}", sides.join(", "))
}

fn side(ShownSide { span, ty, places }: &ShownSide, sources: &Sources) -> String {
    let form = match ty.sort {
        Sort::Number(Domain { is_whole: true, .. }) => "Whole".to_owned(),
        Sort::Number(_) => "Decimal".to_owned(),
        Sort::One(kind) => format!("One(super::IDENTS_{})", kind.0),
        Sort::Set(kind) => format!("Set(super::IDENTS_{})", kind.0),
        Sort::Flag | Sort::Actor | Sort::Nothing | Sort::Error => "Flag".to_owned(),
    };
    let (text, is_optional) = (on_one_line(sources.text(*span)), ty.is_optional);
    format!("Side {{ text: {text:?}, form: Form::{form}, is_optional: {is_optional}, places: &{places:?} }}")
}
