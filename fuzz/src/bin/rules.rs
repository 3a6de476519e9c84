//! Takes any `.rules` files, with their spreadsheets, through every stage. If they are accepted, their tests run, and
//! the interpreter, the machine and the explanations give the same answers.

#![no_main]

use effects_compiler::analysis::Analysis;
use effects_compiler::emit::{Code, Paths};
use effects_compiler::explaining::Explainer;
use effects_compiler::interpreter::{Interpreter, push_words};
use effects_compiler::machine::Machine;
use effects_compiler::model::{Item, Model, Value};
use effects_compiler::testing;
use effects_fuzz::messages::{self, assert_fit_for_players, assert_printable};
use effects_fuzz::{files, world::World};
use effects_runtime::explain;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let analysis = Analysis::new("main.rules".as_ref(), &files::in_memory("main.rules", input));
    messages::check(&analysis);
    let Some(model) = &analysis.model else { return };
    let is_sound = !analysis.problems.iter().any(|problem| problem.is_error);
    if is_sound && analysis.questions.is_some() {
        let (interpreter, explainer) = (Interpreter::new(model.clone()), Explainer::new(model, &analysis.sources));
        compare_answers(&analysis, &interpreter, &explainer, input.len() as u64);
        run_tests(&analysis, &interpreter, &explainer);
    }
    // The macro emits what it can even after errors. That is slow, so the input's length decides when it is done.
    if input.len().is_multiple_of(16) {
        emit(&analysis, model, is_sound);
    }
});

fn compare_answers(analysis: &Analysis, interpreter: &Interpreter, explainer: &Explainer<'_>, seed: u64) {
    let (model, questions) = (interpreter.model(), analysis.questions.as_ref().unwrap());
    let machine = Machine::new(model, &questions.plan, &questions.entries);
    let world = World { model, seed };
    for (entry, id) in model.effect_ids().filter(|&id| !model[id].is_private).enumerate() {
        let (effect, arguments) = (&model[id], world.arguments(&model[id].parameters, id));
        let value = interpreter.query(&world).read(Item::Effect(id), 0, arguments.clone());
        let mut expected = Vec::new();
        push_words(model, &value, effect.ty, &mut expected);

        let mut answer = vec![0; expected.len()];
        machine.query(&world, |query| query.ask(entry, &world.words(&effect.parameters, &arguments), &mut answer));
        assert_eq!(answer, expected, "the machine differs on {}{arguments:?}", effect.name.rule_name);

        let tree = explainer.item(&world, Item::Effect(id), arguments);
        assert_fit_for_players(&format!("{tree}{tree:#}"));
        assert!(is_told(&value, tree.tooltip().value()), "the explanation differs from {value:?}: {tree:#}");
    }
}

fn is_told(value: &Value, told: &explain::Value) -> bool {
    match (value, told) {
        (Value::Number(number), explain::Value::Number(told)) => number.millionths() == told.millionths().into(),
        (Value::Flag(flag), explain::Value::Flag(told)) => flag == told,
        (Value::Set(members), explain::Value::Set(told)) => members.len() == told.len(),
        (Value::One(_), explain::Value::One(_)) | (Value::None, explain::Value::None) => true,
        _ => false,
    }
}

/// A test may fail, and must then be able to say why.
fn run_tests(analysis: &Analysis, interpreter: &Interpreter, explainer: &Explainer<'_>) {
    let model = interpreter.model();
    for test in &model.tests {
        for run in test.runs.iter().take(3) {
            let outcome = testing::run(interpreter, test, run);
            let Some(failure) = outcome.failures().next() else { continue };
            for side in failure.told_sides(model, test, &analysis.sources) {
                assert_fit_for_players(&format!("{:#}", failure.explain(&side, explainer)));
            }
        }
    }
}

fn emit(analysis: &Analysis, model: &Model, is_sound: bool) {
    let code = Code::new(model, analysis.questions.as_ref(), &analysis.sources, &Paths::default());
    if is_sound {
        // This parses the code.
        assert_printable(&code.pretty());
        if let Ok(scripts) = testing::scripts(model) {
            _ = Machine::new(&scripts.model, &scripts.plan, &scripts.formulas);
        }
    }
}
